"""Rows of the user's files that had no effect."""

from idiometry.warehouse.analysis.results import Row
from idiometry.warehouse.database import Database, fetch

ROWS_SHOWN = 200


def context(database: Database) -> Row | None:
    rows = fetch(database, "from left_out_rows")
    unapplied = fetch(database, "from corrections where not is_applied")
    if rows.is_empty() and unapplied.is_empty():
        return None
    return {"rows": rows.head(ROWS_SHOWN).to_dicts(), "total": len(rows), "unapplied": len(unapplied)}
