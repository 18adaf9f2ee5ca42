"""The user's further columns (item, condition), carried along beside ours."""

import re
from collections.abc import Iterable, Mapping, Sequence

import polars as pl

from idiometry.extract.datasets.numbers import MISSING, read_numbers
from idiometry.extract.datasets.tables import Table, header_key

# A leading zero, or more digits than a double holds, marks an identifier.
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,14})(?:[.,]\d+)?(?:[eE][+-]\d+)?")


def further_names(tables: Iterable[Table]) -> dict[str, str]:
    """Each further column by its header key, under the name that it was first given."""
    names: dict[str, str] = {}
    for table in tables:
        for name in table.further:
            names.setdefault(header_key(name), name)
    return names


def with_user_columns(
    ours: pl.DataFrame, names: Mapping[str, str], rows: Sequence[Mapping[str, str]]
) -> pl.DataFrame:
    """`ours` with a column for each of `names`. Both `names` and `rows` are keyed by header key."""
    reserved = set(map(header_key, ours.columns))
    columns = []
    for key, name in names.items():
        if key in reserved:
            while header_key(name) in reserved or header_key(name) in names:
                name = f"user_{name}"
        columns.append(_typed([row.get(key, "") for row in rows]).alias(name))
    return ours.hstack(columns)


def _typed(cells: Sequence[str]) -> pl.Series:
    written = {cell for cell in cells if cell.lower() not in MISSING}
    if written and all(map(_PLAIN_NUMBER.fullmatch, written)):
        values = [value if isinstance(value, float) else None for value in read_numbers(cells)]
        # Items 1.1 and 1.10 would become one, and an ambiguous 1,234 would be lost.
        if len(numbers := {value for value in values if value is not None}) == len(written):
            whole = all(number.is_integer() and abs(number) < 2**53 for number in numbers)
            return pl.Series(values, dtype=pl.Float64).cast(pl.Int64 if whole else pl.Float64)
    return pl.Series([cell or None for cell in cells], dtype=pl.String)
