"""Opening DuckDB, and moving rows in and out of it."""

from pathlib import Path

import duckdb
import polars as pl
from duckdb import DuckDBPyConnection as Database

__all__ = ["CONFIG", "Database", "connect", "fetch", "insert", "quote_name", "quote_text"]

# Left alone, DuckDB downloads an extension when a query mentions one of its functions.
CONFIG = {"autoinstall_known_extensions": False}


def connect(path: Path | None = None) -> Database:
    """A connection to a file or, without one, to an empty database in memory. Use it in a `with`."""
    return duckdb.connect(path or ":memory:", config={**CONFIG})


def fetch(database: Database, sql: str, **parameters: object) -> pl.DataFrame:
    """A query's rows. `$name` in the SQL stands for the parameter of that name."""
    rows = database.sql(sql, params=parameters or None)
    # A statement such as SET or COPY gives no relation.
    if rows is None:
        return pl.DataFrame()
    # `rows.pl()` imports PyArrow, which takes longer than most queries. Projecting makes the names unique.
    return pl.DataFrame(rows.project("*"))


def insert(database: Database, table: str, rows: pl.DataFrame) -> None:
    """Add rows by column name. Columns that the frame lacks are NULL."""
    if not rows.is_empty():
        database.register("new_rows", rows.to_arrow())
        database.execute(f"insert into {table} by name from new_rows")
        database.unregister("new_rows")


def quote_name(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def quote_text(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
