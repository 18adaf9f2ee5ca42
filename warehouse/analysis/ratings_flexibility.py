"""Are idioms that people rate as more decomposable used in more varied constructions?"""

from idiometry.warehouse.analysis.correlations import Question, correlate
from idiometry.warehouse.analysis.inputs import corpora, enough_uses, rating_sources
from idiometry.warehouse.analysis.results import Results
from idiometry.warehouse.database import Database

# Idioms that are linked to one rating are one unit. No encoder is involved, so length is in words.
UNITS = """
select
    source, corpus,
    norm_idiom as label, any_value(value) as x, avg(corrected_entropy_bits) as y,
    avg(idioms.idiom_words) as idiom_words, avg(log_frequency) as log_frequency
from intermediate.int_role_values
join flexibility using (idiom)
join (select idiom, idiom_words from idioms) as idioms using (idiom)
where role = 'decomposability' and meets_threshold
group by all
"""
# An idiom without a sentence counts once.
SENTENCES = """
select source, corpus, coalesce(pair_id, idiom) as label, value as x, entropy_bits as y
from intermediate.int_role_values join flexibility using (idiom) left join staging.stg_pairs using (idiom)
where role = 'decomposability'
"""


def analyse(database: Database) -> Results:
    question = Question(
        analysis="ratings_vs_flexibility",
        inputs=(rating_sources, corpora),
        units=UNITS,
        sentences=SENTENCES,
        x="rating",
        y="flexibility",
        controls=("idiom_words", "log_frequency"),
        units_have=f"both a human rating and {enough_uses(database)}",
        more_units="use a larger corpus, or add more of the rated idioms",
    )
    return correlate(database, question)
