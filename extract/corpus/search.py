"""Searches the shards of a corpus for many patterns at once."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import polars as pl

from idiometry.extract.corpus.matcher import Matcher
from idiometry.extract.corpus.patterns import Pattern
from idiometry.extract.corpus.raw_text import RawBlock
from idiometry.extract.corpus.records import Word
from idiometry.extract.corpus.scanning import Passage, Reading, scan
from idiometry.extract.corpus.screen import Screen
from idiometry.extract.corpus.sentences import CONTENT_TAGS, Sentence
from idiometry.extract.corpus.shards import Shard
from idiometry.extract.languages import Language, fold

# Stored results are keyed by this. Raise it when results change, and only then.
VERSION = 1

_WORD = {name: pl.Int32 if name in ("distance", "governor", "slot") else pl.String for name in Word._fields}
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
        "record": pl.List(pl.Struct(_WORD)),
        "content_lemmas": pl.List(pl.String),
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
    for shard, blocks in scan(shards, reading, work, "Searching"):
        found = list(blocks)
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
        (line, name, sentence.text, *hit[:-1], [word._asdict() for word in hit.record], _content(sentence))
        for (line, name, sentence), plans in sentences
        for hit in matcher.find(sentence, plans)
    ]
    examined = int(passage.tokens["sentence"].is_in(list(candidates)).sum())
    # Polars builds nested columns far faster from JSON than from Python's objects.
    lines = (json.dumps(dict(zip(HIT, row, strict=True))) for row in rows)
    hits = pl.read_json(f"[{','.join(lines)}]".encode(), schema=HIT)
    return Findings(passage.words, passage.sentence_count, examined, hits)


def _content(sentence: Sentence) -> list[str]:
    return [fold(token.lemma) for token in sentence.tokens if token.upos in CONTENT_TAGS]
