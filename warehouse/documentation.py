"""The models' descriptions, as comments in the warehouse and as the dbt docs site."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from idiometry.warehouse.database import Database, quote_name, quote_text
from idiometry.warehouse.layout import DBT_PROJECT, WAREHOUSE_FILE

DOCS_FILE = "docs.html"
# dbt's page has a browser fetch these before, or without, filling them in.
_UNFILLED_LINKS = {
    'xlink:href="{{ getIcon': 'ng-attr-href="{{ getIcon',
    "${require('./assets/favicons/favicon.ico')}": "data:,",
}


def add_comments(database: Database) -> None:
    """dbt could do this for its models, one statement at a time, but not for the analyses' tables."""
    statements = []
    for path in sorted((DBT_PROJECT / "models_sql" / "marts").glob("*.yml")):
        content = yaml.load(path.read_text(encoding="utf-8"), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        sources = [table for source in content.get("sources", []) for table in source["tables"]]
        for entry in content.get("models", []) + sources:
            table = quote_name(entry["name"])
            described = {f"column {table}.{quote_name(each['name'])}": each for each in entry["columns"]}
            for name, each in {f"table {table}": entry, **described}.items():
                statements.append(f"comment on {name} is {quote_text(each['description'].strip())};")
    database.execute("\n".join(["begin;", *statements, "commit;"]))


def write_site(out: Path) -> Path:
    """One page that needs no server. dbt reads a copy, since it would lock and could change the warehouse."""
    from idiometry.warehouse.dbt_runner import run_dbt

    with TemporaryDirectory() as folder:
        run_dbt(Path(shutil.copy(out / WAREHOUSE_FILE, folder)), "docs", "generate", "--static")
        page = (Path(folder) / "target" / "static_index.html").read_text(encoding="utf-8")
    for broken, mended in _UNFILLED_LINKS.items():
        page = page.replace(broken, mended)
    (out / DOCS_FILE).write_text(page, encoding="utf-8")
    return out / DOCS_FILE
