"""The models' SQL, run without dbt, against values worked out on paper and against scipy."""

import subprocess
import sys
from math import inf, log, log2, nan

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from polars.testing import assert_frame_equal
from scipy import stats

from idiometry.warehouse.inline import evaluate
from idiometry.warehouse.query import query
from tests.warehouse.synthetic import CONSTRUCTIONS

few_examples = settings(max_examples=12)


def scores(deltas, method="standard"):
    tokens = pl.DataFrame({"delta": deltas}, schema={"delta": pl.Float64}).with_row_index("position")
    tokens = tokens.with_columns(pair_id=pl.lit("p"), method=pl.lit(method))
    return dict(evaluate("decomposability", {"token_contributions": tokens})["aggregation", "score"].rows())


def flexibility(counts):
    uses = pl.DataFrame({"construction": np.repeat(CONSTRUCTIONS, counts)})
    raw = {
        "idioms": pl.DataFrame({"idiom": ["i"]}),
        "corpora": pl.DataFrame({"corpus": "c", "is_searched": True}),
        "corpus_files": pl.DataFrame({"corpus": "c", "words": [3_000_000, 1_000_000]}),
        "occurrences": uses.with_columns(corpus=pl.lit("c"), idiom=pl.lit("i")),
    }
    return evaluate("flexibility", raw).row(0, named=True)


def test_aggregations_by_hand():
    assert scores([0.1, -0.3]) == pytest.approx(
        {"sum": 0.4, "mean": 0.2, "max": 0.3, "gini": 0.375, "entropy": log(4) - 0.75 * log(3)}
    )
    assert scores([0.1, -0.3], "published")["gini"] == pytest.approx(1 / 2 - 1 / 4)


@pytest.mark.parametrize("method", ["standard", "published"])
def test_dispersion_of_nothing_is_undefined(method):
    assert scores([0, 0], method) == {"sum": 0, "mean": 0, "max": 0, "gini": None, "entropy": None}


@pytest.mark.parametrize("broken", [nan, inf, None])
def test_one_undefined_token_leaves_no_score(broken):
    assert set(scores([0.2, broken]).values()) == {None}


@few_examples
@given(st.lists(st.integers(-50, 50), min_size=1, max_size=7).filter(any))
def test_dispersion_follows_its_definitions(hundredths):
    deltas = np.array(hundredths) / 100
    sizes, k = np.abs(deltas), len(deltas)
    gini_coefficient = np.abs(sizes[:, None] - sizes).sum() / (2 * k * sizes.sum())
    standard = scores(deltas)
    assert standard["entropy"] == pytest.approx(stats.entropy(sizes))
    assert standard["gini"] == pytest.approx(1 - (sizes**2).sum() / sizes.sum() ** 2)
    assert scores(deltas, "published") == pytest.approx(standard | {"gini": (k - 1) / k - gini_coefficient})


def test_the_papers_counts_for_break_somebodys_heart():
    assert flexibility([84758, 13092, 1719, 13526, 15, 0])["entropy_bits"] == pytest.approx(1.132, abs=5e-4)


@pytest.mark.parametrize("uses", [30, 1000])
@pytest.mark.parametrize("shares", [[0.75, 0.115, 0.015, 0.12, 0], [0.95, 0.05, 0, 0, 0], [0.2] * 5])
def test_the_interval_covers_the_true_entropy(shares, uses):
    draws = np.random.default_rng(0).multinomial(uses, shares, size=400)
    rows = [
        ("c", str(i), name, int(n))
        for i, row in enumerate(draws)
        for name, n in zip(CONSTRUCTIONS, row, strict=False)
    ]
    counts = pl.DataFrame(rows, ["corpus", "idiom", "construction", "count"], orient="row")
    raw = {
        "given_counts": counts,
        "idioms": counts[["idiom"]].unique(),
        "corpora": counts[["corpus"]].unique(),
    }
    low, high = evaluate("flexibility", raw)["entropy_low_bits", "entropy_high_bits"]
    truth = float(stats.entropy(shares, base=2))
    assert ((low <= truth) & (truth <= high + 1e-9)).mean() >= 0.92
    assert (high - low).mean() < 7 / uses**0.5


def test_an_idiom_that_is_never_found():
    row = flexibility([0] * 6)
    assert (row["frequency"], row["per_million"]) == (0, 0)
    assert {row[name] for name in row if "entropy" in name or name == "log_frequency"} == {None}


@few_examples
@given(st.lists(st.integers(0, 9), min_size=6, max_size=6).filter(lambda counts: any(counts[:5])))
def test_flexibility_follows_its_definitions(counts):
    row, five = flexibility(counts), counts[:5]
    bits = stats.entropy(five, base=2)
    assert row["frequency"] == sum(counts)
    assert row["per_million"] == pytest.approx(sum(counts) / 4)
    assert row["entropy_bits"] == pytest.approx(bits)
    assert row["relative_entropy"] == pytest.approx(bits / log2(5))
    assert row["corrected_entropy_bits"] == pytest.approx(
        bits + (np.count_nonzero(five) - 1) / (2 * sum(five)) / log(2)
    )


@pytest.mark.parametrize(
    ("chosen", "expected"), [(None, {"deep": 2, "small": 1}), (0, {"deep": 0, "small": 0})]
)
def test_the_headline_layer_is_the_one_before_each_models_last_unless_chosen(tables, chosen, expected):
    raw = tables | {"settings": tables["settings"].with_columns(headline_layer=chosen)}
    raw = {name: raw[name] for name in ("settings", "token_contributions")}
    assert dict(evaluate("int_headline_layers", raw)["model", "layer"].rows()) == expected


@pytest.mark.parametrize("model", ["decomposability", "token_contributions", "predictability"])
def test_inline_gives_what_dbt_gives(study, tables, model):
    raw = {name: tables[name] for name in ("pairs", "encodings", "token_contributions")}
    assert_frame_equal(evaluate(model, raw), query(study, f"from {model}"))


def test_inline_and_query_import_nothing_heavy():
    program = """
import sys
from idiometry.warehouse import inline, query
inline.evaluate("decomposability", {})
print(*{"dbt", "scipy", "vl_convert", "torch", "prefect"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == []


@pytest.mark.parametrize("method", ["standard", "published"])
@pytest.mark.parametrize(("tokens", "expected"), [(1, None), (2, 1), (5, 1)])
def test_even_contributions_are_1_when_normalised_however_many(method, tokens, expected):
    deltas = pl.DataFrame({"position": range(tokens), "delta": 0.1, "method": method})
    normalised = dict(
        evaluate("decomposability", {"token_contributions": deltas})["aggregation", "normalised_score"].rows()
    )
    assert [normalised["gini"], normalised["entropy"]] == pytest.approx([expected] * 2)


def test_a_pair_that_differs_outside_its_span_is_flagged():
    paraphrases = [
        "Then he told, at last.",
        "then he  told at last .",
        "Then she told, at last.",
        "Then he told.",
        None,
    ]
    pair = {"sentence": "Then he spilled the beans, at last.", "span": "spilled the beans", "span_start": 8}
    pairs = evaluate("pairs", {"pairs": pl.DataFrame(pair | {"paraphrase": paraphrases, "line": range(5)})})
    assert pairs["differs_outside_span"].to_list() == [False, False, True, True, None]
