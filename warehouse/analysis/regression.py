"""What all regressions share: unusable predictors, and statsmodels' results as rows."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from idiometry.warehouse.analysis.resampling import Floats
from idiometry.warehouse.analysis.results import Row

INTERCEPT = "intercept"


def usable_predictors(units: pl.DataFrame, names: Sequence[str]) -> tuple[list[str], list[str]]:
    """The predictors that can be estimated together, and a plain statement about each of the others."""
    usable, notes = list[str](), []
    for name in names:
        values = units.select(*usable, name).cast(pl.Float64).to_numpy()
        if np.ptp(values[:, -1]) <= 1e-12 * np.abs(values[:, -1]).max():
            notes.append(f"{name} is left out: it is the same for all idioms")
        elif np.linalg.matrix_rank(standardised(values), rtol=1e-5) <= len(usable):
            notes.append(f"{name} is left out: the other predictors determine it")
        else:
            usable.append(name)
    return usable, notes


def standardised(values: Floats) -> Floats:
    scaled: Floats = (values - values.mean(axis=0)) / values.std(axis=0, ddof=1)
    return scaled


def term_rows(fitted: Any, terms: Sequence[str]) -> list[Row]:
    """One row for each of the first terms of a statsmodels result."""
    low, high = np.asarray(fitted.conf_int()).T
    columns = {"estimate": fitted.params, "std_error": fitted.bse, "statistic": fitted.tvalues}
    columns |= {"ci_low": low, "ci_high": high, "p_value": fitted.pvalues}
    return [
        {"term": term} | {name: float(np.asarray(values)[index]) for name, values in columns.items()}
        for index, term in enumerate(terms)
    ]


def inflation_factors(variables: Floats) -> list[float]:
    """For each column, 1 / (1 - R²) of its regression on the others."""
    return [float(factor) for factor in np.linalg.inv(np.corrcoef(variables.T)).diagonal()]
