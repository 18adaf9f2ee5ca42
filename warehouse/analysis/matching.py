"""Chooses two sets of idioms that differ in one measure and are alike in others."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from idiometry.errors import Fault, InputError, did_you_mean
from idiometry.warehouse.analysis.resampling import Floats

SETS = ("low", "high")


def select_sets(
    idioms: pl.DataFrame, contrast: str, match: Sequence[str], size: int
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Idioms from the lowest and the highest third in `contrast`, and the balance of the two sets."""
    names = list(dict.fromkeys([contrast, *match]))
    if unknown := [name for name in names if name not in idioms.columns or name == "idiom"]:
        raise InputError(
            *(
                Fault(f"no measure is named {name!r}{did_you_mean(name, idioms.columns[1:])}")
                for name in unknown
            )
        )
    if not idioms.schema[contrast].is_numeric() or size < 2:
        raise InputError(
            Fault(f"{contrast!r} is not a number" if size > 1 else "a set needs at least 2 idioms")
        )
    known = idioms.select("idiom", *names).drop_nulls().sort(contrast, "idiom")
    third = len(known) // 3
    if third < size:
        raise InputError(
            Fault(
                f"{len(known)} idioms have all these measures, which is enough for sets "
                f"of {third}, not {size}"
            )
        )
    if known[contrast][third - 1] == known[contrast][-third]:
        raise InputError(Fault(f"the lowest and the highest third overlap in {contrast!r}"))
    # A category, such as the type of idiom, is matched by the share of each of its values.
    categories = [name for name in names if not known.schema[name].is_numeric()]
    measures = (
        known.drop("idiom").to_dummies(categories, separator=" = ") if categories else known.drop("idiom")
    )
    values = measures.cast(pl.Float64).to_numpy()
    spread = values.std(axis=0, ddof=1)
    scaled = (values / np.where(spread > 0, spread, 1))[:, 1:]
    low, high = (
        _matched(scaled[:third], scaled[-third:], size)
        if scaled.size
        else (np.arange(size), np.arange(third - size, third))
    )
    chosen = (np.sort(low), np.sort(high) + len(known) - third)
    sets = pl.concat(
        known[rows].select(pl.lit(name).alias("set"), pl.all())
        for name, rows in zip(SETS, chosen, strict=True)
    )
    balance = pl.DataFrame({"measure": measures.columns}).with_columns(
        pl.Series(f"{name}_{what}", summary(values[rows], axis=0))
        for name, rows in zip(SETS, chosen, strict=True)
        for what, summary in (("mean", np.mean), ("sd", lambda each, axis: each.std(axis, ddof=1)))
    )
    difference = (pl.col("high_mean") - pl.col("low_mean")) / pl.Series(spread)
    return sets, balance.with_columns(difference_in_sd=difference.fill_nan(0))


def _matched(low: Floats, high: Floats, size: int) -> tuple[np.ndarray, np.ndarray]:
    """The closest pairs, and then single swaps for as long as they bring the sets' means nearer."""
    distances = cdist(low, high, "sqeuclidean")
    rows, columns = linear_sum_assignment(distances)
    closest = distances[rows, columns].argsort(kind="stable")[:size]
    chosen, pools = (rows[closest], columns[closest]), (low, -high)
    while True:
        gap = pools[0][chosen[0]].sum(axis=0) + pools[1][chosen[1]].sum(axis=0)
        after = [
            cdist(pool[members] - gap, pool, "sqeuclidean")
            for pool, members in zip(pools, chosen, strict=True)
        ]
        for costs, members in zip(after, chosen, strict=True):
            costs[:, members] = np.inf
        side = int(after[1].min() < after[0].min())
        if after[side].min() >= gap @ gap - 1e-9:
            return chosen
        member, newcomer = np.unravel_index(after[side].argmin(), after[side].shape)
        chosen[side][member] = newcomer
