"""How many of the idioms each corpus holds, and how often."""

from idiometry.warehouse.analysis.results import MIN_IDIOMS, Row
from idiometry.warehouse.database import Database, fetch

COVERAGE = """
select
    corpus, words, sentences,
    count(*) as idioms,
    sum(frequency)::bigint as uses,
    count(*) filter (where frequency > 0) as found,
    count(*) filter (where meets_threshold) as frequent
from corpora join flexibility using (corpus), settings
group by corpus, words, sentences, headline_corpus
order by corpus != headline_corpus, corpus
"""


def context(database: Database) -> Row | None:
    corpora = fetch(database, COVERAGE).to_dicts()
    return {"corpora": corpora, "min_idioms": MIN_IDIOMS} if corpora else None
