"""Where the warehouse's files lie, and the version of their format."""

from pathlib import Path

from idiometry.errors import Fault, InputError

# Raise it when a reader of the previous format would misread the tables.
FORMAT_VERSION = 1

# The repository's root in a checkout, the package's folder in a wheel.
DBT_PROJECT = Path(__file__).resolve().parents[1]

WAREHOUSE_FILE = "warehouse.duckdb"
REPORT_FILE = "report.html"


def check_location(out: Path) -> None:
    """Refuse a folder that cannot hold a warehouse. Worth calling before any slow work."""
    if "?" in str(out.resolve()):
        raise InputError(Fault("DuckDB cannot write to a path with a question mark; rename the folder", out))


def draft_folder(out: Path) -> Path:
    """Where a run builds. It lies within `out`, so that publishing is a rename."""
    return out.absolute() / ".build"


def draft_warehouse(out: Path) -> Path:
    return draft_folder(out) / WAREHOUSE_FILE


def draft_report(out: Path) -> Path:
    return draft_folder(out) / REPORT_FILE


def write_ahead_log(database: Path) -> Path:
    return database.with_name(f"{database.name}.wal")
