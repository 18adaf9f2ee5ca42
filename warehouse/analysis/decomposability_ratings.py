"""Does an encoder's decomposability score agree with people's ratings of decomposability?"""

from idiometry.warehouse.analysis.correlations import Question, correlate
from idiometry.warehouse.analysis.inputs import LENGTHS, headline_scores, rating_sources
from idiometry.warehouse.analysis.results import Results
from idiometry.warehouse.database import Database

# Idioms that are linked to one rating are one unit.
UNITS = """
select
    model, method, layer, similarity, aggregation, source,
    norm_idiom as label, avg(score) as x, any_value(value) as y,
    avg(span_tokens) as span_tokens,
    avg(sentence_tokens) as sentence_tokens,
    avg(length_difference) as length_difference
from idiom_decomposability join intermediate.int_role_values using (idiom)
where is_headline and role = 'decomposability'
group by all
"""
SENTENCES = """
select *, pair_id as label, score as x, value as y
from intermediate.int_sentence_scores join intermediate.int_role_values using (idiom)
where is_headline and role = 'decomposability'
"""


def analyse(database: Database) -> Results:
    question = Question(
        analysis="decomposability_vs_ratings",
        inputs=(headline_scores, rating_sources),
        units=UNITS,
        sentences=SENTENCES,
        x="decomposability",
        y="rating",
        controls=LENGTHS,
        units_have="both a decomposability score and a human rating",
        more_units="add glossed sentences for rated idioms, or link the near misses",
    )
    return correlate(database, question)
