"""Construction counts that were made elsewhere, and a user's corrections of the hits made here."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from idiometry.errors import Fault, Faults, InputError, did_you_mean
from idiometry.extract.corpus.constructions import CONSTRUCTIONS
from idiometry.extract.datasets.spelling import idiom_key
from idiometry.extract.datasets.tables import header_key, read_table
from idiometry.extract.languages import Language

REJECT = "reject"
_OTHER_NAMES = {
    "baseform": "base",
    "identity": "base",
    "nominalisation": "nominalization",
    "passivization": "passive",
    "passivisation": "passive",
    "rejected": REJECT,
}


def read_counts(paths: Sequence[Path], language: Language, *, encoding: str = "utf-8") -> pl.DataFrame:
    """`idiom`, `construction` and `count`, which is NULL where the cell is empty."""
    faults = Faults()
    rows: dict[tuple[str, str], tuple[str, str, int | None, str, int]] = {}
    for path in paths:
        with faults.gathering(path):
            required = ("idiom", "construction", "count")
            table = read_table(path, required=required, encoding=encoding, faults=faults)
            if not table.rows:
                faults.add("has no counts under its header", path, table.header_line)
            for row, number in zip(table, table.numbers("count", faults, whole=True), strict=True):
                with faults.gathering(path, row.line):
                    construction = _construction(row["construction"], CONSTRUCTIONS)
                    if not row["idiom"]:
                        raise InputError(Fault("has no idiom"))
                    if not 0 <= (number or 0) < 2**53:
                        raise InputError(Fault(f"{row['count']} cannot be a count"))
                    count = None if number is None else int(number)
                    entry = (row["idiom"], construction, count, str(path), row.line)
                    *_, earlier, file, line = rows.setdefault(
                        (idiom_key(row["idiom"], language), construction), entry
                    )
                    if earlier != count:
                        raise InputError(Fault(f"{file}:{line} gives this construction another count"))
    faults.raise_if_any()
    schema = {"idiom": pl.String, "construction": pl.String, "count": pl.Int64}
    return pl.DataFrame(list(rows.values()), schema | {"file": pl.String, "line": pl.Int32}, orient="row")


def read_corrections(paths: Sequence[Path], *, encoding: str = "utf-8") -> pl.DataFrame:
    """`occurrence_id` and `construction`, which may be REJECT. An empty construction says nothing."""
    faults = Faults()
    labels: dict[str, str] = {}
    for path in paths:
        with faults.gathering(path):
            required = ("occurrence_id", "construction")
            for row in read_table(path, required=required, encoding=encoding, faults=faults):
                with faults.gathering(path, row.line):
                    if not row["construction"]:
                        continue
                    if not row["occurrence_id"]:
                        raise InputError(Fault("has no occurrence_id"))
                    label = _construction(row["construction"], (*CONSTRUCTIONS, REJECT))
                    if (earlier := labels.setdefault(row["occurrence_id"].lower(), label)) != label:
                        raise InputError(Fault(f"an earlier row gives this use as {earlier}; keep one"))
    faults.raise_if_any()
    schema = {"occurrence_id": pl.String, "construction": pl.String}
    return pl.DataFrame(list(labels.items()), schema, orient="row")


def _construction(cell: str, allowed: Sequence[str]) -> str:
    names = _OTHER_NAMES | {header_key(name): name for name in allowed}
    if (name := names.get(header_key(cell), "")) not in allowed:
        raise InputError(Fault(f"unknown construction {cell!r}{did_you_mean(cell.lower(), allowed)}"))
    return name
