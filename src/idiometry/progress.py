"""Progress and notices, on standard error."""

import sys
from typing import NoReturn

from tqdm import tqdm


def progress_bar(description: str, total: float | None, unit: str) -> "tqdm[NoReturn]":
    """A bar with the time left. In a log file it is redrawn rarely."""
    return tqdm(
        desc=description,
        total=total,
        unit=unit,
        unit_scale=total is not None and total >= 10_000,
        mininterval=0.2 if sys.stderr.isatty() else 15,
        maxinterval=60,
        dynamic_ncols=True,
        smoothing=0,
    )


def notify(message: str) -> None:
    tqdm.write(message, file=sys.stderr)
