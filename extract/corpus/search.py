"""Searches the shards of a corpus for many patterns at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import polars as pl

from idiometry.extract.corpus.matcher import Matcher
from idiometry.extract.corpus.patterns import Pattern
from idiometry.extract.corpus.raw_text import RawBlock
from idiometry.extract.corpus.scanning import Passage, Reading, scan
from idiometry.extract.corpus.screen import Screen
from idiometry.extract.corpus.shards import Shard
from idiometry.extract.languages import Language

# Stored results are keyed by this. Raise it when results change, and only then.
VERSION = 1

HIT = pl.Schema(
    {
        "line": pl.Int64(),
        "sentence_id": pl.String(),
        "sentence": pl.String(),
        "pattern": pl.Int32(),
        "match_start": pl.Int32(),
        "match_end": pl.Int32(),
        "matched_words": pl.String(),
        "slot_fillers": pl.List(pl.String),
        "construction": pl.String(),
        "variant": pl.String(),
    }
)


@dataclass(frozen=True)
class Findings:
    words: int
    sentences: int
    examined_words: int
    """The words of the sentences that could hold an idiom. In raw text, only these were parsed."""
    hits: pl.DataFrame
    """The columns of HIT. `pattern` is an index into the patterns searched for."""


def search(
    shards: Sequence[Shard], patterns: Sequence[Pattern], reading: Reading
) -> Iterator[tuple[Shard, Findings]]:
    """Each shard's findings, as soon as it is done."""
    work = partial(_search_passage, tuple(patterns), reading.language, reading.parse_all)
    for shard, found in scan(shards, reading, work, "Searching"):
        totals = (
            sum(getattr(each, name) for each in found) for name in ("words", "sentences", "examined_words")
        )
        words, sentences, examined = totals
        yield shard, Findings(words, sentences, examined, pl.concat([each.hits for each in found]))


@lru_cache(maxsize=2)
def _prepared(patterns: tuple[Pattern, ...], language: Language) -> tuple[Matcher, Screen]:
    matcher = Matcher(patterns, language)
    return matcher, Screen(matcher.plans, language)


def _search_passage(
    patterns: tuple[Pattern, ...], language: Language, parse_all: bool, passage: Passage
) -> Findings:
    matcher, screen = _prepared(patterns, language)
    candidates: dict[int, list[int]] | dict[int, None]
    if parse_all and isinstance(passage, RawBlock):
        candidates = dict.fromkeys(passage.tokens["sentence"].unique().sort())
    else:
        candidates = screen.candidates(passage.tokens)
    sentences = zip(passage.sentences(list(candidates)), candidates.values(), strict=True)
    rows = [
        (line, name, sentence.text, *hit)
        for (line, name, sentence), plans in sentences
        for hit in matcher.find(sentence, plans)
    ]
    examined = int(passage.tokens["sentence"].is_in(list(candidates)).sum())
    hits = pl.DataFrame(rows, schema=HIT, orient="row")
    return Findings(passage.words, passage.sentence_count, examined, hits)
