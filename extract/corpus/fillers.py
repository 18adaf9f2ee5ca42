"""The word that fills each free slot of a use."""

from idiometry.extract.corpus import units as word_class
from idiometry.extract.corpus.alignment import Alignment
from idiometry.extract.corpus.patterns import Element
from idiometry.extract.corpus.plans import Plan
from idiometry.extract.corpus.units import Units


def slot_fillers(plan: Plan, alignment: Alignment, units: Units) -> list[int | None]:
    """The head token of each slot's filler, in the pattern's order; None where a slot is empty."""
    fillers = []
    for index, (anchor, gap) in enumerate(zip(plan.anchors, alignment.gaps, strict=True)):
        for slot in (element for element in anchor.before if element.is_slot):
            inside = gap.fillers.get(slot.kind)
            fillers.append(
                _head_of(inside, units) if inside else _by_parse(plan, slot, index, alignment, units)
            )
    slots_after = (element for element in plan.after if element.is_slot)
    return fillers + [_by_parse(plan, slot, len(plan.anchors), alignment, units) for slot in slots_after]


def _head_of(filler: list[int], units: Units) -> int:
    nominal = word_class.NOUN + word_class.PRONOUN + word_class.POSSESSIVE + word_class.EITHER_PRONOUN
    return units.token_of[
        next((unit for unit in reversed(filler) if units.classes[unit] in nominal), filler[0])
    ]


def _by_parse(plan: Plan, slot: Element, following: int, alignment: Alignment, units: Units) -> int | None:
    """The filler of a slot before anchor `following`, where it does not stand in the gap."""
    sentence, tokens = units.sentence, units.sentence.tokens
    matched = [units.token_of[place] for place in alignment.places]
    if slot.kind == "possessor":
        noun = matched[min(following, len(matched) - 1)]
        noun = tokens[noun].head if tokens[noun].head in matched and tokens[noun].relation == "amod" else noun
        found = sentence.dependents(noun, "nmod", "det:poss")
    elif (
        following
        and not plan.anchors[following - 1].is_content
        and tokens[matched[following - 1]].relation in ("case", "mark")
    ):
        found = [tokens[matched[following - 1]].head]
    elif plan.verb is not None:
        # A reflexive clitic is `expl`, and so fills no object slot.
        relations = ("obj", "iobj", "nsubj:pass") if slot.kind == "object" else ("obj", "iobj", "expl")
        found = sentence.dependents(matched[plan.verb], *relations)
    else:
        found = []
    return next((token for token in found if token >= 0 and token not in matched), None)
