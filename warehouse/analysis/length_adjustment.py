"""What would each sentence score if its span, itself and its paraphrase were of average length?"""

import numpy as np
import polars as pl

from idiometry.warehouse.analysis.inputs import LENGTHS, headline_scores, subjects
from idiometry.warehouse.analysis.resampling import Floats
from idiometry.warehouse.analysis.results import Results, require_idioms
from idiometry.warehouse.database import Database, fetch

SENTENCES = "from intermediate.int_sentence_scores where is_headline order by all"


def analyse(database: Database) -> Results:
    results = Results("length_adjustment")
    all_sentences = fetch(database, SENTENCES).drop_nulls(LENGTHS)
    for subject in subjects(database, results, headline_scores):
        sentences = all_sentences.filter(**subject)
        with results.attempt(subject):
            require_idioms(
                sentences["idiom"].n_unique(),
                having="a decomposability score",
                needs="add glossed sentences for more idioms",
            )
            lengths = sentences.select(LENGTHS).cast(pl.Float64).to_numpy()
            adjusted = pl.Series(at_average_length(sentences["score"].to_numpy(), lengths))
            rows = sentences.select("pair_id", "idiom", "model", "method", "score", adjusted_score=adjusted)
            results.add("length_adjusted_scores", *rows.to_dicts())
    return results


def at_average_length(scores: Floats, lengths: Floats) -> Floats:
    """The scores less their least-squares fit on the centred (sentences, lengths). Their mean stays."""
    centred = lengths - lengths.mean(axis=0)
    slopes, *_ = np.linalg.lstsq(centred, scores - scores.mean())
    adjusted: Floats = scores - centred @ slopes
    return adjusted
