"""Alignments that have an idiom's words but are not the expression.

A verbatim use is trusted whatever its tags. One that departs from the citation form has to fit the parse, and
may depart only as far as the idiom's words are distinctive: *weather this storm* is the idiom, and *make
this day possible* is not *make someone's day*.
"""

from idiometry.extract.corpus import attachment
from idiometry.extract.corpus import units as word_class
from idiometry.extract.corpus.alignment import Alignment
from idiometry.extract.corpus.gaps import Gap
from idiometry.extract.corpus.plans import NEEDED_DISTINCTIVENESS, Anchor, Plan
from idiometry.extract.corpus.units import Units
from idiometry.extract.languages import Language
from idiometry.extract.languages.lexicon import load_lexicon

_NEGATION_REACH = 5
_BEFORE_ATTRIBUTE = "ADPHSJIM"
_ORDINARY_MOVES = (attachment.PASSIVE_SUBJECT, attachment.NOMINAL)


def is_lookalike(plan: Plan, alignment: Alignment, units: Units, language: Language) -> bool:
    if plan.pattern.negated and not _is_negated(alignment, units, language):
        return True
    if alignment.is_verbatim:
        has_slot = any(element.is_slot for element in plan.pattern.elements)
        is_weak = plan.verb is None and plan.weight < 2 and len(plan.anchors) < 3 and not has_slot
        return (is_weak and _inflected_nouns(plan, alignment, units) > 0) or (
            plan.may_end_in_modifier and _modifies_next_noun(plan, alignment, units)
        )
    departures = _departures(plan, alignment, units, language)
    return (
        plan.distinctiveness < NEEDED_DISTINCTIVENESS[: departures + 1][-1]
        or _contradicts_tags(plan, alignment, units, language)
        or _modifies_next_noun(plan, alignment, units)
    )


def _departures(plan: Plan, alignment: Alignment, units: Units, language: Language) -> int:
    """How far the use is from the citation form. The constructions of flexibility, alone, cost nothing."""
    unusual = sum(move not in _ORDINARY_MOVES for move in alignment.moves.values())
    # With a distinctive verb, a noun's number says little against the idiom: *pulling faces*.
    is_distinctive = plan.verb is not None and _is_distinctive(plan.anchors[plan.verb], language)
    ordinary = 0 if is_distinctive else _inflected_nouns(plan, alignment, units)
    for anchor, gap in zip(plan.anchors, alignment.gaps, strict=True):
        unusual += len(gap.variants) - (gap.is_framed and "determiner" in gap.variants)
        unusual += _gains_determiner(anchor, gap, units, language)
        unusual += "object" in gap.fillers and not anchor.expects("object")
        unusual += any(units.words[unit] in language.particles for unit in gap.adverbs)
        # Between two fixed words of one phrase an adjective seldom fits: *an old high hat*.
        unusual += 2 * (bool(gap.adjectives) and not anchor.opens_group and not language.adjectives_follow)
        ordinary += bool(gap.adjectives)
    ordinary += len(set(alignment.moves.values()).intersection(_ORDINARY_MOVES))
    return unusual + (ordinary if unusual else max(0, ordinary - 1))


def _is_distinctive(verb: Anchor, language: Language) -> bool:
    return verb.lemmas.isdisjoint(language.light_verbs | language.common_words)


def _gains_determiner(anchor: Anchor, gap: Gap, units: Units, language: Language) -> bool:
    """A bare singular is a mark of the idiom: *play with the fire* is not *play with fire*."""
    if "determiner" not in gap.variants or anchor.before or language.adjectives_follow:
        return False
    gained = any(units.classes[unit] != word_class.DETERMINER for unit in gap.own)
    return gained and anchor.element.spelling in anchor.lemmas and not gap.is_framed


def _inflected_nouns(plan: Plan, alignment: Alignment, units: Units) -> int:
    return sum(
        anchor.element.kind != "verb" and units.words[place] not in anchor.element.spellings
        for anchor, place in zip(plan.anchors, alignment.places, strict=True)
    )


def _contradicts_tags(plan: Plan, alignment: Alignment, units: Units, language: Language) -> bool:
    """*Over the mark this time*, *the rocking boat*, *we've got to move on*"""
    moves = set(alignment.moves.values())
    for index, (anchor, place) in enumerate(zip(plan.anchors, alignment.places, strict=True)):
        token = units.token(place)
        if index == plan.verb and not moves:
            if token.upos in ("NOUN", "PROPN", "PART") or token.relation in ("amod", "compound"):
                return True
        elif (
            anchor.opens_group
            and token.upos == "VERB"
            and token.relation != "amod"
            and "noun" in load_lexicon(language).categories(anchor.element.spelling)
        ):
            return True
    return False


def _is_negated(alignment: Alignment, units: Units, language: Language) -> bool:
    near = units.words[max(0, min(alignment.places) - _NEGATION_REACH) : max(alignment.places)]
    return not language.negations.isdisjoint(near)


def _modifies_next_noun(plan: Plan, alignment: Alignment, units: Units) -> bool:
    """*In the black box*, *take heart medication*; but *an across the board cut* is the idiom."""
    first, last = alignment.places[0], alignment.places[-1]
    if plan.verb is None and (plan.anchors[0].is_content or plan.anchors[0].before):
        return False  # *A lame duck president*
    token = units.token(last)
    if token.relation not in ("amod", "compound", "nummod") or token.head <= units.token_of[last]:
        return False
    if units.classes[last + 1 : last + 2] not in (word_class.NOUN, word_class.ADJECTIVE, word_class.NUMERAL):
        return False
    written = units.sentence.text[units.token(first).start : token.end]
    is_hyphenated = " " not in written.replace(" - ", "-")
    is_attribute = plan.verb is None and first > 0 and units.classes[first - 1] in _BEFORE_ATTRIBUTE
    return not (is_hyphenated or (is_attribute and alignment.is_verbatim))
