"""Whether the headline score measures the idiom, or rather its sentence and paraphrase."""

from idiometry.warehouse.analysis.results import Row
from idiometry.warehouse.database import Database, fetch
from idiometry.warehouse.report.headline import headline_test
from idiometry.warehouse.report.verdicts import is_clear

RELIABILITY = """
select reliability.* from reliability, settings
where model = headline_model and method = headline_method
"""


def context(database: Database) -> Row | None:
    if fetch(database, "select count(decomposability) from idiom_measures").item() == 0:
        return None
    length = headline_test(database, "decomposability_vs_length")
    return {
        "reliability": next(iter(fetch(database, RELIABILITY).to_dicts()), None),
        "length": length,
        "follows_length": length and is_clear(length),
    }
