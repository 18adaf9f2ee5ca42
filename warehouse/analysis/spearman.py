"""Spearman's correlation, plain or partial, with a bootstrap interval."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.special import betainc

from idiometry.warehouse.analysis.resampling import Floats, bootstrap_interval

# A variance under this share of the original one is rounding error.
NEGLIGIBLE = 1e-10


@dataclass(frozen=True)
class Correlation:
    n: int
    estimate: float
    ci_low: float
    ci_high: float
    p_value: float


def spearman(columns: Floats, *, seed: int, by_rank: bool = True) -> Correlation | None:
    """The rank correlation of the first two of (units, variables), with any others held constant.

    It is Pearson's correlation of what remains of the two variables' ranks after regressing them on the
    controls' ranks. None where nothing remains: a variable is constant, or the controls determine it.
    Without `by_rank` the values stand in for their ranks, which gives Pearson's correlation.
    """
    units = len(columns)
    each_once = np.ones((1, units))
    covariances_of = partial(_rank_covariances if by_rank else _covariances, columns)
    covariances = covariances_of(each_once)
    estimate = float(_partial_correlation(covariances)[0])
    if np.isnan(estimate):
        return None
    low, high = bootstrap_interval(
        lambda counts: _partial_correlation(covariances_of(counts)), units=units, seed=seed
    )
    controls = covariances[0, 2:, 2:]
    freedom = units - 2 - (int(np.linalg.matrix_rank(controls, rtol=NEGLIGIBLE)) if controls.size else 0)
    # The two-sided t test, in a form that needs no division by 1 - r².
    p_value = float(betainc(freedom / 2, 0.5, 1 - estimate**2))
    return Correlation(units, estimate, low, high, p_value)


def without_rounding_error(values: Floats) -> Floats:
    """Means of equal numbers can differ in the last bit, which ranking would take for a difference."""
    scale = np.abs(values).max(axis=0)
    rounded: Floats = (values / np.where(scale > 0, scale, 1)).round(12)
    return rounded


def _centred_ranks(values: Floats, counts: Floats) -> Floats:
    """Each unit's mid-rank in each resample, less the mean rank. Counting draws spares a sort of each."""
    _, tie_group, sizes = np.unique(without_rounding_error(values), return_inverse=True, return_counts=True)
    drawn = np.add.reduceat(counts[:, np.argsort(tie_group)], np.cumsum(sizes) - sizes, axis=1)
    ranks: Floats = np.cumsum(drawn, axis=1) - drawn / 2 - len(values) / 2
    return ranks[:, tie_group]


def _rank_covariances(columns: Floats, counts: Floats) -> Floats:
    """(resamples, variables, variables), up to a factor."""
    ranks = np.stack([_centred_ranks(values, counts) for values in columns.T], axis=1)
    return (ranks * counts[:, None, :]) @ ranks.mT


def _covariances(columns: Floats, counts: Floats) -> Floats:
    scaled = columns / np.abs(columns).max(axis=0).clip(min=1e-300)
    centred = scaled.T - (counts @ scaled / len(scaled))[:, :, None]
    covariances: Floats = (centred * counts[:, None, :]) @ centred.mT
    return covariances


def _partial_correlation(covariances: Floats) -> Floats:
    pair, cross, controls = covariances[:, :2, :2], covariances[:, :2, 2:], covariances[:, 2:, 2:]
    # The pseudo-inverse lets a control be constant, or a copy of another.
    remaining = pair - cross @ np.linalg.pinv(controls, rtol=NEGLIGIBLE, hermitian=True) @ cross.mT
    variances = remaining.diagonal(axis1=1, axis2=2)
    defined = variances > NEGLIGIBLE * pair.diagonal(axis1=1, axis2=2)
    scale = np.sqrt(np.where(defined, variances, np.nan).prod(axis=1))
    correlations: Floats = np.clip(remaining[:, 0, 1] / scale, -1, 1)
    return correlations
