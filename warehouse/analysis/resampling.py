"""The percentile bootstrap, with all resamples of a batch computed at once."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

RESAMPLES = 4_000
BATCH = 250  # Keeps a batch in the processor's cache, whatever the number of idioms


def bootstrap_interval(
    statistic: Callable[[Floats], Floats], *, units: int, seed: int
) -> tuple[float, float]:
    """The 95% interval of `statistic`, over resamples of the units with replacement.

    `statistic` takes how often each unit was drawn, (resamples, units), and returns (resamples,).
    Resamples for which it is NaN, as when all draws tie, are left out.
    """
    generator = np.random.default_rng(seed)
    offsets = units * np.arange(BATCH)[:, None]
    estimates = []
    for _ in range(RESAMPLES // BATCH):
        draws = generator.integers(units, size=(BATCH, units)) + offsets
        counts = np.bincount(draws.ravel(), minlength=BATCH * units).reshape(BATCH, units)
        estimates.append(statistic(counts.astype(np.float64)))
    low, high = np.nanpercentile(np.concatenate(estimates), [2.5, 97.5])
    return float(low), float(high)
