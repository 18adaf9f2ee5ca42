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
_POSSESSORS = (word_class.POSSESSIVE, word_class.EITHER_PRONOUN, word_class.MARKER)
_ORDINARY_MOVES = (attachment.PASSIVE_SUBJECT, attachment.NOMINAL)


def is_lookalike(plan: Plan, alignment: Alignment, units: Units, language: Language) -> bool:
    if plan.pattern.negated and not _is_negated(alignment, units, language):
        return True
    if plan.verb is not None and _is_participle_compound(alignment.places[plan.verb], units):
        return True
    if alignment.is_verbatim:
        return _is_too_inflected(plan, alignment, units) or (
            plan.may_end_in_modifier and _modifies_next_noun(plan, alignment, units)
        )
    departures = _departures(plan, alignment, units, language)
    return (
        plan.distinctiveness < NEEDED_DISTINCTIVENESS[: departures + 1][-1]
        or _contradicts_tags(plan, alignment, units, language)
        or _modifies_next_noun(plan, alignment, units)
        or _is_in_longer_word(alignment, units)
    )


def _is_participle_compound(verb: int, units: Units) -> bool:
    """*A long-lost face*, *the concert-going public*"""
    token = units.token(verb)
    return token.relation == "amod" and "-" in units.sentence.text[max(0, token.start - 1) : token.end]


def _is_in_longer_word(alignment: Alignment, units: Units) -> bool:
    """*Pull a latch-string*, *do trick-or-treating*"""
    token, text = units.token(alignment.places[-1]), units.sentence.text
    around = (text[max(0, token.start - 2) : token.start][::-1], text[token.end : token.end + 2])
    is_hyphenated = " " not in text[units.token(alignment.places[0]).start : token.end]
    return not is_hyphenated and any(side[:1] == "-" and side[1:].isalpha() for side in around)


def _is_too_inflected(plan: Plan, alignment: Alignment, units: Units) -> bool:
    """*In the blacks*, *highs and lows*"""
    if plan.verb is not None or plan.distinctiveness > NEEDED_DISTINCTIVENESS[1]:
        return False
    has_slot = any(element.is_slot for element in plan.pattern.elements)
    return _inflected_nouns(plan, alignment, units) > (has_slot or len(plan.anchors) > 2)


def _departures(plan: Plan, alignment: Alignment, units: Units, language: Language) -> int:
    """How far the use is from the citation form. The constructions of flexibility, alone, cost nothing."""
    unusual = sum(move not in _ORDINARY_MOVES for move in set(alignment.moves.values()))
    # With a distinctive verb, a noun's number says little against the idiom: *pulling faces*.
    is_distinctive = plan.verb is not None and _is_distinctive(plan.anchors[plan.verb], language)
    is_distinctive &= not any(gap.own and gap.variants for gap in alignment.gaps) or plan.distinctiveness >= 2
    ordinary = 0 if is_distinctive else _inflected_nouns(plan, alignment, units)
    for index, (anchor, gap) in enumerate(zip(plan.anchors, alignment.gaps, strict=True)):
        # Only an object easily takes a possessor for its article: *came to my head* is not *come to a head*.
        is_owned = any(units.classes[unit] in _POSSESSORS for unit in gap.own)
        unusual += is_owned and anchor.expects("article") is not None and plan.verb != index - 1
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
        anchor.element.kind != "verb"
        and units.words[place] not in anchor.element.spellings
        and units.classes[place] not in (word_class.ADJECTIVE, word_class.ADVERB)
        for anchor, place in zip(plan.anchors, alignment.places, strict=True)
    )


def _contradicts_tags(plan: Plan, alignment: Alignment, units: Units, language: Language) -> bool:
    if plan.verb is not None and not alignment.moves:
        verb = units.token(alignment.places[plan.verb])
        if verb.upos in ("NOUN", "PROPN", "PART") or verb.relation in ("amod", "compound"):
            return True  # *Over the mark this time*, *the rocking boat*
    return any(
        _is_another_word(plan, index, alignment, units, language)
        for index, anchor in enumerate(plan.anchors)
        if anchor.opens_group
    )


def _is_another_word(plan: Plan, index: int, alignment: Alignment, units: Units, language: Language) -> bool:
    """Whether the first word of a noun group is tagged as something that the idiom's word cannot be."""
    anchor, place = plan.anchors[index], alignment.places[index]
    token, categories = units.token(place), load_lexicon(language).categories(anchor.element.spelling)
    if {"noun", "verb"} <= categories and token.upos == "VERB" and token.relation != "amod":
        return True  # *We've got to move on*
    if not set(alignment.gaps[index].variants) - {"empty slot"}:
        return False
    is_alone = not any(each.is_content for each in plan.anchors[index + 1 : index + 2])
    if is_alone and token.upos in ("ADJ", "ADV") and token.upos.lower() in categories:
        return True  # *Prices high and wages low*
    follows_gerund = place - 1 in alignment.places and units.words[place - 1].endswith(
        language.nominal_ending or " "
    )
    is_compound = follows_gerund and units.words[place] in anchor.lemmas and plan.distinctiveness < 2
    # *Whom he saved that day*, *a level playing field*
    return plan.verb == index - 1 and (token.deprel == "obl:unmarked" or is_compound)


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
