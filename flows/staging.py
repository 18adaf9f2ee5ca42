"""The rows of one run, as a folder of Parquet files for each table of warehouse/raw.sql."""

import uuid
from collections.abc import Mapping
from pathlib import Path

import polars as pl


def stage(staged: Path, table: str, rows: pl.DataFrame | pl.LazyFrame) -> None:
    (staged / table).mkdir(parents=True, exist_ok=True)
    with (staged / table / f"{uuid.uuid4().hex}.parquet").open("wb") as file:
        rows.lazy().sink_parquet(file, compression="lz4")


def staged_rows(staged: Path, table: str) -> pl.DataFrame:
    files = sorted((staged / table).glob("*.parquet"))
    return pl.read_parquet(files, glob=False, hive_partitioning=False) if files else pl.DataFrame()


def stage_provenance(staged: Path, category: str, entries: Mapping[str, Mapping[str, object]]) -> None:
    """`entries` gives the properties of each named thing."""
    rows = [
        (category, name, key, str(value))
        for name, properties in entries.items()
        for key, value in properties.items()
    ]
    schema = dict.fromkeys(("category", "name", "property", "value"), pl.String)
    stage(staged, "provenance", pl.DataFrame(rows, schema=schema, orient="row"))


def stage_gap(staged: Path, what: str, reason: str) -> None:
    """Record something that the run could not get, and that the next run will try again."""
    stage(staged, "gaps", pl.DataFrame({"what": [what], "reason": [reason]}))
