"""The `raw` schema, and filling it from a run's Parquet files."""

import glob
from pathlib import Path

from idiometry.warehouse.database import Database, quote_name, quote_text
from idiometry.warehouse.layout import FORMAT_VERSION

# These take whatever further columns the user's files have.
OPEN_TABLES = ("pair_extras", "idiom_extras")


def create_raw_schema(database: Database) -> None:
    database.execute(Path(__file__).with_name("raw.sql").read_text(encoding="utf-8"))


def load_staged(database: Database, staged: Path) -> None:
    """Fill each raw table from `staged/<table>/*.parquet`. Without files it stays empty."""
    tables = database.execute("select table_name from duckdb_tables() where schema_name = 'raw'").fetchall()
    for (table,) in tables:
        if files := sorted((staged / table).glob("*.parquet")):
            rows = _parquet_rows(files)
            if table in OPEN_TABLES:
                _add_further_columns(database, table, rows)
            database.execute(f"insert into raw.{table} by name from {rows}")
    database.execute(
        "insert into raw.provenance values ('warehouse', 'tables', 'format_version', ?)", [FORMAT_VERSION]
    )


def _add_further_columns(database: Database, table: str, rows: str) -> None:
    known = database.table(f"raw.{table}").columns
    for name, column_type, *_ in database.execute(f"describe from {rows}").fetchall():
        if name not in known:
            # A column without a single value has no type of its own.
            stored_type = "varchar" if column_type == '"NULL"' else column_type
            database.execute(f"alter table raw.{table} add column {quote_name(name)} {stored_type}")


def _parquet_rows(files: list[Path]) -> str:
    # DuckDB would read brackets in a folder's name as a pattern, and `a=b` as a column.
    paths = ", ".join(quote_text(glob.escape(str(file.absolute()))) for file in files)
    return f"read_parquet([{paths}], union_by_name = true, hive_partitioning = false)"
