"""From a run's Parquet files to the warehouse and the report.

The steps take and leave only files, so each can be a task of its own. All but the last work on a draft
under `out`; whoever calls them sees to it that one build at a time uses that folder.
"""

from pathlib import Path
from typing import Any

from idiometry.warehouse.analysis import run_analyses
from idiometry.warehouse.analysis.results import Row
from idiometry.warehouse.database import connect
from idiometry.warehouse.dbt_runner import run_dbt
from idiometry.warehouse.documentation import add_comments
from idiometry.warehouse.layout import check_location, draft_report, draft_warehouse, write_ahead_log
from idiometry.warehouse.publishing import publish
from idiometry.warehouse.raw import create_raw_schema, load_staged
from idiometry.warehouse.report import render_report

__all__ = ["analyse", "build", "load", "publish", "report", "transform"]

AFTER_ANALYSES = "source:analysis+"


def build(staged: Path, out: Path) -> Path:
    """Write `out/warehouse.duckdb`, which is returned, and `out/report.html`. A failure changes neither."""
    load(staged, out)
    transform(out)
    analyse(out)
    report(out)
    return publish(out)


def load(staged: Path, out: Path) -> None:
    """Start a new draft from `staged/<raw table>/*.parquet`."""
    check_location(out)
    draft = draft_warehouse(out)
    draft.parent.mkdir(parents=True, exist_ok=True)
    for leftover in (draft, write_ahead_log(draft), draft_report(out)):
        leftover.unlink(missing_ok=True)
    with connect(draft) as database:
        create_raw_schema(database)
        load_staged(database, staged)


def transform(out: Path) -> list[Row]:
    """Build and test the marts that the analyses read."""
    return _build_models(out, f"--exclude={AFTER_ANALYSES}")


def analyse(out: Path) -> list[Row]:
    """Run the analyses, test their tables, and build the marts that take measures from them."""
    with connect(draft_warehouse(out)) as database:
        run_analyses(database)
    return _build_models(out, f"--select={AFTER_ANALYSES}")


def report(out: Path) -> None:
    with connect(draft_warehouse(out)) as database:
        add_comments(database)
        draft_report(out).write_text(render_report(database), encoding="utf-8")


def _build_models(out: Path, selection: str) -> list[Row]:
    """Gives each model that was built, with the seconds that it took."""
    outcome: Any = run_dbt(
        draft_warehouse(out), "build", selection, "--exclude-resource-type=unit_test"
    ).result
    return [
        {"model": each.node.name, "status": str(each.status), "seconds": round(each.execution_time, 2)}
        for each in outcome.results
        if each.node.resource_type == "model"
    ]
