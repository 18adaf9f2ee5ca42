from itertools import chain

from hypothesis import given
from hypothesis import strategies as st

from idiometry.extract.lm.batches import equal_length_batches, runs_within

texts = st.lists(st.text("ab", min_size=1, max_size=6), max_size=40)
budgets = st.integers(1, 30)


@given(texts, budgets)
def test_batches_hold_everything_once_in_one_length_within_the_budget(texts, tokens):
    batches = list(equal_length_batches(texts, len, tokens))
    assert sorted(chain(*batches)) == sorted(texts)
    for batch in batches:
        assert len(set(map(len, batch))) == 1
        assert len(batch) == 1 or sum(map(len, batch)) <= tokens


@given(texts, budgets)
def test_runs_keep_the_order_within_the_budget(texts, budget):
    runs = list(runs_within(texts, len, budget))
    assert list(chain(*runs)) == texts
    assert all(len(run) == 1 or 0 < sum(map(len, run)) <= budget for run in runs)
