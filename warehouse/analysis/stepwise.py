"""Stepwise least squares with outlier removal, run on many data sets at once.

Shapes: B data sets, N rows, P predictors. A row that is left out has weight 0.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from idiometry.warehouse.analysis.resampling import Floats

Flags = NDArray[np.bool_]

OUTLIER_LIMIT = 2.5
"""Of the absolute externally studentised residual."""
BOOTSTRAP_RUNS = 200
PERMUTATIONS = 999
# What is left of a predictor's variance, as a share, when the others determine it.
_COLLINEAR = 1e-9


@dataclass(frozen=True)
class Fits:
    selected: Flags  # (B, P)
    kept: Flags  # (B, N)
    slopes: Floats  # (B, P), 0 where not selected
    intercept: Floats  # (B,)
    r_squared: Floats  # (B,)

    def predict(self, x: Floats) -> Floats:
        return (x @ self.slopes[..., None])[..., 0] + self.intercept[:, None]


@dataclass(frozen=True)
class Validation:
    corrected_r_squared: float
    """With outlier removal and selection repeated in each bootstrap run."""
    fixed_corrected_r_squared: float
    """With the final model's rows and predictors taken as given."""
    p_value: float


def procedure(x: Floats, y: Floats) -> Fits:
    """Select by AIC, remove that model's outliers, and select again. `x` is (B, N, P) and `y` (B, N)."""
    first = fit(x, y, np.ones(y.shape, bool), select=True)
    return fit(x, y, ~(np.abs(_studentised(first, x, y)) > OUTLIER_LIMIT), select=True)


def validate(x: Floats, y: Floats, final: Fits, seed: int) -> Validation:
    """How much of the R² of `final`, the procedure's result for (N, P) and (N,), is chance."""
    random = np.random.default_rng(seed)
    rows = random.integers(len(y), size=(BOOTSTRAP_RUNS, len(y)))
    optimism = _optimism(procedure(x[rows], y[rows]), x, y)
    fixed_x, fixed_y = x[final.kept[0]][:, final.selected[0]], y[final.kept[0]]
    rows = random.integers(len(fixed_y), size=(BOOTSTRAP_RUNS, len(fixed_y)))
    refits = fit(fixed_x[rows], fixed_y[rows], np.ones(rows.shape, bool), select=False)
    shuffled = random.permuted(np.tile(y, (PERMUTATIONS, 1)), axis=1)
    by_chance = procedure(np.broadcast_to(x, (PERMUTATIONS, *x.shape)), shuffled).r_squared
    observed = float(final.r_squared[0])
    return Validation(
        observed - optimism,
        observed - _optimism(refits, fixed_x, fixed_y),
        (1 + int((by_chance >= observed - 1e-12).sum())) / (1 + PERMUTATIONS),
    )


def fit(x: Floats, y: Floats, kept: Flags, *, select: bool) -> Fits:
    """Start from all predictors. With `select`, take the step that lowers AIC most until none does."""
    size, count = x.shape[2], kept.sum(axis=1)
    columns = np.concatenate([x, y[..., None]], axis=2)
    means = (columns * kept[..., None]).sum(axis=1) / count[:, None]
    centred = (columns - means[:, None]) * kept[..., None]
    swept = centred.mT @ centred
    totals = swept.diagonal(axis1=1, axis2=2).copy()
    floors = _COLLINEAR * np.maximum(totals, _COLLINEAR * (columns**2).sum(axis=1))
    selected = np.zeros((len(x), size), bool)
    for column in range(size):
        sets = np.flatnonzero(swept[:, column, column] > floors[:, column])
        _sweep(swept, selected, sets, np.full(len(sets), column))
    while select and size:
        pivots, residual = swept.diagonal(axis1=1, axis2=2)[:, :size], swept[:, size:, size]
        possible = selected | (pivots > floors[:, :size])
        after = residual - swept[:, :size, size] ** 2 / np.where(possible, pivots, 1)
        least = floors[:, size:] + np.finfo(float).tiny
        fit_change = count[:, None] * np.log(np.maximum(after, least) / np.maximum(residual, least))
        change = np.where(possible, fit_change + np.where(selected, -2, 2), np.inf)
        if not len(sets := np.flatnonzero(change.min(axis=1) < -1e-7)):
            break
        _sweep(swept, selected, sets, change.argmin(axis=1)[sets])
    slopes = swept[:, :size, size] * selected
    explained = 1 - swept[:, size, size] / np.where(totals[:, size] > 0, totals[:, size], np.nan)
    return Fits(selected, kept, slopes, means[:, size] - (means[:, :size] * slopes).sum(axis=1), explained)


def _sweep(swept: Floats, selected: Flags, sets: NDArray[np.intp], columns: NDArray[np.intp]) -> None:
    """Take one predictor into, or out of, the model of each of these data sets (Goodnight's sweep)."""
    row, pivot = swept[sets, columns], swept[sets, columns, columns]
    swept[sets] -= row[:, :, None] * row[:, None, :] / pivot[:, None, None]
    swept[sets, columns, :] = swept[sets, :, columns] = row / np.abs(pivot)[:, None]
    swept[sets, columns, columns] = -1 / pivot
    selected[sets, columns] ^= True


def _studentised(fits: Fits, x: Floats, y: Floats) -> Floats:
    """Each residual over the standard error that it has when its own row is left out of the variance."""
    centred = (x - x.mean(axis=1, keepdims=True)) * fits.selected[:, None]
    inverse = np.linalg.pinv(centred.mT @ centred, hermitian=True)
    leverage = 1 / y.shape[1] + ((centred @ inverse) * centred).sum(axis=2)
    residuals, freedom = y - fits.predict(x), y.shape[1] - fits.selected.sum(axis=1, keepdims=True) - 2
    spread = (1 - leverage) * (residuals**2).sum(axis=1, keepdims=True) - residuals**2
    is_defined = spread > _COLLINEAR * y.var(axis=1, keepdims=True)
    studentised: Floats = residuals * np.sqrt(freedom / np.where(is_defined, spread, np.inf))
    return studentised


def _optimism(resampled: Fits, x: Floats, y: Floats) -> float:
    """The mean by which R² on a resample exceeds that of the same fit on the original rows."""
    tested = 1 - ((y - resampled.predict(x)) ** 2).mean(axis=1) / y.var()
    # With few distinct rows a resample can be fitted exactly, and predict so wildly that it decides the mean.
    return float(np.nanmean(resampled.r_squared - np.maximum(tested, -1)))
