"""Our vectorised statistics against scipy and statsmodels."""

import numpy as np
import polars as pl
import pytest
import statsmodels.api as sm
from scipy import stats
from statsmodels.stats.multitest import multipletests

from idiometry.warehouse.analysis.correlations import holm
from idiometry.warehouse.analysis.length_adjustment import at_average_length
from idiometry.warehouse.analysis.reliability import agreement
from idiometry.warehouse.analysis.spearman import spearman


@pytest.fixture
def columns():
    """Four related variables with many ties."""
    random = np.random.default_rng(1)
    return np.round(2 * (random.normal(size=(45, 4)) + random.normal(size=(45, 1))))


def partial_spearman(*variables):
    precision = np.linalg.inv(np.corrcoef(stats.rankdata(variables, axis=1)))
    return -precision[0, 1] / np.sqrt(precision[0, 0] * precision[1, 1])


def test_spearman_equals_scipys(columns):
    ours, theirs = spearman(columns[:, :2], seed=0), stats.spearmanr(columns[:, 0], columns[:, 1])
    assert (ours.n, ours.estimate, ours.p_value) == pytest.approx((45, theirs.statistic, theirs.pvalue))


def test_partial_spearman_equals_a_regression_on_ranks(columns):
    ranks = stats.rankdata(columns, axis=0)
    fit = sm.OLS(ranks[:, 0], sm.add_constant(ranks[:, 1:])).fit()
    ours = spearman(columns, seed=0)
    assert ours.estimate == pytest.approx(fit.tvalues[1] / np.sqrt(fit.tvalues[1] ** 2 + fit.df_resid))
    assert ours.p_value == pytest.approx(fit.pvalues[1])


@pytest.mark.parametrize("variables", [2, 4])
def test_the_interval_is_scipys_within_resampling_error(columns, variables):
    columns = columns[:, :variables]
    theirs = stats.bootstrap(
        tuple(columns.T), partial_spearman, paired=True, method="percentile", n_resamples=3000, rng=5
    )
    ours = spearman(columns, seed=0)
    assert (ours.ci_low, ours.ci_high) == pytest.approx(tuple(theirs.confidence_interval), abs=0.03)


def test_the_seed_alone_decides_the_interval(columns):
    assert spearman(columns, seed=1) == spearman(columns, seed=1) != spearman(columns, seed=2)


def test_constant_and_repeated_controls_change_nothing(columns):
    padded = np.column_stack([columns, np.full(45, 3.0), columns[:, 2]])
    assert vars(spearman(padded, seed=0)) == pytest.approx(vars(spearman(columns, seed=0)))


def test_no_correlation_is_made_of_rounding_error(columns):
    nearly_constant = np.where(columns[:, 1] > 0, 0.1 + 0.2, 0.3)
    assert spearman(np.column_stack([columns[:, 0], nearly_constant]), seed=0) is None
    assert spearman(columns[:, [0, 1, 0]], seed=0) is None


def test_a_perfect_correlation():
    result = spearman(np.column_stack([np.arange(20.0), -np.exp(np.arange(20.0))]), seed=0)
    assert (result.estimate, result.ci_high, result.p_value) == pytest.approx((-1, -1, 0))


def test_holm_equals_statsmodels():
    p_values = [0.04, 0.001, 0.7, 0.039, 0.6, 0.04]
    assert holm(p_values) == pytest.approx(multipletests(p_values, method="holm")[1])


def test_agreement_follows_from_an_analysis_of_variance():
    random = np.random.default_rng(2)
    sizes = np.array([2, 3, 5] * 8)
    idioms = np.repeat(np.arange(24), sizes)
    scores = random.normal(size=24)[idioms] + random.normal(size=len(idioms))
    f_ratio = stats.f_oneway(*np.split(stats.rankdata(scores), np.cumsum(sizes)[:-1])).statistic
    typical_size = (80 - 8 * (4 + 9 + 25) / 80) / 23
    ours = agreement(pl.DataFrame({"idiom": idioms, "score": scores}), seed=0)
    assert ours["estimate"] == pytest.approx((f_ratio - 1) / (f_ratio + typical_size - 1))
    assert ours["ci_low"] < ours["estimate"] < ours["ci_high"]
    assert (ours["n"], ours["sentences"]) == (24, 80)


def test_the_adjusted_score_is_the_mean_plus_the_residual(columns):
    scores, lengths = columns[:, 0], columns[:, 1:]
    residuals = sm.OLS(scores, sm.add_constant(lengths)).fit().resid
    assert at_average_length(scores, lengths) == pytest.approx(scores.mean() + residuals)
