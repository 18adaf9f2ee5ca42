"""An idiom's slots: the noun groups and free positions whose variation makes up its profile."""

from dataclasses import dataclass

from idiometry.extract.corpus.plans import Anchor, Plan
from idiometry.extract.languages import Language
from idiometry.extract.languages.lexicon import load_lexicon


@dataclass(frozen=True)
class Slot:
    label: str
    anchor: int | None = None
    """The fixed word that heads it."""
    filler: int | None = None
    """For a free slot, its place among the pattern's slots."""
    is_argument: bool = False
    """Whether it depends on the head verb, and so has a place in the order."""


def slots_of(plan: Plan, language: Language) -> list[Slot]:
    """In citation order. A reflexive is bound by the subject, so it is no free slot."""
    slots, fillers = [], 0
    starts = {phrase.start for phrase in plan.phrases}
    for index, waiting in enumerate([*(anchor.before for anchor in plan.anchors), plan.after]):
        for element in (each for each in waiting if each.is_slot):
            if element.kind != "reflexive":
                # The slot of *get the better of someone* hangs on the noun, that of *dream of* on the verb.
                previous = (
                    plan.anchors[index - 1].element.spelling if index and index - 1 not in starts else ""
                )
                is_argument = element.kind == "object" and previous not in language.genitive_prepositions
                slots.append(Slot("XYZ"[fillers : fillers + 1] or f"X{fillers}", None, fillers, is_argument))
            fillers += 1
        if index < len(plan.anchors) and (head := _group_head(plan, index, language)) is not None:
            first = max(start for start in starts if start <= index)
            is_argument = not any(anchor.opens_group for anchor in plan.anchors[first:index])
            slots.append(Slot(plan.anchors[head].element.spelling, head, None, is_argument))
    return slots


def fixed_arguments(plan: Plan) -> int:
    """The head's dependents whose own head word is fixed. A particle is not an argument."""
    if plan.verb is None:
        return max(0, sum(anchor.opens_group for anchor in plan.anchors) - 1)
    others = (phrase for phrase in plan.phrases if plan.verb not in phrase)
    return sum(any(plan.anchors[index].is_content for index in phrase) for phrase in others)


def head_anchor(plan: Plan, slots: list[Slot]) -> int:
    """The verb, or else the first noun, or else the first content word."""
    candidates = [plan.verb, *(slot.anchor for slot in slots)]
    candidates += [index for index, anchor in enumerate(plan.anchors) if anchor.is_content]
    return next((index for index in candidates if index is not None), 0)


def _group_head(plan: Plan, index: int, language: Language) -> int | None:
    """The noun of the group that opens at this anchor: *profile* in *a low profile*."""
    if not plan.anchors[index].opens_group:
        return None
    phrase = next(phrase for phrase in plan.phrases if index in phrase)
    group = [index]
    while (following := group[-1] + 1) in phrase and _continues_group(plan.anchors[following]):
        group.append(following)
    is_determined = any(each.kind in ("article", "possessor") for each in plan.anchors[index].before)
    for member in group if language.adjectives_follow else reversed(group):
        categories = load_lexicon(language).categories(plan.anchors[member].element.spelling)
        if "noun" in categories or not categories:
            return member
    return group[-1] if is_determined else None


def _continues_group(anchor: Anchor) -> bool:
    return anchor.is_content and not anchor.opens_group and anchor.element.kind != "verb"
