"""Does each computed measure follow its human counterpart? Decomposability has an analysis of its own."""

from functools import partial

from idiometry.warehouse.analysis.correlations import Question, correlate
from idiometry.warehouse.analysis.inputs import corpora, encoders, rating_sources
from idiometry.warehouse.analysis.results import Results
from idiometry.warehouse.database import Database

PREDICTABILITY = """
select model, method, source, norm_idiom as label, avg(log_prob) as x, any_value(value) as y
from intermediate.int_idiom_predictability join intermediate.int_role_values using (idiom)
where role = 'predictability'
group by all
"""
FREQUENCY = """
select corpus, source, norm_idiom as label, avg(frequency) as x, any_value(value) as y
from flexibility join intermediate.int_role_values using (idiom)
where role = 'familiarity'
group by all
"""


def predictability(database: Database) -> Results:
    question = Question(
        analysis="predictability_vs_cloze",
        inputs=(encoders, partial(rating_sources, role="predictability")),
        units=PREDICTABILITY,
        x="predictability",
        y="human predictability",
        units_have="both a sentence and a human predictability",
        more_units="add sentences for rated idioms",
    )
    return correlate(database, question)


def frequency(database: Database) -> Results:
    question = Question(
        analysis="frequency_vs_familiarity",
        inputs=(corpora, partial(rating_sources, role="familiarity")),
        units=FREQUENCY,
        x="frequency",
        y="familiarity",
        units_have="both a frequency and a rating of familiarity",
        more_units="add more of the rated idioms",
    )
    return correlate(database, question)
