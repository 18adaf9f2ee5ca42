"""Idiom lists: a table, or plain text with one idiom a line."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import polars as pl

from idiometry.errors import Fault, Faults, InputError, did_you_mean
from idiometry.extract.datasets.sheets import clean, read_text
from idiometry.extract.datasets.spelling import SLOTS, idiom_key, idiom_words
from idiometry.extract.datasets.tables import Row, Table, header_key, read_table
from idiometry.extract.datasets.user_columns import further_names, with_user_columns
from idiometry.extract.languages import Language

IDIOM_TYPES = ("VP", "PP", "NP", "ADJP", "ADVP", "S", "OTHER")
SCHEMA = pl.Schema(
    {"idiom": pl.String, "type": pl.String, "pattern": pl.String, "file": pl.String, "line": pl.Int32}
)


def read_idioms(paths: Sequence[Path], language: Language, *, encoding: str = "utf-8") -> pl.DataFrame:
    """One row per idiom, in its first spelling: the columns of SCHEMA, then the user's own."""
    faults, tables = Faults(), []
    firsts: dict[str, tuple[str, str, int]] = {}
    details: dict[str, dict[str, str]] = {}
    for path in paths:
        with faults.gathering(path):
            tables.append(table := _read_list(path, encoding, faults))
            if not table.rows:
                faults.add("lists no idioms", path)
            for row in table:
                with faults.gathering(path, row.line):
                    given = _details(row, language)
                    key = idiom_key(row["idiom"], language)
                    idiom, file, line = firsts.setdefault(key, (row["idiom"], str(path), row.line))
                    for column, cell in given.items():
                        if (earlier := details.setdefault(key, {}).setdefault(column, cell)) != cell:
                            cause = (
                                f"repeats {idiom!r} of {file}:{line} with {column} {cell!r}, not {earlier!r}"
                            )
                            faults.add(cause, path, row.line)
    faults.raise_if_any()
    cells = [details.get(key, {}) for key in firsts]
    rows = [
        (idiom, given.get("type"), given.get("pattern"), file, line)
        for (idiom, file, line), given in zip(firsts.values(), cells, strict=True)
    ]
    return with_user_columns(pl.DataFrame(rows, schema=SCHEMA, orient="row"), further_names(tables), cells)


def merge_spellings(spellings: Iterable[str], language: Language) -> dict[str, str]:
    """Each spelling, mapped to the first one of the same idiom."""
    firsts: dict[str, str] = {}
    return {spelling: firsts.setdefault(idiom_key(spelling, language), spelling) for spelling in spellings}


def _read_list(path: Path, encoding: str, faults: Faults) -> Table:
    if path.suffix.lower() == ".txt":
        lines = read_text(path, encoding).split("\n")
        # Spreadsheets also save tables as .txt, with tabs and a header.
        if not any(header_key(cell) == "idiom" for line in lines for cell in line.split("\t")):
            rows = (
                Row(number, {"idiom": clean(line)}) for number, line in enumerate(lines, 1) if clean(line)
            )
            return Table(path, 0, ("idiom",), (), tuple(rows))
    return read_table(
        path, required=("idiom",), optional=("type", "pattern"), encoding=encoding, faults=faults
    )


def _details(row: Row, language: Language) -> dict[str, str]:
    """The filled cells beside the idiom, by header key."""
    if not any(char.isalnum() for word in set(idiom_words(row["idiom"], language)) - SLOTS for char in word):
        raise InputError(
            Fault(f"the idiom {row['idiom']!r} has no fixed word" if row["idiom"] else "has no idiom")
        )
    cells = row.cells | {"idiom": "", "type": row["type"].upper()}
    if cells["type"] not in ("", *IDIOM_TYPES):
        raise InputError(Fault(f"unknown type {row['type']!r}{did_you_mean(cells['type'], IDIOM_TYPES)}"))
    return {header_key(name): cell for name, cell in cells.items() if cell}
