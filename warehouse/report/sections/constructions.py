"""The constructions in which idioms are used: in each corpus, and for its most frequent idioms."""

from idiometry.warehouse.analysis.results import Row
from idiometry.warehouse.database import Database, fetch

IDIOMS_SHOWN = 12

TOTALS = """
select
    corpus, construction, sum(count)::bigint as count,
    sum(count) / sum(sum(count)) over corpus_rows as share
from construction_counts join intermediate.int_constructions using (construction), settings
group by corpus, construction, construction_order, headline_corpus
window corpus_rows as (partition by corpus)
qualify sum(sum(count)) over corpus_rows > 0
order by corpus != headline_corpus, corpus, construction_order
"""

MOST_FREQUENT = """
select
    idiom, frequency, corrected_entropy_bits, entropy_low_bits, entropy_high_bits, meets_threshold,
    list({'construction': construction, 'count': count, 'share': share} order by construction_order) as parts
from construction_counts
join flexibility using (corpus, idiom)
join intermediate.int_constructions using (construction)
where corpus = $corpus and frequency > 0
group by all
order by frequency desc, idiom
limit $limit
"""


def context(database: Database) -> Row | None:
    corpora = [
        {
            "corpus": corpus,
            "parts": parts.to_dicts(),
            "idioms": fetch(database, MOST_FREQUENT, corpus=corpus, limit=IDIOMS_SHOWN).to_dicts(),
        }
        for (corpus,), parts in fetch(database, TOTALS).group_by("corpus", maintain_order=True)
    ]
    return {"corpora": corpora} if corpora else None
