"""A methods paragraph, written from what the run recorded."""

from pathlib import Path

from jinja2 import Environment

from idiometry.warehouse.analysis.inputs import settings
from idiometry.warehouse.analysis.results import Row
from idiometry.warehouse.database import Database, fetch
from idiometry.warehouse.report.wording import FILTERS

ROWS = {
    "size": "select (select count(*) from idioms) as idioms, count(*) as pairs from pairs",
    "corpora": "from corpora order by corpus",
    "sources": "from norm_sources order by source_order",
    "runs": "select model, count(*) as read from checkpoints where is_analysed group by all order by all",
    "learners": "from provenance where category in ('predictions', 'figurative') order by all",
    "correlations": "from correlations limit 1",
}


def context(database: Database) -> Row:
    return {"paragraph": paragraph(database)}


def paragraph(database: Database) -> str:
    """Plain text."""
    facts = {(name, key): value for _, name, key, value in fetch(database, "from provenance").rows()}
    jinja = Environment()
    jinja.filters.update(FILTERS)
    template = jinja.from_string(Path(__file__).with_suffix(".txt").read_text(encoding="utf-8"))
    rows = {name: fetch(database, query).to_dicts() for name, query in ROWS.items()}
    return " ".join(template.render(settings(database) | rows, facts=facts).split())
