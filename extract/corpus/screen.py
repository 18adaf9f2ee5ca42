"""Picks out, for a whole block of text at once, the few sentences that could hold an idiom."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
import numpy.typing as npt
import polars as pl

from idiometry.extract.corpus.plans import MAX_REACH, Anchor, Plan
from idiometry.extract.languages import Language

Positions = npt.NDArray[np.int64]

_SENTENCE_SHIFT = 32
# Hyphens and quotation marks may count as words here, though the matcher does not see them.
_SLACK = 2


class Screen:
    """Passes a sentence if it has all the fixed words of some plan, each within reach of the last."""

    def __init__(self, plans: Sequence[Plan], language: Language) -> None:
        self._language = language
        self._parts = lru_cache(maxsize=200_000)(self._split)
        numbers: dict[frozenset[str], int] = {}
        self._chains = [
            [
                (numbers.setdefault(_spellings(anchor), len(numbers)), *reach)
                for anchor, reach in _reaches(plan, language)
            ]
            for plan in plans
        ]
        self._count = len(numbers)
        rows = [(word, number) for words, number in numbers.items() for word in words]
        self._known = {word for word, _ in rows}
        self._words = pl.DataFrame(rows, schema={"word": pl.String, "number": pl.UInt32}, orient="row")

    def candidates(self, tokens: pl.DataFrame) -> dict[int, list[int]]:
        """The sentences that pass, in order, each with the plans that it passes for.

        `tokens` has `sentence`, a rising `position`, and one or more text columns (form, lemma).
        """
        place = pl.col("sentence").cast(pl.Int64) * (1 << _SENTENCE_SHIFT) + pl.col("position")
        columns = [name for name, kind in tokens.schema.items() if kind == pl.String]
        written = pl.concat([tokens.lazy().select(place=place, written=name) for name in columns])
        by_word = written.drop_nulls().group_by("written").agg("place").collect()
        found = (
            by_word.lazy()
            .join(self._vocabulary(by_word.select("written")).lazy(), on="written")
            .explode("place")
            .group_by("number")
            .agg((pl.col("place") + pl.col("repeat")).sort())
            .collect()
        )
        places = [np.empty(0, np.int64)] * self._count
        for number, each in zip(found["number"], found["place"], strict=True):
            places[number] = each.to_numpy()
        plans_by_sentence = defaultdict(list)
        for plan, chain in enumerate(self._chains):
            for sentence in set((_passing(chain, places) >> _SENTENCE_SHIFT).tolist()):
                plans_by_sentence[sentence].append(plan)
        return dict(sorted(plans_by_sentence.items()))

    def _vocabulary(self, written: pl.DataFrame) -> pl.DataFrame:
        """The number of every fixed word that each written word holds.

        A word that it holds again, as *by-the-by* does, is a `repeat`, and counts as the next in the text.
        """
        lower = pl.col("written").str.to_lowercase()
        is_plain = lower.str.contains("^[a-z0-9]*$") & ~lower.is_in(list(self._language.contractions))
        split = [(word, part) for word in written.filter(~is_plain)["written"] for part in self._parts(word)]
        parts = pl.DataFrame(split, schema={"written": pl.String, "word": pl.String}, orient="row")
        words = pl.concat([written.filter(is_plain).with_columns(word=lower), parts])
        repeat = (~pl.struct("written", "number").is_first_distinct()).cast(pl.Int64)
        return words.join(self._words, on="word").select("written", "number", repeat=repeat).unique()

    def _split(self, word: str) -> list[str]:
        """The fixed words in it, also if a quotation mark or a missing space has joined them to another."""
        pieces = {word, *word.lstrip("'").split(".")}
        return [part for piece in pieces for part in self._language.split(piece) if part in self._known]


def _spellings(anchor: Anchor) -> frozenset[str]:
    return anchor.forms | anchor.lemmas | anchor.stem_forms


def _reaches(plan: Plan, language: Language) -> list[tuple[Anchor, tuple[int, int]]]:
    """Each anchor with the range of its distance from the one before."""
    starts = {phrase.start for phrase in plan.phrases if plan.may_move}
    reaches = [(plan.anchors[0], (0, 0))]
    for index in range(1, len(plan.anchors)):
        if plan.anchors[index].element.spelling in language.possessive_markers:
            continue  # In raw text, the apostrophe of *goodness' sake* belongs to no word.
        far = (MAX_REACH if plan.verb in (index, index - 1) else 2 * MAX_REACH) + _SLACK
        near = plan.max_gap(plan.anchors[index]) + _SLACK
        # Or else every *by* would pass for *by the by*.
        nearest = int(_spellings(plan.anchors[index]) == _spellings(plan.anchors[index - 1]))
        reaches.append((plan.anchors[index], (-far, far) if index in starts else (nearest, near)))
    return reaches


def _passing(chain: list[tuple[int, int, int]], places: list[Positions]) -> Positions:
    """The places of the last anchor that a chain of all the others leads to."""
    if not all(len(places[number]) for number, _, _ in chain):
        return np.empty(0, np.int64)
    reached = places[chain[0][0]]
    for _, (number, low, high) in pairwise(chain):
        following = places[number]
        if len(reached) < len(following):
            # Search from the rarer side: most fixed words are far rarer than *of*.
            first = np.searchsorted(following, reached + low)
            counts = np.searchsorted(following, reached + high, side="right") - first
            offsets = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
            reached = following[np.unique(np.repeat(first, counts) + offsets)]
        else:
            first = np.searchsorted(reached, following - high)
            reached = following[np.searchsorted(reached, following - low, side="right") > first]
    return reached
