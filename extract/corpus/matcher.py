"""Finds every use of many idioms in one pass over a parsed sentence."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from idiometry.extract.corpus.alignment import Aligner, Alignment
from idiometry.extract.corpus.constructions import classify
from idiometry.extract.corpus.fillers import slot_fillers
from idiometry.extract.corpus.lookalikes import is_lookalike
from idiometry.extract.corpus.patterns import Pattern
from idiometry.extract.corpus.plans import Anchor, Plan, make_plan
from idiometry.extract.corpus.records import Word, record
from idiometry.extract.corpus.sentences import Sentence
from idiometry.extract.corpus.slots import head_anchor, slots_of
from idiometry.extract.corpus.units import MARKER, Units
from idiometry.extract.languages import Language


class Hit(NamedTuple):
    pattern: int
    """An index into the matcher's patterns."""
    start: int
    end: int
    words: str
    fillers: list[str]
    construction: str
    variant: str | None
    record: list[Word]


class Matcher:
    def __init__(self, patterns: Sequence[Pattern], language: Language) -> None:
        self.language = language
        self.plans = [make_plan(pattern, language) for pattern in patterns]
        self._slots = [slots_of(plan, language) for plan in self.plans]
        self._split = lru_cache(maxsize=200_000)(language.split)
        self._by_word: dict[str, list[int]] = defaultdict(list)
        for index, plan in enumerate(self.plans):
            # Long content words are rare, so they wake the fewest plans.
            key = max(
                plan.anchors, key=lambda a: (a.is_content, a.element.kind != "verb", len(a.element.spelling))
            )
            for word in key.forms | key.lemmas | key.stem_forms:
                self._by_word[word].append(index)

    def find(self, sentence: Sentence, among: Sequence[int] | None = None) -> list[Hit]:
        """The uses of all patterns, or of those with the indices `among`."""
        units = Units(sentence, self.language, self._split)
        hits = [
            self._describe(index, alignment, units)
            for index in (self._possible(units) if among is None else among)
            for alignment in self._uses(self.plans[index], units)
        ]
        return sorted(hits, key=lambda hit: (hit.start, hit.pattern))

    def possible(self, sentence: Sentence) -> list[int]:
        """The patterns whose fixed words are all somewhere in the sentence."""
        return self._possible(Units(sentence, self.language, self._split))

    def _possible(self, units: Units) -> list[int]:
        present = {*units.words, *units.lemmas}
        woken = sorted({index for word in present for index in self._by_word.get(word, ())})
        return [i for i in woken if all(_may_occur(anchor, present) for anchor in self.plans[i].anchors)]

    def _uses(self, plan: Plan, units: Units) -> Iterator[Alignment]:
        """The best alignments that share no word."""
        candidates = [_places(anchor, units) for anchor in plan.anchors]
        taken: set[int] = set()
        for rearranged in (False, True)[: 1 + plan.may_move]:
            free = [[place for place in places if place not in taken] for places in candidates]
            if not all(free):
                return
            aligner = Aligner(plan, free, units, self.language)
            found = aligner.rearranged() if rearranged else aligner.in_order()
            for alignment in sorted(found, key=_looseness):
                if taken.isdisjoint(alignment.places) and not is_lookalike(
                    plan, alignment, units, self.language
                ):
                    taken.update(alignment.places)
                    yield alignment

    def _describe(self, index: int, alignment: Alignment, units: Units) -> Hit:
        plan, tokens = self.plans[index], units.sentence.tokens
        own = [*alignment.places, *(unit for gap in alignment.gaps for unit in gap.own)]
        own += [
            unit
            for anchor, place in zip(plan.anchors, alignment.places, strict=True)
            for unit in _prefix(anchor, place, units)
        ]
        inner = [unit for gap in alignment.gaps for filler in gap.fillers.values() for unit in filler]
        matched = sorted({units.token_of[unit] for unit in own})
        reach = [units.token(unit) for unit in (*own, *inner)]
        construction, variant = classify(plan, alignment, units, self.language)
        fillers, slots = slot_fillers(plan, alignment, units), self._slots[index]
        anchored = [units.token_of[place] for place in alignment.places]
        slot_heads = {
            token: number
            for number, slot in enumerate(slots, 1)
            if (token := fillers[slot.filler or 0] if slot.anchor is None else anchored[slot.anchor])
            is not None
        }
        determiners = {units.token_of[unit] for gap in alignment.gaps for unit in gap.own if gap.variants}
        head, fixed = anchored[head_anchor(plan, slots)], set(matched) - determiners | set(anchored)
        return Hit(
            index,
            min(token.start for token in reach),
            max(token.end for token in reach),
            " ".join(tokens[token].form for token in matched),
            [tokens[token].lemma for token in fillers if token is not None],
            construction,
            variant,
            record(units.sentence, head, fixed, slot_heads, self.language),
        )


def _looseness(alignment: Alignment) -> tuple[bool, int]:
    return not alignment.is_verbatim, max(alignment.places) - min(alignment.places)


def _may_occur(anchor: Anchor, present: set[str]) -> bool:
    return not (
        present.isdisjoint(anchor.forms)
        and present.isdisjoint(anchor.lemmas)
        and present.isdisjoint(anchor.stem_forms)
    )


def _places(anchor: Anchor, units: Units) -> list[int]:
    is_verb = anchor.element.kind == "verb"
    return [
        unit
        for unit, (word, lemma) in enumerate(zip(units.words, units.lemmas, strict=True))
        # The *'s* of *Emily's heart* is no form of *have*.
        if (word in anchor.forms and not (is_verb and word[0] == "'" and units.classes[unit] == MARKER))
        or (lemma in anchor.lemmas and (units.token(unit).upos in ("VERB", "AUX")) == is_verb)
        or (word in anchor.stem_forms and _prefix(anchor, unit, units))
    ]


def _prefix(anchor: Anchor, verb: int, units: Units) -> list[int]:
    """The verb's separated prefix, if one follows it, attached to it or closing the clause."""
    if units.words[verb] not in anchor.stem_forms:
        return []
    return [
        unit
        for unit in range(verb + 1, len(units.words))
        if units.words[unit] == anchor.prefix
        and (
            units.token(unit).head == units.token_of[verb]
            or units.classes[unit + 1 : unit + 2] in ("", ",", "?")
        )
    ][:1]
