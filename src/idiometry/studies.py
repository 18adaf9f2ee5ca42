"""Starting, running and querying a study."""

import os
import shutil
from pathlib import Path
from typing import TYPE_CHECKING

from idiometry.errors import Fault, InputError, did_you_mean

if TYPE_CHECKING:
    import polars as pl

TEMPLATES = Path(__file__).with_name("templates")


def template_names() -> list[str]:
    return sorted(study.parent.name for study in TEMPLATES.glob("*/study.toml"))


def init(folder: str | Path, template: str = "starter") -> Path:
    """Write a commented study into `folder`, overwriting nothing, and return the path of its study.toml."""
    if template not in template_names():
        raise InputError(Fault(f"unknown template {template!r}{did_you_mean(template, template_names())}"))
    folder = Path(folder)
    files = sorted(file for file in (TEMPLATES / template).iterdir() if file.is_file())
    if (
        taken := [path for path in (folder / file.name for file in files) if path.exists()]
        or [folder] * folder.is_file()
    ):
        raise InputError(*(Fault("exists already; choose another folder", path) for path in taken))
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        shutil.copyfile(file, folder / file.name)
    return folder / "study.toml"


def run(folder: str | Path) -> "pl.DataFrame":
    """Write `out/warehouse.duckdb` and `out/report.html` in `folder`, and return `idiom_measures`."""
    from idiometry.flows.freshness import is_fresh
    from idiometry.flows.inputs import Inputs
    from idiometry.progress import notify

    # Faults come within moments this way, and not after Prefect has started.
    inputs = Inputs(Path(folder))
    if is_fresh(inputs):
        notify("Nothing has changed since the last run")
    else:
        _run_flow(inputs.folder)
    for what, reason in sql(folder, "from gaps").rows():
        notify(f"The run is incomplete: {what}: {reason}")
    return sql(folder, "from idiom_measures")


def _run_flow(folder: Path) -> None:
    os.environ.setdefault("PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL", "CRITICAL")
    from prefect.settings import PREFECT_API_URL, temporary_settings

    from idiometry.flows.server import temporary_server

    server = None if PREFECT_API_URL.value() else temporary_server()
    from idiometry.flows.run import run_study  # Takes as long as the server needs to start.

    if server:
        server.wait_until_ready()
    with temporary_settings({PREFECT_API_URL: server.api} if server else {}):
        run_study(folder)


def plan(folder: str | Path) -> "pl.DataFrame":
    """The work, downloads, disk and requests that `run` has ahead of it. Nothing of that is done."""
    from idiometry.flows.planning import plan as plan_study

    return plan_study(Path(folder))


def clean(folder: str | Path) -> "pl.DataFrame":
    """Delete the stored parts that the last run had no use for, and return the files and bytes of each
    kind.
    """
    from idiometry.flows.cleaning import clean as clean_study

    return clean_study(Path(folder))


def sql(folder: str | Path, query: str) -> "pl.DataFrame":
    """The rows of a read-only query on the study's warehouse."""
    from idiometry.warehouse.query import query as run_query

    return run_query(Path(folder), query)
