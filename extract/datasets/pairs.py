"""Sentences that use an idiom, each with its span and, if given, a paraphrase without the idiom."""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

import polars as pl

from idiometry.errors import Fault, Faults, InputError
from idiometry.extract.datasets.downloads import IDIOM_DECOMP_PAIRS, fetch
from idiometry.extract.datasets.spans import locate_span
from idiometry.extract.datasets.spelling import idiom_key
from idiometry.extract.datasets.tables import Row, Table, header_key, read_table
from idiometry.extract.datasets.user_columns import further_names, with_user_columns
from idiometry.extract.languages import APOSTROPHES, Language

REQUIRED = ("idiom", "sentence", "span")
MEANINGS = ("gloss", "paraphrase")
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


@dataclass(frozen=True)
class Pair:
    idiom: str
    sentence: str
    span_start: int
    span_end: int
    paraphrase: str | None
    file: str
    line: int
    further: dict[str, str] = field(default_factory=dict)

    @property
    def span(self) -> str:
        return self.sentence[self.span_start : self.span_end]

    def content_hash(self, language: Language) -> str:
        further = {key: _however_saved(cell) for key, cell in self.further.items()}
        place = (self.sentence, self.span_start, self.span_end)
        content = (idiom_key(self.idiom, language), place, self.paraphrase, further)
        return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]


def read_pairs(paths: Sequence[Path], language: Language, *, encoding: str = "utf-8") -> pl.DataFrame:
    """One row per distinct pair: the columns of SCHEMA, then the user's own."""
    faults, tables, pairs = Faults(), [], []
    for path in paths:
        with faults.gathering(path):
            table = read_table(
                path, required=REQUIRED, optional=(*MEANINGS, "occurrence"), encoding=encoding, faults=faults
            )
            tables.append(table)
            _check_table(table, faults)
            for row, occurrence in zip(table, table.numbers("occurrence", faults, whole=True), strict=True):
                with faults.gathering(path, row.line):
                    pairs.append(_pair(table, row, None if occurrence is None else int(occurrence)))
    faults.raise_if_any()
    return _frame(pairs, further_names(tables), language)


def read_impli(language: Language) -> pl.DataFrame:
    """The 527 IMPLI pairs with the spans and base forms of Mi et al. 2026, in their published order."""
    path = fetch(IDIOM_DECOMP_PAIRS)
    pairs = []
    for row in read_table(path, required=("base_form", "premise", "extracted_idiom", "hypothesis")):
        start, end = locate_span(row["premise"], row["extracted_idiom"])
        pairs.append(
            Pair(row["base_form"], row["premise"], start, end, row["hypothesis"], path.name, row.line)
        )
    return _frame(pairs, {}, language)


def _check_table(table: Table, faults: Faults) -> None:
    if not table.rows:
        faults.add("has no pairs under its header", table.file, table.header_line)
    # A misspelt header would pass as the user's own column, and silently cost every row its decomposability.
    if set(MEANINGS).isdisjoint(table.columns):
        for name in table.further:
            for meant in get_close_matches(header_key(name), MEANINGS, cutoff=0.8):
                faults.add(f"has a column {name!r}; did you mean {meant!r}?", table.file, table.header_line)


def _pair(table: Table, row: Row, occurrence: int | None) -> Pair:
    empty = [name for name in REQUIRED if not any(map(str.isalnum, row[name]))]
    if empty:
        raise InputError(Fault(f"has no {' and no '.join(empty)}"))
    sentence, gloss, paraphrase = (straighten(row[name]) for name in ("sentence", *MEANINGS))
    start, end = locate_span(sentence, row["span"], occurrence)
    glossed = sentence[:start] + gloss + sentence[end:]
    if gloss and paraphrase and paraphrase != glossed:
        raise InputError(Fault(f"the gloss gives {glossed!r}, which is not the paraphrase; keep one of them"))
    further = {header_key(name): row[name] for name in table.further if row[name]}
    meaning = glossed if gloss else paraphrase or None
    return Pair(row["idiom"], sentence, start, end, meaning, str(table.file), row.line, further)


def straighten(text: str) -> str:
    """Autocorrect curls apostrophes, and tokenizers tell the two apart. Quotation marks stay as they are."""
    text = re.sub(rf"(?<=\w)[{APOSTROPHES}](?=\w)", "'", text)
    return text if "‘" in text else text.replace("’", "'")


def _however_saved(cell: str) -> str:
    """A spreadsheet may save 1.5 as 1,5 and 3.0 as 3, which must not change a pair's id."""
    return re.sub(r"\.0+$", "", cell.replace(",", ".")) if re.fullmatch(r"-?\d+[.,]\d+", cell) else cell


def _frame(pairs: Sequence[Pair], further: dict[str, str], language: Language) -> pl.DataFrame:
    distinct: dict[str, Pair] = {}
    for pair in pairs:
        distinct.setdefault(pair.content_hash(language), pair)
    rows = [
        (
            pair_id,
            pair.idiom,
            pair.sentence,
            pair.span,
            pair.span_start,
            pair.paraphrase,
            pair.file,
            pair.line,
        )
        for pair_id, pair in distinct.items()
    ]
    ours = pl.DataFrame(rows, schema=SCHEMA, orient="row")
    return with_user_columns(ours, further, [pair.further for pair in distinct.values()])
