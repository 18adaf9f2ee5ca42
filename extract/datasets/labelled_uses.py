"""Uses of idioms that someone has labelled as figurative or literal."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import polars as pl

from idiometry.errors import Fault, Faults, InputError
from idiometry.extract.datasets.sheets import clean, read_text
from idiometry.extract.datasets.spans import locate_span
from idiometry.extract.datasets.spelling import straighten
from idiometry.extract.datasets.tables import read_table

SCHEMA = pl.Schema(
    {
        "idiom": pl.String(),
        "sentence": pl.String(),
        "start": pl.Int32(),
        "end": pl.Int32(),
        "is_figurative": pl.Boolean(),
    }
)
_FIGURATIVE = dict.fromkeys(("figurative", "idiomatic", "i"), True) | dict.fromkeys(("literal", "l"), False)
# MAGPIE's labels for a false extraction, another sense and a disagreement.
_NEITHER = ("", "f", "o", "?")

Use = tuple[str, str, int, int, str]


def read_labelled_uses(paths: Sequence[Path], *, encoding: str = "utf-8") -> pl.DataFrame:
    """From a table with `idiom`, `sentence`, `label`, and `span` or `mask`; or from MAGPIE's JSON Lines."""
    faults, rows = Faults(), []
    for path in paths:
        with faults.gathering(path):
            uses = _records if ".jsonl" in path.suffixes else _rows
            for line, (idiom, sentence, start, end, label) in uses(path, encoding, faults):
                if label.lower() in _FIGURATIVE:
                    use = (straighten(idiom), straighten(sentence), start, end)
                    rows.append((*use, _FIGURATIVE[label.lower()]))
                elif label.lower() not in _NEITHER:
                    faults.add(f"the label {label!r} is neither 'figurative' nor 'literal'", path, line)
    faults.raise_if_any()
    return pl.DataFrame(rows, SCHEMA, orient="row").unique(maintain_order=True)


def _rows(path: Path, encoding: str, faults: Faults) -> Iterator[tuple[int, Use]]:
    columns = ("idiom", "sentence", "label")
    table = read_table(path, required=columns, optional=("span", "mask"), encoding=encoding, faults=faults)
    if {"span", "mask"}.isdisjoint(table.columns):
        raise InputError(
            Fault("needs a column `span` or `mask` that marks the idiom", path, table.header_line)
        )
    for row in table:
        with faults.gathering(path, row.line):
            place = (
                locate_span(row["sentence"], row["span"])
                if row["span"] or not row["mask"]
                else _masked(row["sentence"], row["mask"])
            )
            yield row.line, (row["idiom"], row["sentence"], *place, row["label"])


def _masked(sentence: str, mask: str) -> tuple[int, int]:
    """From the first to the last of the words that have a 1."""
    words, marks = getattr(sentence, "typed", sentence).split(), mask.split()
    if len(words) != len(marks) or "1" not in marks:
        raise InputError(
            Fault(f"the mask needs a 0 or 1 for each of the {len(words)} words, and at least one 1")
        )
    marked = [place for place, mark in enumerate(marks) if mark == "1"]
    before, through = (clean(" ".join(words[:end])) for end in (marked[0], marked[-1] + 1))
    return len(before) + bool(before), len(through)


def _records(path: Path, encoding: str, faults: Faults) -> Iterator[tuple[int, Use]]:
    for number, line in enumerate(read_text(path, encoding).split("\n"), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            # The use is in the middle one of five sentences.
            sentence, offsets = record["context"][len(record["context"]) // 2], sorted(record["offsets"])
            use = (
                str(record["idiom"]),
                str(sentence),
                int(offsets[0][0]),
                int(offsets[-1][1]),
                str(record["label"]),
            )
        except (ValueError, LookupError, TypeError):
            faults.add("is not one of MAGPIE's records, with context, offsets, idiom and label", path, number)
        else:
            yield number, use
