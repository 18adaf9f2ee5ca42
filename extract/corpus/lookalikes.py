"""Alignments that have an idiom's words but are not the expression."""

from idiometry.extract.corpus import units as word_class
from idiometry.extract.corpus.alignment import Alignment
from idiometry.extract.corpus.plans import Plan
from idiometry.extract.corpus.units import Units
from idiometry.extract.languages import Language

_NEGATION_REACH = 5
_BEFORE_ATTRIBUTE = "ADPHSJIM"


def is_lookalike(plan: Plan, alignment: Alignment, units: Units, language: Language) -> bool:
    if plan.pattern.negated and not _is_negated(alignment, units, language):
        return True
    return (plan.may_end_in_modifier or not alignment.is_verbatim) and _modifies_next_noun(
        plan, alignment, units
    )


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
    is_hyphenated = " " not in units.sentence.text[units.token(first).start : token.end]
    is_attribute = plan.verb is None and first > 0 and units.classes[first - 1] in _BEFORE_ATTRIBUTE
    return not (is_hyphenated or is_attribute)
