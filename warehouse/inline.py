"""Runs a model's own SQL on a few rows in memory, for commands that cannot wait for dbt to start."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import polars as pl
from jinja2 import Environment, StrictUndefined, Template

from idiometry.warehouse.database import connect, fetch, insert
from idiometry.warehouse.layout import DBT_PROJECT
from idiometry.warehouse.raw import create_raw_schema

MODELS = DBT_PROJECT / "models_sql"
LAYERS = ("staging", "intermediate", "marts")

_jinja = Environment(undefined=StrictUndefined)


def evaluate(model: str, raw: Mapping[str, pl.DataFrame]) -> pl.DataFrame:
    return evaluate_each([model], raw)[0]


def evaluate_each(models: Sequence[str], raw: Mapping[str, pl.DataFrame]) -> list[pl.DataFrame]:
    """The rows of each model, given those of some tables of raw.sql. The other tables are empty.

    No data test is run, and models that read an analysis's table cannot be evaluated.
    """
    with connect() as database:
        create_raw_schema(database)
        for table, rows in raw.items():
            insert(database, f"raw.{table}", rows)

        @cache
        def ref(name: str) -> str:
            sql = _template(name).render(_macros(), ref=ref, source=lambda *parts: ".".join(parts))
            database.execute(f"create table {name} as {sql}")
            return name

        return [fetch(database, f"from {ref(model)}") for model in models]


@cache
def _template(model: str) -> Template:
    for layer in LAYERS:
        if (path := MODELS / layer / f"{model}.sql").is_file():
            return _jinja.from_string(path.read_text(encoding="utf-8"))
    raise ValueError(f"there is no model named {model!r}")


@cache
def _macros() -> dict[str, Any]:
    files = sorted((MODELS / "macros").glob("*.sql"))
    module = _jinja.from_string("\n".join(file.read_text(encoding="utf-8") for file in files)).module
    return {name: macro for name, macro in vars(module).items() if not name.startswith("_")}
