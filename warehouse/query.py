"""Read-only SQL on a study's warehouse."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
import polars as pl

from idiometry.errors import Fault, InputError
from idiometry.warehouse.database import Database, connect, fetch, quote_text
from idiometry.warehouse.layout import FORMAT_VERSION, WAREHOUSE_FILE


@contextmanager
def opened(study_folder: Path) -> Iterator[Database]:
    """The warehouse of the study's latest run, read-only."""
    warehouse = study_folder / "out" / WAREHOUSE_FILE
    if not warehouse.is_file():
        raise InputError(Fault("there is no warehouse yet; `idiometry run` builds it", warehouse))
    with connect() as database:
        _attach(database, warehouse)
        yield database


def query(study_folder: Path, sql: str) -> pl.DataFrame:
    """The rows of `sql`. No connection stays open."""
    with opened(study_folder) as database:
        try:
            if not database.extract_statements(sql):
                raise InputError(Fault("the query is empty"))
            return fetch(database, sql)
        except (duckdb.Error, pl.exceptions.ComputeError) as error:
            raise InputError(Fault(f"the query failed: {error}")) from None


def _attach(database: Database, warehouse: Path) -> None:
    # Connecting to the path would share a notebook's open connection, and with it the data of an older run.
    try:
        database.execute(f"attach {quote_text(str(warehouse.absolute()))} as warehouse (read_only)")
        database.execute("use warehouse")
        (version,) = fetch(
            database,
            """
            select max(value::integer) from provenance
            where category = 'warehouse' and property = 'format_version'
            """,
        ).row(0)
    except duckdb.Error as error:
        advice = "close any program that has it open for writing, or rebuild it with `idiometry run`"
        raise InputError(Fault(f"cannot read the warehouse; {advice}. {error}", warehouse)) from None
    if version is not None and version > FORMAT_VERSION:
        cause = f"the warehouse has format {version}, and this version reads up to {FORMAT_VERSION}"
        raise InputError(Fault(f"{cause}; upgrade idiometry", warehouse))
