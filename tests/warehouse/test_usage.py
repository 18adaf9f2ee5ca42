"""Regressions, partial correlations and VIF against R, whose output is in r/usage.json."""

import json
from pathlib import Path

import numpy as np
import pytest

from idiometry.warehouse.analysis.regression import inflation_factors
from idiometry.warehouse.analysis.search_statistics import Search
from idiometry.warehouse.analysis.spearman import spearman
from idiometry.warehouse.analysis.usage_models import fit_to_range

R = json.loads((Path(__file__).parent / "r/usage.json").read_text())
A, B, SHARE, AMOUNT = (np.array(R["data"][name]) for name in ("a", "b", "share", "amount"))
DESIGN = np.column_stack([np.ones(len(A)), A, B, A * B])


def test_beta_regression():
    name, fitted = fit_to_range(SHARE, DESIGN, is_proportion=True)
    assert name.startswith("beta")
    assert fitted.params[:4] == pytest.approx(R["beta"], abs=1e-4)
    assert fitted.bse[:4] == pytest.approx(R["beta_errors"], abs=1e-4)


def test_a_score_without_an_upper_bound_never_gets_a_beta_regression():
    name, fitted = fit_to_range(AMOUNT, DESIGN, is_proportion=False)
    assert name.startswith("gamma") and fitted.params == pytest.approx(R["gamma"], abs=1e-5)
    assert fit_to_range(AMOUNT / 100, DESIGN, is_proportion=False)[0].startswith("gamma")
    assert fit_to_range(AMOUNT - 1, DESIGN, is_proportion=False)[0].startswith("least squares")
    assert fit_to_range(np.append(SHARE[1:], 1), DESIGN, is_proportion=True)[0].startswith("fractional")


@pytest.mark.parametrize("statistic", ["pearson", "spearman"])
def test_partial_correlations(statistic):
    ours = spearman(np.column_stack([SHARE, A, B]), seed=0, by_rank=statistic == "spearman")
    assert (ours.estimate, ours.p_value) == pytest.approx((R[statistic], R[f"{statistic}_p"]), rel=1e-6)


def test_partial_correlations_within_a_search():
    search = Search(SHARE, A[:, None], [B[:, None]])
    assert (search.estimates[0], search.p_values()[0]) == pytest.approx(
        (R["spearman"], R["spearman_p"]), rel=1e-6
    )


def test_variance_inflation():
    assert inflation_factors(np.column_stack([A, B, SHARE]))[0] == pytest.approx(R["vif"])
