"""Does the score follow how much longer the paraphrase is than the sentence? It should not."""

from idiometry.warehouse.analysis.correlations import Question, correlate
from idiometry.warehouse.analysis.inputs import headline_scores
from idiometry.warehouse.analysis.results import Results
from idiometry.warehouse.database import Database

UNITS = """
select model, method, layer, similarity, aggregation, idiom as label, score as x, length_difference as y
from idiom_decomposability
where is_headline
"""


def analyse(database: Database) -> Results:
    question = Question(
        analysis="decomposability_vs_length",
        inputs=(headline_scores,),
        units=UNITS,
        x="decomposability",
        y="difference in length between paraphrase and sentence",
        units_have="a decomposability score",
        more_units="add glossed sentences for more idioms",
    )
    return correlate(database, question)
