"""Measure idioms. Each verb of the command line is a function here, and tables come as Polars frames."""

from importlib import import_module
from typing import TYPE_CHECKING

from idiometry import telemetry
from idiometry.errors import InputError

if TYPE_CHECKING:
    from idiometry.concordance import find
    from idiometry.scoring import score
    from idiometry.studies import init, plan, run, sql

telemetry.switch_off()

__all__ = ["InputError", "find", "init", "plan", "run", "score", "sql"]

_MODULES = {"find": "concordance", "score": "scoring"} | dict.fromkeys(
    ("init", "plan", "run", "sql"), "studies"
)


def __getattr__(name: str) -> object:
    # Imported on first use, since torch, Prefect and dbt each take seconds.
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
