"""Stepwise models and DIANA against R's MASS, rms and cluster, whose output is in r/stepwise.json."""

import json
from pathlib import Path

import numpy as np
import polars as pl
import pytest

from idiometry.warehouse.analysis import profile_models, stepwise
from idiometry.warehouse.analysis.diana import diana
from idiometry.warehouse.analysis.predictor_clusters import distances
from idiometry.warehouse.analysis.results import CannotRunError

REFERENCES = json.loads((Path(__file__).parent / "r/stepwise.json").read_text())


@pytest.fixture(params=range(len(REFERENCES)))
def case(request):
    reference = REFERENCES[request.param]
    data = pl.DataFrame(reference["data"], strict=False)
    return reference, data.drop("y").to_numpy(), data["y"].to_numpy()


def coefficients(fits):
    slopes = {f"X{index + 1}": fits.slopes[0, index] for index in np.flatnonzero(fits.selected[0])}
    return slopes | {"(Intercept)": fits.intercept[0]}


def test_selection_outliers_and_coefficients(case):
    reference, x, y = case
    first = stepwise.fit(x[None], y[None], np.ones((1, len(y)), bool), select=True)
    assert coefficients(first) == pytest.approx(reference["first"], abs=1e-6)
    assert stepwise._studentised(first, x[None], y[None])[0] == pytest.approx(
        reference["studentised"], abs=1e-6
    )
    final = stepwise.procedure(x[None], y[None])
    assert coefficients(final) == pytest.approx(reference["final"], abs=1e-6)
    assert final.r_squared[0] == pytest.approx(reference["r_squared"], abs=1e-6)


def test_corrected_r_squared(case):
    reference, x, y = case
    ours = stepwise.validate(x, y, stepwise.procedure(x[None], y[None]), seed=0)
    assert ours.fixed_corrected_r_squared == pytest.approx(
        reference["corrected"], abs=3 * reference["corrected_sd"]
    )
    assert ours.corrected_r_squared < ours.fixed_corrected_r_squared
    assert ours.p_value < 0.05


def test_dendrogram_heights(case):
    reference, x, _ = case
    heights = [split.height for split in diana(distances(pl.DataFrame(x)))]
    assert heights[::-1] == pytest.approx(reference["heights"], abs=1e-6)


def test_noise_gets_a_large_r_squared_and_no_small_p():
    random, outcomes = np.random.default_rng(0), []
    for seed in range(20):
        x, y = random.normal(size=(27, 12)), random.normal(size=27)
        final = stepwise.procedure(x[None], y[None])
        outcomes.append((final.r_squared[0], stepwise.validate(x, y, final, seed).p_value))
    r_squared, p_values = np.array(outcomes).T
    assert r_squared.mean() > 0.3
    assert (p_values < 0.05).sum() <= 3


def made_up_units(count, **changes):
    random = np.random.default_rng(0)
    columns = {name: random.uniform(size=count) for name in profile_models.PREDICTORS}
    rating = 3 * columns["order_entropy"] + random.normal(scale=0.3, size=count) + 5 * (np.arange(count) == 4)
    return pl.DataFrame(columns | {"label": list(map(str, range(count))), "rating": rating}).with_columns(
        **changes
    )


def test_unusable_predictors_and_outliers_are_named():
    units = made_up_units(50, fixed_arguments=1, plmi_similarity=2 * pl.col("ppmi_similarity"))
    model, terms = profile_models._model(units, "", 0)
    assert model["notes"] == [
        "fixed_arguments is left out: it is the same for all idioms",
        "plmi_similarity is left out: the other predictors determine it",
    ]
    assert model["outliers"] == ["4"]
    assert next(term for term in terms if term["term"] == "order_entropy")["ci_low"] > 0


@pytest.mark.parametrize(
    ("units", "reason"),
    [
        (made_up_units(19), "only 19 idioms"),
        (made_up_units(30, rating=1.0), "the same for all"),
        (made_up_units(30, rating=pl.col("log_frequency")), "fitted exactly"),
    ],
)
def test_a_model_that_would_mean_nothing_is_refused(units, reason):
    with pytest.raises(CannotRunError, match=reason):
        profile_models._model(units, "", 0)
