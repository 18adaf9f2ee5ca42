"""Measure idioms. Each verb of the command line is a function here, and tables come as Polars frames."""

from importlib import import_module
from typing import TYPE_CHECKING

from idiometry import telemetry
from idiometry.errors import InputError

if TYPE_CHECKING:
    from idiometry.concordance import find
    from idiometry.results import docs, export, select
    from idiometry.scoring import score
    from idiometry.serving import serve
    from idiometry.studies import clean, init, plan, run, sql

telemetry.switch_off()

__all__ = [
    "InputError",
    "clean",
    "docs",
    "export",
    "find",
    "init",
    "plan",
    "run",
    "score",
    "select",
    "serve",
    "sql",
]

_VERBS = {
    "concordance": ("find",),
    "results": ("docs", "export", "select"),
    "scoring": ("score",),
    "serving": ("serve",),
    "studies": ("clean", "init", "plan", "run", "sql"),
}
_MODULES = {verb: module for module, verbs in _VERBS.items() for verb in verbs}


def __getattr__(name: str) -> object:
    # Imported on first use, since torch, Prefect and dbt each take seconds.
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
