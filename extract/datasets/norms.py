"""Human ratings, as one row per idiom and measure."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Literal

import polars as pl

from idiometry.errors import Faults, did_you_mean
from idiometry.extract.datasets.bulkes_tanner import read_bulkes_tanner
from idiometry.extract.datasets.numbers import MISSING, decimal_marks
from idiometry.extract.datasets.spelling import plain_spelling
from idiometry.extract.datasets.tables import Table, header_key, read_table
from idiometry.extract.languages import Language

ROLES = (
    "decomposability",
    "familiarity",
    "meaningfulness",
    "literal_plausibility",
    "predictability",
    "flexibility",
)
SCHEMA = pl.Schema({"norm_idiom": pl.String, "measure": pl.String, "role": pl.String, "value": pl.Float64})

Ratings = dict[tuple[str, str], float]


def read_norms(
    paths: Sequence[Path],
    language: Language,
    *,
    format: Literal["table", "bulkes-tanner"] = "table",
    roles: Mapping[str, str] = MappingProxyType({}),
    encoding: str = "utf-8",
) -> pl.DataFrame:
    """The columns of SCHEMA, without missing values. `roles` maps a role to the column that plays it."""
    faults = Faults()
    if format == "bulkes-tanner":
        ratings = read_bulkes_tanner(paths, language, encoding)
    else:
        ratings = _read_tables(paths, roles, encoding, faults)
    measures = list(dict.fromkeys(measure for _, measure in ratings))
    with faults.gathering(paths[0] if paths else None):
        role_of = _assign_roles(measures, roles)
    faults.raise_if_any()
    rows = [(idiom, measure, role_of.get(measure), value) for (idiom, measure), value in ratings.items()]
    return pl.DataFrame(rows, schema=SCHEMA, orient="row")


def _read_tables(paths: Sequence[Path], roles: Mapping[str, str], encoding: str, faults: Faults) -> Ratings:
    ratings: Ratings = {}
    places: dict[tuple[str, str], str] = {}
    idioms: dict[str, str] = {}
    measures: dict[str, str] = {}
    for path in paths:
        with faults.gathering(path):
            table = read_table(path, required=("idiom",), optional=ROLES, encoding=encoding, faults=faults)
            for column in _measure_columns(table, roles, faults):
                measure = measures.setdefault(header_key(column), column)
                for row, value in zip(table, table.numbers(column, faults), strict=True):
                    if value is None:
                        continue
                    if not row["idiom"]:
                        faults.add("has ratings but no idiom", path, row.line)
                        continue
                    # Placeholders are not merged: raters may have seen both "one's" and "someone's".
                    key = idioms.setdefault(plain_spelling(row["idiom"]), row["idiom"]), measure
                    place = places.setdefault(key, f"{path}:{row.line}")
                    if ratings.setdefault(key, value) != value:
                        cause = f"{key[0]!r} has other ratings at {place}; give one row per idiom"
                        faults.add(cause, path, row.line)
    return ratings


def _measure_columns(table: Table, roles: Mapping[str, str], faults: Faults) -> list[str]:
    """Columns of notes or categories are passed over, unless they are to play a role."""
    with_role = set(map(header_key, (*ROLES, *roles.values())))

    def is_mostly_numbers(column: str) -> bool:
        cells = [row[column] for row in table if row[column].lower() not in MISSING]
        return 2 * sum(bool(decimal_marks(cell)) for cell in cells) >= len(cells) > 0

    columns = [
        name
        for name in table.columns
        if name != "idiom" and (header_key(name) in with_role or is_mostly_numbers(name))
    ]
    if not columns or not table.rows:
        faults.add(
            "has no ratings: it needs a column of numbers beside 'idiom'", table.file, table.header_line
        )
    return columns


def _assign_roles(measures: Sequence[str], roles: Mapping[str, str]) -> dict[str, str]:
    """The role of each measure that has one. A role given in the study outranks a column of that name."""
    faults = Faults()
    by_key = {header_key(measure): measure for measure in measures}
    given: dict[str, str] = {}
    for role, column in roles.items():
        measure = by_key.get(header_key(column))
        if role not in ROLES:
            faults.add(f"`roles` has the unknown role {role!r}{did_you_mean(role, ROLES)}")
        elif measure is None:
            hint = did_you_mean(column, measures) if measures else ""
            faults.add(f"has no ratings in a column {column!r}, which `roles` names for {role}{hint}")
        elif given.setdefault(measure, role) != role:
            faults.add(f"`roles` names the column {column!r} for both {given[measure]} and {role}")
    faults.raise_if_any()
    return {measure: measure for measure in measures if measure in ROLES and measure not in roles} | given
