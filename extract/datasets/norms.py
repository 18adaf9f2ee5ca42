"""Human ratings, as one row per idiom and measure."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Literal

import polars as pl

from idiometry.errors import Fault, Faults, InputError, did_you_mean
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
SCHEMA = pl.Schema(
    {
        "norm_idiom": pl.String,
        "measure": pl.String,
        "role": pl.String,
        "value": pl.Float64,
        "participant": pl.String,
    }
)
_PARTICIPANT = ("participant", "participantid", "subject", "subjectid", "rater")
# A spreadsheet's last rows or columns are often these, and no idiom or participant.
_SUMMARIES = {"total", "totals", "sum", "mean", "average", "median", "sd", "stdev", "min", "max"}

Ratings = dict[tuple[str, str, str | None], float]
"""By idiom, measure and participant."""


def read_norms(
    paths: Sequence[Path],
    language: Language,
    *,
    format: Literal["table", "bulkes-tanner"] = "table",
    roles: Mapping[str, str] = MappingProxyType({}),
    measure: str | None = None,
    encoding: str = "utf-8",
) -> pl.DataFrame:
    """The columns of SCHEMA, without missing values. `roles` maps a role to the column that plays it."""
    faults = Faults()
    if format == "bulkes-tanner":
        ratings: Ratings = {
            (*key, None): each for key, each in read_bulkes_tanner(paths, language, encoding).items()
        }
    else:
        ratings = _read_tables(paths, roles, measure, encoding, faults)
    measures = list(dict.fromkeys(name for _, name, _ in ratings))
    with faults.gathering(paths[0] if paths else None):
        role_of = _assign_roles(measures, roles)
    faults.raise_if_any()
    rows = [
        (idiom, name, role_of.get(name), value, person) for (idiom, name, person), value in ratings.items()
    ]
    return pl.DataFrame(rows, schema=SCHEMA, orient="row")


def _read_tables(
    paths: Sequence[Path], roles: Mapping[str, str], measure: str | None, encoding: str, faults: Faults
) -> Ratings:
    ratings: Ratings = {}
    places: dict[tuple[str, str, str | None], str] = {}
    idioms: dict[str, str] = {}
    measures: dict[str, str] = {}
    for path in paths:
        with faults.gathering(path):
            for line, participant, idiom, column, value in _cells(path, roles, measure, encoding, faults):
                if not idiom or participant == "":
                    faults.add(f"has ratings but no {'participant' if idiom else 'idiom'}", path, line)
                    continue
                # Placeholders are not merged: raters may have seen both "one's" and "someone's".
                spelling = idioms.setdefault(plain_spelling(idiom), idiom)
                key = spelling, measures.setdefault(header_key(column), column), participant
                place = places.setdefault(key, f"{path}:{line}")
                if ratings.setdefault(key, value) != value:
                    advice = (
                        "give one row per idiom, or a `participant` column"
                        if participant is None
                        else "keep one"
                    )
                    faults.add(f"{spelling!r} has other ratings at {place}; {advice}", path, line)
    return ratings


def _cells(
    path: Path, roles: Mapping[str, str], measure: str | None, encoding: str, faults: Faults
) -> Iterator[tuple[int, str | None, str, str, float]]:
    """The line, participant, idiom, measure and value of each rating.

    With `measure`, the columns are the idioms.
    """
    try:
        table = read_table(
            path,
            required=("participant" if measure else "idiom",),
            optional=ROLES,
            encoding=encoding,
            faults=faults,
        )
    except InputError as error:
        if "no column 'idiom'" not in str(error) or "participant" not in str(error).lower():
            raise
        cause = (
            "has no column 'idiom'; if each column is an idiom, name what was rated as `measure` in the study"
        )
        raise InputError(Fault(cause, path, error.faults[0].line)) from None
    person = next((name for name in table.columns if header_key(name) in _PARTICIPANT), None)
    for column in (name for name in _measure_columns(table, roles, faults) if name != person):
        for row, value in zip(table, table.numbers(column, faults), strict=True):
            idiom, rated = (column, measure) if measure else (row["idiom"], column)
            labels = (header_key(each.rstrip(":")) for each in (idiom, row[person or "idiom"]))
            if value is not None and _SUMMARIES.isdisjoint(labels):
                yield row.line, person and row[person], idiom, rated, value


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
