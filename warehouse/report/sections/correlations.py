"""The main correlations, for every model, corpus and source."""

from idiometry.warehouse.analysis.results import Row
from idiometry.warehouse.database import Database, fetch
from idiometry.warehouse.report import wording
from idiometry.warehouse.report.exhibits import tests_table
from idiometry.warehouse.report.sections.findings import QUESTIONS


def context(database: Database) -> Row | None:
    tests = fetch(database, "from correlations where analysis not like 'search%' order by rowid")
    tables = [
        tests_table(
            f"tests-{analysis.replace('_', '-')}",
            wording.analysis_title(analysis),
            "",
            tests.filter(analysis=analysis).to_dicts(),
            **{"Tested on": wording.subject, "Way": wording.way},
        )
        for analysis in (*QUESTIONS, "ratings_beyond_usage", "decomposability_vs_length")
    ]
    shown = [table for table in tables if len(table.rows)]
    return {"exhibits": shown} if shown else None
