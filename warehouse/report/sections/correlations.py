"""Every correlation that was computed."""

from idiometry.warehouse.analysis.results import Row
from idiometry.warehouse.database import Database, fetch
from idiometry.warehouse.report.verdicts import is_clear


def context(database: Database) -> Row | None:
    # In the order of the analyses, each partial correlation after its plain one.
    tests = fetch(database, "from correlations order by rowid").to_dicts()
    return {"tests": [test | {"is_clear": is_clear(test)} for test in tests]} if tests else None
