from itertools import product

import numpy as np
import polars as pl
import pytest
import statsmodels.api as sm

from idiometry.warehouse.analysis import acquisition
from idiometry.warehouse.analysis.results import Results
from idiometry.warehouse.inline import evaluate

NAMES = list(acquisition.PREDICTORS)
PLANTED = {"steps": 0.004, "log_frequency": 0.008, "surprisal": -0.006, "decomposability": 0.01}
PLANTED |= {"steps:log_frequency": -0.001, "steps:surprisal": -0.001, "steps:decomposability": -0.004}


def z(values):
    return (values - values.mean()) / values.std()


def readings(idioms=60, steps=8, layers=3, seed=0):
    """Two sentences for each idiom, in two models, with the planted effects and an offset for each idiom."""
    random = np.random.default_rng(seed)
    rows = pl.DataFrame(
        list(product(range(idioms), range(2), "ab", np.arange(steps) ** 2)),
        ["idiom", "copy", "model", "steps"],
        orient="row",
    )
    of_idiom = random.normal(size=(3, idioms))[:, rows["idiom"]]
    rows = rows.with_columns(
        log_frequency=of_idiom[0], decomposability=of_idiom[1], surprisal=random.normal(size=len(rows))
    )
    mean = 0.9 + 0.002 * of_idiom[2] + 0.004 * (rows["model"] == "b").to_numpy()
    for term, size in PLANTED.items():
        mean = mean + size * np.prod([z(rows[name]).to_numpy() for name in term.split(":")], axis=0)
    cosines = mean[:, None] + 0.01 * np.arange(layers) + random.normal(scale=0.003, size=(len(rows), layers))
    return rows.with_columns(cosines=pl.Series(cosines).cast(pl.List(pl.Float64)))


def regress(rows, unit):
    results = Results("acquisition")
    acquisition._regress(results, rows, NAMES, [], unit)
    return {row["term"]: row for row in results.rows["regressions"]}


@pytest.mark.parametrize("unit", ["idiom", "row"])
def test_equals_statsmodels_and_recovers_what_was_planted(unit, monkeypatch):
    monkeypatch.setattr(acquisition, "_BATCH_ROWS", 1000)
    rows = readings()
    ours = regress(rows, unit)
    long = rows.with_columns(z(pl.col("steps", *NAMES)), layer=[0, 1, 2]).explode("cosines", "layer")
    products = (pl.col("steps") * pl.col(name) for name in NAMES)
    columns = [
        pl.lit(1),
        pl.col("layer") == 1,
        pl.col("layer") == 2,
        pl.col("model") == "b",
        *map(pl.col, ["steps", *NAMES]),
        *products,
    ]
    design = long.select(
        each.cast(pl.Float64).alias(str(index)) for index, each in enumerate(columns)
    ).to_numpy()
    errors = {"cov_type": "cluster", "cov_kwds": {"groups": long["idiom"].to_numpy()}, "use_t": True}
    theirs = sm.OLS(long["cosines"].to_numpy(), design).fit(
        **(errors if unit == "idiom" else {"cov_type": "HC3"})
    )
    terms = list(ours.values())[: len(columns)]
    for name, expected in (
        ("estimate", theirs.params),
        ("std_error", theirs.bse),
        ("ci_low", theirs.conf_int()[:, 0]),
    ):
        assert [term[name] for term in terms] == pytest.approx(expected, rel=1e-6)
    assert ours[acquisition.DIFFERENCE]["statistic"] == pytest.approx(
        theirs.f_test("x8 = x9, x8 = x10").fvalue
    )
    assert {term: ours[term]["estimate"] for term in PLANTED} == pytest.approx(PLANTED, abs=8e-4)
    assert ours[acquisition.DIFFERENCE]["p_value"] < 0.001
    assert (
        ours["decomposability at the first step"]["estimate"]
        > 3 * ours["decomposability at the last step"]["estimate"]
    )


def test_copies_are_found_in_one_shard_and_in_results_but_not_in_a_frozen_shard():
    hashes = {1: "fab", 2: "fcd", 3: "fce", 4: "fgh", 10: "fij"}
    checkpoints = pl.DataFrame(
        {"step": list(hashes), "weight_hashes": list(map(list, hashes.values())), "model": "m"}
    )
    raw = {
        "checkpoints": checkpoints.with_columns(name=pl.format("step{}", "step")),
        "readings": checkpoints.select("model", "step", surprisal_bits=pl.col("step") % 9, cosines=[0.5]),
    }
    assert evaluate("checkpoints", raw)["copy_of"].to_list() == [None, None, "step2", None, "step1"]


def test_an_idiom_with_a_missing_count_has_no_total():
    counts = pl.DataFrame(
        {"idiom": list("aabb"), "form": list("wxyz"), "count": [2, 3, 4, None], "index_name": "i"}
    )
    assert evaluate("ngram_frequencies", {"ngram_counts": counts})["count"].to_list() == [5, None]
