"""Does decomposability explain flexibility beyond frequency and predictability?"""

from functools import partial

from idiometry.warehouse.analysis.correlations import Question, correlate
from idiometry.warehouse.analysis.inputs import LENGTHS, corpora, enough_uses, headline_scores, rating_sources
from idiometry.warehouse.analysis.results import Results
from idiometry.warehouse.database import Database

SCORES = """
with idioms as (
    select model, method, idiom, log_prob as predictability from intermediate.int_idiom_predictability
)
select *, idiom as label, score as x, corrected_entropy_bits as y
from idiom_decomposability join flexibility using (idiom) join idioms using (model, method, idiom)
where is_headline and meets_threshold
"""
RATINGS = """
select
    source, corpus, norm_idiom as label, avg(corrected_entropy_bits) as y,
    avg(log_frequency) as log_frequency,
    any_value(value) filter (where role = 'decomposability') as x,
    any_value(value) filter (where role = 'predictability') as predictability
from intermediate.int_role_values join flexibility using (idiom)
where meets_threshold
group by all
"""
USAGE = ("log_frequency", "predictability")


def scores(database: Database) -> Results:
    question = Question(
        analysis="decomposability_beyond_usage",
        inputs=(headline_scores, corpora),
        units=SCORES,
        x="decomposability",
        y="flexibility",
        controls=(*USAGE, *LENGTHS),
        only_partial=True,
        units_have=f"both a decomposability score and {enough_uses(database)}",
        more_units="use a larger corpus, or add glossed sentences for more idioms",
    )
    return correlate(database, question)


def ratings(database: Database) -> Results:
    question = Question(
        analysis="ratings_beyond_usage",
        inputs=(partial(rating_sources, role="decomposability"), corpora),
        units=RATINGS,
        x="rating",
        y="flexibility",
        controls=USAGE,
        only_partial=True,
        units_have=f"ratings of decomposability and predictability, and {enough_uses(database)}",
        more_units="use a larger corpus, or add more of the rated idioms",
    )
    return correlate(database, question)
