"""What a study offers to analyse: its scores, corpora and ratings, or the reason that it has none."""

from collections.abc import Callable
from itertools import product

from idiometry.warehouse.analysis.results import CannotRunError, Results, Row
from idiometry.warehouse.database import Database, fetch

# Paraphrase length enters as its difference from the sentence's. That is what the score follows,
# and the ranks of two nearly equal lengths would not capture it.
LENGTHS = ("span_tokens", "sentence_tokens", "length_difference")

CONFIGURATION = ("model", "layer", "similarity", "aggregation")

Input = Callable[[Database], list[Row]]


def subjects(database: Database, results: Results, *inputs: Input) -> list[Row]:
    """Every combination of the inputs. If some are absent there is none, and `results` records why."""
    present, absent = [], []
    for options in inputs:
        try:
            present.append(options(database))
        except CannotRunError as error:
            absent.append(error)
    with results.attempt():
        if absent:
            raise CannotRunError(
                ", and ".join(error.reason for error in absent),
                ", and ".join(error.needs for error in absent),
            )
        return [{key: value for part in parts for key, value in part.items()} for parts in product(*present)]
    return []


def headline_scores(database: Database) -> list[Row]:
    """Each model and method, with its headline layer, similarity and aggregation."""
    scores = fetch(
        database,
        """
        select distinct model, method, layer, similarity, aggregation
        from token_counts join intermediate.int_headline_layers using (model)
        order by all
        """,
    )
    if not scores.is_empty():
        return scores.to_dicts()
    if fetch(database, "select count(paraphrase) from pairs").item() == 0:
        raise CannotRunError(
            "no sentence has a gloss", "[pairs] with a gloss or paraphrase column, scored by [encoders]"
        )
    raise CannotRunError("the study has no encoder", "a model under [encoders]")


def methods(database: Database) -> list[Row]:
    return [{"method": method} for method in sorted({each["method"] for each in headline_scores(database)})]


def encoders(database: Database) -> list[Row]:
    found = fetch(database, "select distinct model, method from predictability order by all")
    if found.is_empty():
        raise CannotRunError("no encoder has read a sentence", "[pairs], and a model under [encoders]")
    return found.to_dicts()


def corpora(database: Database) -> list[Row]:
    found = fetch(database, "select corpus from corpora order by corpus")
    if found.is_empty():
        raise CannotRunError("the study has no corpus", "a corpus under [[corpora]]")
    return found.to_dicts()


def searched_corpora(database: Database) -> list[Row]:
    found = fetch(database, "select corpus from corpora where is_searched order by corpus")
    if found.is_empty():
        raise CannotRunError("the study has no corpus to search", "a corpus of text under [[corpora]]")
    return found.to_dicts()


def rated_measures(database: Database) -> list[Row]:
    found = fetch(database, "select distinct source, measure as response from norms order by all")
    if found.is_empty():
        raise CannotRunError("no idiom has human ratings", "[[norms]] that rate the study's idioms")
    return found.to_dicts()


def rating_sources(database: Database, role: str = "decomposability") -> list[Row]:
    found = fetch(
        database, "select source from norm_sources where $role in roles order by source_order", role=role
    )
    if found.is_empty():
        raise CannotRunError(
            f"the study has no human ratings of {role}", f"[[norms]] with a column in the role of {role}"
        )
    return found.to_dicts()


def settings(database: Database) -> Row:
    return fetch(database, "from settings").row(0, named=True)


def enough_uses(database: Database) -> str:
    """The frequency threshold, in words."""
    return f"{settings(database)['min_frequency']} or more uses in the corpus"
