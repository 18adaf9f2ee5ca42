"""The inputs, models, settings and software that the results came from."""

from idiometry.warehouse.analysis.results import Row
from idiometry.warehouse.database import Database, fetch


def context(database: Database) -> Row:
    return {"facts": fetch(database, "from provenance order by all").to_dicts()}
