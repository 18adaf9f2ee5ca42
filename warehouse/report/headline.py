"""Picks, among the tests of one question, the one that the study named in advance."""

from idiometry.warehouse.analysis.results import Row
from idiometry.warehouse.database import Database, fetch


def headline_rows(database: Database, table: str, analysis: str) -> list[Row]:
    """The rows for the headline model, method and corpus and the first norms that rate decomposability."""
    return fetch(
        database,
        f"""
        select tests.* from {table} as tests, settings
        where analysis = $analysis
            and (model is null or (model = headline_model and method = headline_method))
            and (corpus is null or corpus = headline_corpus)
            and (source is null or source = (
                select arg_min(source, source_order) from norm_sources where 'decomposability' in roles
            ))
        """,
        analysis=analysis,
    ).to_dicts()


def headline_test(database: Database, analysis: str, *, partial: bool = False) -> Row | None:
    tests = headline_rows(database, "correlations", analysis)
    return next((test for test in tests if bool(test["controls"]) == partial), None)
