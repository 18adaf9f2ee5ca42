"""Are idioms that an encoder scores as more decomposable used in more varied constructions?"""

from idiometry.warehouse.analysis.correlations import Question, correlate
from idiometry.warehouse.analysis.inputs import LENGTHS, corpora, enough_uses, headline_scores
from idiometry.warehouse.analysis.results import Results
from idiometry.warehouse.database import Database

UNITS = """
select
    model, method, layer, similarity, aggregation, corpus, idiom_type,
    idiom as label, score as x, corrected_entropy_bits as y,
    span_tokens, sentence_tokens, length_difference, log_frequency
from idiom_decomposability join flexibility using (idiom) join staging.stg_idioms using (idiom)
where is_headline and meets_threshold
"""
# The paper has neither a threshold nor a correction for few uses.
SENTENCES = """
select *, pair_id as label, score as x, entropy_bits as y
from intermediate.int_sentence_scores join flexibility using (idiom) join staging.stg_idioms using (idiom)
where is_headline
"""


def analyse(database: Database) -> Results:
    question = Question(
        analysis="decomposability_vs_flexibility",
        inputs=(headline_scores, corpora),
        units=UNITS,
        sentences=SENTENCES,
        x="decomposability",
        y="flexibility",
        controls=(*LENGTHS, "log_frequency"),
        units_have=f"both a decomposability score and {enough_uses(database)}",
        more_units="use a larger corpus, or add glossed sentences for more idioms",
    )
    return correlate(database, question)
