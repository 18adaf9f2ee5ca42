import subprocess
import sys
from itertools import chain
from pathlib import Path

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from idiometry.extract.lm.batches import equal_length_batches, runs_within, within_memory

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


def test_a_batch_is_halved_until_it_fits():
    def run(batch):
        if sum(batch) > 6:
            raise torch.OutOfMemoryError
        return sum(batch)

    assert list(within_memory([1, 2, 3, 4], run)) == [([1, 2], 3), ([3], 3), ([4], 4)]
    with pytest.raises(torch.OutOfMemoryError):
        list(within_memory([7], run))


def test_the_gpu_benchmark_needs_no_other_dependency_of_ours():
    absent = ["polars", "duckdb", "pyarrow", "prefect", "dbt", "spacy", "platformdirs", "pooch"]
    script = Path(__file__).parents[2] / "benchmarks/gpu.py"
    code = (
        f"import runpy, sys; sys.modules.update(dict.fromkeys({absent})); "
        f"runpy.run_path({str(script)!r}, None, '__main__')"
    )
    result = subprocess.run([sys.executable, "-c", code, "--tiny"], capture_output=True, text=True)
    assert result.stdout.count("times faster") == 2, result.stderr
