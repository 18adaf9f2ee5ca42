"""The answers to the study's questions, in words."""

from idiometry.warehouse.analysis.results import Row
from idiometry.warehouse.database import Database, fetch
from idiometry.warehouse.report.headline import IS_HEADLINE_INPUT, headline_rows, headline_test
from idiometry.warehouse.report.verdicts import is_clear, search_verdict, verdict

QUESTIONS = {
    "decomposability_vs_flexibility": "Is the decomposability score related to syntactic flexibility?",
    "decomposability_vs_ratings": "Is the decomposability score related to human ratings of decomposability?",
    "ratings_vs_flexibility": "Are human ratings of decomposability related to syntactic flexibility?",
    "decomposability_beyond_usage": "Does the score explain flexibility beyond frequency and predictability?",
}
SEARCH_OF = {
    "decomposability_vs_flexibility": "search_flexibility",
    "decomposability_vs_ratings": "search_ratings",
}
SEARCHES = f"""
select searches.* from searches, settings
where analysis = $name and unit = 'idiom' and variant is null and method = headline_method
    and {IS_HEADLINE_INPUT}
order by controls nulls first
"""


def context(database: Database) -> Row:
    sizes = fetch(
        database, "select (select count(*) from idioms) as idioms, count(*) as sentences from pairs"
    )
    findings = [_finding(database, analysis) for analysis in QUESTIONS]
    # The last question adds nothing where the first could not be tested.
    return sizes.row(0, named=True) | {"findings": findings if findings[-1]["verdict"] else findings[:-1]}


def _finding(database: Database, analysis: str) -> Row:
    plain = headline_test(database, analysis)
    partial = headline_test(database, analysis, partial=True)
    query = "from correlations where analysis = $name and controls is null and unit = 'idiom'"
    others = [test for test in fetch(database, query, name=analysis).to_dicts() if test != plain]
    searches = fetch(database, SEARCHES, name=SEARCH_OF.get(analysis, "")).to_dicts()
    return {
        "question": QUESTIONS[analysis],
        "verdict": (plain or partial) and verdict(plain, partial),
        "plain": plain,
        "partial": partial,
        "skipped": [
            each
            for each in headline_rows(database, "skipped_analyses", analysis)
            if each["unit"] != "sentence"
        ],
        "others": len(others),
        "clear_others": sum(map(is_clear, others)),
        "search": searches[0] if searches else None,
        "search_verdict": searches and search_verdict(*searches),
    }
