"""Least squares with robust errors, over more rows than fit in memory."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, stats

from idiometry.warehouse.analysis.resampling import Floats
from idiometry.warehouse.analysis.results import CannotRunError, Row

Batch = tuple[Floats, Floats, NDArray[np.intp]]
"""The design (rows, terms), the response, and each row's cluster, from 0."""


@dataclass(frozen=True)
class Fit:
    coefficients: Floats
    covariance: Floats
    freedom: float
    """Of t. Infinite for HC3 errors, which go with z."""
    rows: int
    r_squared: float

    def test(self, contrast: Floats) -> Row:
        """A weighted sum of the coefficients."""
        estimate, error = (
            float(contrast @ self.coefficients),
            float(np.sqrt(contrast @ self.covariance @ contrast)),
        )
        if not error > 0:
            return {"estimate": estimate}
        margin = stats.t.ppf(0.975, self.freedom) * error
        interval = {"ci_low": estimate - margin, "ci_high": estimate + margin}
        p_value = 2 * stats.t.sf(abs(estimate / error), self.freedom)
        return {
            "estimate": estimate,
            "std_error": error,
            "statistic": estimate / error,
            "p_value": p_value,
        } | interval

    def joint_test(self, contrasts: Floats) -> Row:
        """Wald's F, for all of several weighted sums being 0."""
        values = contrasts @ self.coefficients
        ratio = float(values @ np.linalg.pinv(contrasts @ self.covariance @ contrasts.T) @ values) / len(
            values
        )
        return {"statistic": ratio, "p_value": float(stats.f.sf(ratio, len(values), min(self.freedom, 1e12)))}


def least_squares(batches: Callable[[], Iterable[Batch]], clusters: int | None) -> Fit:
    """Two passes over the batches. Errors are clustered, or HC3 if the number of `clusters` is None."""
    moments = sum((both := np.column_stack([x, y])).T @ both for x, y, _ in batches())
    assert isinstance(moments, np.ndarray), "there are rows, and the first term is the intercept"
    gram, rows = moments[:-1, :-1], int(moments[0, 0])
    if np.linalg.matrix_rank(gram / rows, rtol=1e-10, hermitian=True) < len(gram) or rows <= len(gram):
        raise CannotRunError("the predictors determine each other", "more varied sentences or checkpoints")
    inverse = np.linalg.inv(gram)
    coefficients = inverse @ moments[:-1, -1]
    spread, by_cluster, squares = np.zeros_like(gram), np.zeros((clusters or 0, len(gram))), 0.0
    for x, y, cluster in batches():
        residuals = y - x @ coefficients
        squares += float(residuals @ residuals)
        if clusters:
            grouping = sparse.csr_array((residuals, (cluster, np.arange(len(y)))), (clusters, len(y)))
            by_cluster += np.asarray(grouping @ x)
        else:
            scores = x * (residuals / (1 - np.einsum("ij,ij->i", x @ inverse, x)))[:, None]
            spread += scores.T @ scores
    if clusters:
        spread = by_cluster.T @ by_cluster * clusters / (clusters - 1) * (rows - 1) / (rows - len(gram))
    total = moments[-1, -1] - moments[0, -1] ** 2 / rows
    return Fit(
        coefficients,
        inverse @ spread @ inverse,
        clusters - 1 if clusters else np.inf,
        rows,
        1 - squares / total,
    )
