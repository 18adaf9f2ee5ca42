"""The answers to the study's questions, in words."""

from idiometry.warehouse.analysis.results import Row
from idiometry.warehouse.database import Database, fetch
from idiometry.warehouse.report.headline import headline_rows, headline_test
from idiometry.warehouse.report.verdicts import is_clear, verdict

QUESTIONS = {
    "decomposability_vs_flexibility": "Is the decomposability score related to syntactic flexibility?",
    "decomposability_vs_ratings": "Is the decomposability score related to human ratings of decomposability?",
    "ratings_vs_flexibility": "Are human ratings of decomposability related to syntactic flexibility?",
}


def context(database: Database) -> Row:
    sizes = fetch(
        database, "select (select count(*) from idioms) as idioms, count(*) as sentences from pairs"
    )
    return sizes.row(0, named=True) | {"findings": [_finding(database, analysis) for analysis in QUESTIONS]}


def _finding(database: Database, analysis: str) -> Row:
    plain = headline_test(database, analysis)
    partial = headline_test(database, analysis, partial=True)
    tests = fetch(database, "from correlations where analysis = $name and controls is null", name=analysis)
    others = [test for test in tests.to_dicts() if test != plain]
    return {
        "question": QUESTIONS[analysis],
        "verdict": plain and verdict(plain, partial),
        "plain": plain,
        "partial": partial,
        "skipped": headline_rows(database, "skipped_analyses", analysis),
        "others": len(others),
        "clear_others": sum(map(is_clear, others)),
    }
