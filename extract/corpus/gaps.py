"""What stands between two fixed words of a use, and whether the idiom allows it there."""

import re
from dataclasses import dataclass, field

from idiometry.extract.corpus import units as word_class
from idiometry.extract.corpus.plans import NOMINAL_GAP, Anchor, Plan
from idiometry.extract.corpus.units import Units
from idiometry.extract.languages import Language

_LEADING = re.compile(NOMINAL_GAP + "$")
_LOOK_BACK = 8


@dataclass
class Gap:
    """Positions are units. `own` are the idiom's articles and optional words."""

    own: list[int] = field(default_factory=list)
    fillers: dict[str, list[int]] = field(default_factory=dict)
    adjectives: list[int] = field(default_factory=list)
    adverbs: list[int] = field(default_factory=list)
    variants: list[str] = field(default_factory=list)
    is_verbatim: bool = True
    is_framed: bool = False
    """In a complex preposition, even a lone noun may gain or lose its article: *in the light of*."""


def read_gap(
    plan: Plan, anchor: Anchor, start: int, end: int, units: Units, language: Language
) -> Gap | None:
    """Read the units from `start` up to the fixed word at `end`. None if the idiom cannot have them."""
    gap = Gap()
    if start == end and not anchor.before:
        return gap
    optional = {word for element in anchor.before if element.optional for word in element.spellings}
    gap.own = [unit for unit in range(start, end) if units.words[unit] in optional]
    inside = [unit for unit in range(start, end) if unit not in gap.own]
    match = anchor.gap.fullmatch("".join(units.classes[unit] for unit in inside))
    if not match:
        return None
    groups = {
        name: inside[slice(*match.span(name))] if text else [] for name, text in match.groupdict().items()
    }
    if groups["comma"] and plan.weight < 3 and len(plan.anchors) < 4:
        return None
    if not _read_object(gap, plan, anchor, groups["object"], units):
        return None
    grouped = {unit for group in groups.values() for unit in group}
    gap.adverbs = [
        unit for unit in inside if unit not in grouped and units.classes[unit] == word_class.ADVERB
    ]
    gap.is_verbatim &= not gap.adverbs
    groups["modifiers"] += groups["trailing"]
    return _read_nominal(gap, plan, anchor, end, groups, units, language)


def read_leading(
    plan: Plan, anchor: Anchor, end: int, units: Units, language: Language, *, moved: bool
) -> Gap | None:
    """Read the determiner and modifiers before a phrase that no fixed word precedes."""
    gap = Gap()
    optional = {word for element in anchor.before if element.optional for word in element.spellings}
    if end and units.words[end - 1] in optional:
        gap.own.append(end - 1)
    has_determiner = anchor.expects("article") or anchor.expects("possessor")
    if not anchor.opens_group or not (has_determiner or moved):
        return gap
    start = max(0, end - _LOOK_BACK)
    match = _LEADING.search(units.classes, start, end)
    assert match, "every part of the expression is optional"
    groups = {
        name: list(range(*match.span(name))) if text else [] for name, text in match.groupdict().items()
    }
    if not moved and not groups["determiner"] and not groups["possessor"]:
        groups["modifiers"] = []
    return _read_nominal(gap, plan, anchor, end, groups, units, language)


def _read_object(gap: Gap, plan: Plan, anchor: Anchor, filler: list[int], units: Units) -> bool:
    slot = anchor.expects("object") or anchor.expects("reflexive")
    if slot and filler:
        gap.fillers[slot.kind] = filler
        return slot.kind == "object" or units.classes[filler[0]] in (word_class.REFLEXIVE, word_class.PRONOUN)
    if slot and not slot.optional:
        gap.variants.append("empty slot")
        gap.is_verbatim = False
    elif filler:
        # Lists often leave the object out: *bear in mind* is also *bear that in mind*.
        gap.fillers["object"] = filler
        gap.is_verbatim = False
        return plan.weight > 1 or len(plan.anchors) > 2
    return True


def _read_nominal(
    gap: Gap,
    plan: Plan,
    anchor: Anchor,
    place: int,
    groups: dict[str, list[int]],
    units: Units,
    language: Language,
) -> Gap | None:
    determiners, possessor, modifiers = groups["determiner"], groups["possessor"], groups["modifiers"]
    if (determiners or possessor) and not anchor.opens_group:
        return None
    article, slot = anchor.expects("article"), anchor.expects("possessor")
    gap.is_framed = (
        anchor is not plan.anchors[-1]
        and plan.anchors[0].element.spelling in language.prepositions
        and plan.anchors[-1].element.spelling in language.genitive_prepositions
        and not possessor
        and all(units.words[unit] in language.definite_articles for unit in determiners)
    )
    if slot and possessor:
        gap.fillers["possessor"] = possessor
        # The article of *the girl's heart* or *il suo cuore* belongs to the slot.
        gap.own += determiners
    elif (
        not (slot and not slot.optional)
        and not possessor
        and _is_own_article(anchor, place, determiners, units, language)
    ):
        gap.own += determiners
    elif plan.weight < 2 and not slot and (not article or plan.verb is None) and not gap.is_framed:
        return None
    else:
        gap.own += determiners + possessor
        gap.variants.append("determiner")
    gap.adjectives = [unit for unit in modifiers if units.classes[unit] == word_class.ADJECTIVE]
    others = {units.classes[unit] for unit in modifiers} & {word_class.NOUN, word_class.NUMERAL}
    if others:
        if plan.weight < 2:
            return None
        gap.variants.append("noun modifier" if word_class.NOUN in others else "determiner")
    gap.is_verbatim &= not (modifiers or gap.variants)
    return gap


def _is_own_article(
    anchor: Anchor, place: int, determiners: list[int], units: Units, language: Language
) -> bool:
    article = anchor.expects("article")
    if not determiners:
        # The plural of *pull a face* is *pull faces*.
        is_plural = anchor.element.spelling in anchor.lemmas and units.words[place] not in anchor.lemmas
        return (
            article is None
            or article.optional
            or (is_plural and article.spelling in language.indefinite_articles)
        )
    if article is None or len(determiners) > 1:
        return False
    word = units.words[determiners[0]]
    # *A* and *an*, or *il* and *lo*, are one article.
    kinds = (language.definite_articles, language.indefinite_articles, set(article.spellings))
    return any(word in kind and not kind.isdisjoint(article.spellings) for kind in kinds)
