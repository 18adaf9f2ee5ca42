"""Sentences that use an idiom, each with its span and, if given, a paraphrase without the idiom."""

import hashlib
import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path

import polars as pl

from idiometry.errors import Fault, Faults, InputError
from idiometry.extract.corpus.span_finder import Found, Query
from idiometry.extract.datasets.downloads import IDIOM_DECOMP_PAIRS, fetch
from idiometry.extract.datasets.sheets import delimited_lines, read_text
from idiometry.extract.datasets.spans import locate_span
from idiometry.extract.datasets.spelling import idiom_key, straighten
from idiometry.extract.datasets.tables import Row, Table, header_key, read_table
from idiometry.extract.datasets.user_columns import further_names, with_user_columns
from idiometry.extract.languages import Language

MEANINGS = ("gloss", "paraphrase")
OPTIONAL = ("idiom", "span", *MEANINGS, "occurrence")
SCHEMA = pl.Schema(
    {
        "pair_id": pl.String,
        "idiom": pl.String,
        "sentence": pl.String,
        "span": pl.String,
        "span_start": pl.Int32,
        "paraphrase": pl.String,
        "file": pl.String,
        "line": pl.Int32,
    }
)
Finder = Callable[[list[Query]], list[Found | str]]


@dataclass(frozen=True)
class Pair:
    """Until it is completed, its idiom or its place may be missing."""

    idiom: str
    sentence: str
    place: tuple[int, int] | None
    paraphrase: str | None
    file: str
    line: int
    gloss: str = ""
    occurrence: int | None = None
    further: dict[str, str] = field(default_factory=dict)

    def completed(self, found: Found) -> "Pair":
        glossed = self.sentence[: found.start] + self.gloss + self.sentence[found.end :]
        if self.gloss and self.paraphrase not in (None, glossed):
            raise InputError(
                Fault(f"the gloss gives {glossed!r}, which is not the paraphrase; keep one of them")
            )
        paraphrase = glossed if self.gloss else self.paraphrase
        return replace(self, idiom=found.idiom, place=(found.start, found.end), paraphrase=paraphrase)

    def content_hash(self, language: Language) -> str:
        further = {key: _however_saved(cell) for key, cell in self.further.items()}
        content = (idiom_key(self.idiom, language), self.sentence, self.place, self.paraphrase, further)
        return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]


def read_pairs(
    paths: Sequence[Path],
    language: Language,
    finder: Finder,
    *,
    encoding: str = "utf-8",
    unmatched: Faults | None = None,
) -> pl.DataFrame:
    """One row per distinct pair: the columns of SCHEMA, then the user's own.

    `finder` completes rows that lack a span or an idiom. Those that it cannot complete are faults or, given
    `unmatched`, are left out and added there.
    """
    faults, tables, pairs = Faults(), [], []
    for path in paths:
        with faults.gathering(path):
            table = _headerless(path, encoding) or read_table(
                path, required=("sentence",), optional=OPTIONAL, encoding=encoding, faults=faults
            )
            _check_table(table)
            tables.append(table)
            for row, occurrence in zip(table, table.numbers("occurrence", faults, whole=True), strict=True):
                with faults.gathering(path, row.line):
                    pairs.append(_pair(table, row, None if occurrence is None else int(occurrence)))
    with faults.gathering():
        pairs = _completed(pairs, finder, faults, unmatched or faults)
    faults.found.sort(key=lambda fault: (str(fault.file), fault.line or 0))
    faults.raise_if_any()
    return _frame(pairs, further_names(tables), language)


def read_impli(language: Language) -> pl.DataFrame:
    """The 527 IMPLI pairs with the spans and base forms of Mi et al. 2026, in their published order."""
    path = fetch(IDIOM_DECOMP_PAIRS)
    pairs = []
    for row in read_table(path, required=("base_form", "premise", "extracted_idiom", "hypothesis")):
        place = locate_span(row["premise"], row["extracted_idiom"])
        pairs.append(Pair(row["base_form"], row["premise"], place, row["hypothesis"], path.name, row.line))
    return _frame(pairs, {}, language)


