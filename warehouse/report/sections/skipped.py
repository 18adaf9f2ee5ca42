"""What was not run, why, and what it would need."""

from idiometry.warehouse.analysis.results import Row
from idiometry.warehouse.database import Database, fetch


def context(database: Database) -> Row | None:
    skipped = fetch(database, "from skipped_analyses order by rowid").to_dicts()
    return {"skipped": skipped} if skipped else None
