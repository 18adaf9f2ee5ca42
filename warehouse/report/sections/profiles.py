"""A picture of each idiom's variational profile."""

from idiometry.warehouse.analysis.profile_models import PREDICTORS
from idiometry.warehouse.analysis.results import Row
from idiometry.warehouse.database import Database, fetch

DIMENSIONS = [name for name in PREDICTORS if name.endswith("_entropy")]
PROFILES = """
select profiles.* from variational_profiles as profiles join settings on corpus = headline_corpus
where frequency > 0
order by frequency desc, idiom
"""


def context(database: Database) -> Row | None:
    profiles = fetch(database, PROFILES).to_dicts()
    return {"profiles": profiles, "dimensions": DIMENSIONS} if profiles else None