def _headerless(path: Path, encoding: str) -> Table | None:
    """IMPLI's own layout: a sentence, a tab and its paraphrase on every line, the first one too."""
    if path.suffix.lower() != ".tsv":
        return None
    lines = [line for line in delimited_lines(read_text(path, encoding), "\t", path) if any(line[1])]
    if not lines or not all(len(cells) in (2, 3) and cells[0] for _, cells in lines):
        return None
    if not all(" " in cell for cell in lines[0][1][:2]):
        return None
    columns = ("sentence", "paraphrase")
    rows = tuple(Row(line, dict(zip(columns, cells, strict=False))) for line, cells in lines)
    return Table(path, 0, columns, (), rows)


def _check_table(table: Table) -> None:
    faults = Faults()
    if not table.rows:
        faults.add("has no pairs under its header", table.file, table.header_line)
    # A misspelt header would pass as the user's own column, and the rows would silently do without it.
    absent = [name for name in ("idiom", "span") if name not in table.columns]
    absent += MEANINGS if set(MEANINGS).isdisjoint(table.columns) else ()
    for name in table.further:
        for meant in get_close_matches(header_key(name), absent, cutoff=0.8):
            faults.add(f"has a column {name!r}; did you mean {meant!r}?", table.file, table.header_line)
    faults.raise_if_any()


def _pair(table: Table, row: Row, occurrence: int | None) -> Pair:
    needed = [name for name in ("idiom", "sentence") if name in table.columns]
    if empty := [name for name in needed if not any(map(str.isalnum, row[name]))]:
        raise InputError(Fault(f"has no {' and no '.join(empty)}"))
    sentence, gloss, paraphrase = (straighten(row[name]) for name in ("sentence", *MEANINGS))
    place = locate_span(sentence, row["span"], occurrence) if row["span"] else None
    further = {header_key(name): row[name] for name in table.further if row[name]}
    file = str(table.file)
    return Pair(row["idiom"], sentence, place, paraphrase or None, file, row.line, gloss, occurrence, further)


def _completed(pairs: list[Pair], finder: Finder, faults: Faults, unmatched: Faults) -> list[Pair]:
    queries = [
        Query(pair.sentence, pair.idiom or None, pair.paraphrase, pair.place, pair.occurrence)
        for pair in pairs
        if not (pair.idiom and pair.place)
    ]
    answers = iter(finder(queries) if queries else ())
    completed = []
    for pair in pairs:
        found = Found(pair.idiom, *pair.place) if pair.idiom and pair.place else next(answers)
        if isinstance(found, str):
            advice = ' (unmatched = "skip" under [pairs] leaves such rows out)' if unmatched is faults else ""
            unmatched.add(found + advice, pair.file, pair.line)
            continue
        with faults.gathering(pair.file, pair.line):
            completed.append(pair.completed(found))
    return completed


def _however_saved(cell: str) -> str:
    """A spreadsheet may save 1.5 as 1,5 and 3.0 as 3, which must not change a pair's id."""
    return re.sub(r"\.0+$", "", cell.replace(",", ".")) if re.fullmatch(r"-?\d+[.,]\d+", cell) else cell


def _frame(pairs: Sequence[Pair], further: dict[str, str], language: Language) -> pl.DataFrame:
    distinct: dict[str, Pair] = {}
    for pair in pairs:
        distinct.setdefault(pair.content_hash(language), pair)
    rows = [
        (
            key,
            each.idiom,
            each.sentence,
            each.sentence[start:end],
            start,
            each.paraphrase,
            each.file,
            each.line,
        )
        for key, each in distinct.items()
        for start, end in [each.place or (0, 0)]
    ]
    ours = pl.DataFrame(rows, schema=SCHEMA, orient="row")
    return with_user_columns(ours, further, [pair.further for pair in distinct.values()])


def conditions(pairs: pl.DataFrame) -> pl.Series:
    """Each pair's condition, as text, from the user's column of that name."""
    name = next((name for name in pairs.columns if header_key(name) == "condition"), None)
    return pairs[name].cast(pl.String) if name else pl.Series([None] * len(pairs), dtype=pl.String)
