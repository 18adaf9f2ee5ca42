"""Picks, among the tests of one question, the one that the study named in advance."""

from idiometry.warehouse.analysis.results import Row
from idiometry.warehouse.database import Database, fetch

# SQL conditions on a result joined with `settings`.
IS_HEADLINE_MODEL = "(model is null or (model = headline_model and method = headline_method))"
IS_HEADLINE_INPUT = """
(corpus is null or corpus = headline_corpus)
and (source is null or source = (
    select source from norm_sources order by 'decomposability' not in roles, source_order limit 1
))
"""


def headline_rows(database: Database, table: str, analysis: str) -> list[Row]:
    """The rows for the headline model, method and corpus and the first norms that rate decomposability."""
    query = f"select tests.* from {table} as tests, settings where analysis = $analysis"
    return fetch(
        database, f"{query} and {IS_HEADLINE_MODEL} and {IS_HEADLINE_INPUT}", analysis=analysis
    ).to_dicts()


def headline_test(database: Database, analysis: str, *, partial: bool = False) -> Row | None:
    tests = headline_rows(database, "correlations", analysis)
    return next(
        (test for test in tests if test["unit"] == "idiom" and bool(test["controls"]) == partial), None
    )
