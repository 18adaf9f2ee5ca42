"""Gives a use its one construction: the first that fits, in the order of `classify`."""

from idiometry.extract.corpus import attachment
from idiometry.extract.corpus import units as word_class
from idiometry.extract.corpus.alignment import Alignment
from idiometry.extract.corpus.plans import Plan
from idiometry.extract.corpus.units import Units
from idiometry.extract.languages import Language

CONSTRUCTIONS = ("base", "adverb_insertion", "adjective_insertion", "passive", "nominalization", "other")


def classify(plan: Plan, alignment: Alignment, units: Units, language: Language) -> tuple[str, str | None]:
    """The construction, and for `other` the kind of variant."""
    own = [*alignment.places, *(unit for gap in alignment.gaps for unit in gap.own)]
    fillers = [unit for gap in alignment.gaps for filler in gap.fillers.values() for unit in filler]
    matched = {units.token_of[unit] for unit in own}
    if _is_nominalization(plan, alignment, units, language):
        return "nominalization", None
    if _is_passive(plan, alignment, units, language):
        return "passive", None
    if _has_adjective(plan, alignment, {*own, *fillers}, units, language):
        return "adjective_insertion", None
    if _has_adverb(alignment, own, fillers, matched, units, language):
        return "adverb_insertion", None
    moves = [move for move in alignment.moves.values() if move != attachment.SEPARATED]
    variants = moves + [variant for gap in alignment.gaps for variant in gap.variants]
    if attachment.SEPARATED in alignment.moves.values() and language.verb_position == "first":
        is_in_order = alignment.places == sorted(alignment.places)
        variants += ["insertion" if is_in_order else attachment.MOVEMENT] * _is_interrupted(plan, alignment)
    return ("other", variants[0]) if variants else ("base", None)


def _is_nominalization(plan: Plan, alignment: Alignment, units: Units, language: Language) -> bool:
    if plan.verb is None:
        return False
    if attachment.NOMINAL in alignment.moves.values():
        return True
    verb = alignment.places[plan.verb]
    # *The coming to terms*, *il gettare acqua sul fuoco*: a non-finite verb with an article of its own.
    word = units.words[verb]
    ending = language.nominal_ending
    is_nominal = word.endswith(ending) if ending else word in plan.anchors[plan.verb].lemmas
    is_cited = word in plan.anchors[plan.verb].element.spellings and bool(ending)
    articles = units.sentence.dependents(units.token_of[verb], "det")
    return is_nominal and not is_cited and any(units.sentence.tokens[each].upos == "DET" for each in articles)


def _is_passive(plan: Plan, alignment: Alignment, units: Units, language: Language) -> bool:
    if plan.verb is None:
        return False
    if attachment.PASSIVE_SUBJECT in alignment.moves.values():
        return True
    place = alignment.places[plan.verb]
    word, anchor = units.words[place], plan.anchors[plan.verb]
    if word in anchor.element.spellings and word not in anchor.lemmas:
        return False  # The citation form has the participle already.
    if anchor.lemmas & language.verbs_without_passive or (
        language.nominal_ending and word.endswith(language.nominal_ending)
    ):
        return False
    # *He's spilled the beans* is often parsed as a passive, which cannot keep its object.
    keeps_object = any(units.token(place).relation == "obj" for place in alignment.places)
    has_slot = any(each.kind == "object" for each in plan.pattern.elements)
    verb, matched = units.token_of[place], {units.token_of[each] for each in alignment.places}
    # The *by* of *fall by the wayside* is often taken for an agent's.
    signs = set(units.sentence.dependents(verb, *attachment.PASSIVE_RELATIONS)) - matched
    return bool(signs) and (has_slot or not keeps_object)


def _has_adjective(
    plan: Plan, alignment: Alignment, taken: set[int], units: Units, language: Language
) -> bool:
    if any(gap.adjectives for gap in alignment.gaps):
        return True
    anchors = zip(plan.anchors, alignment.places, strict=True)
    nouns = {
        units.token_of[place]
        for anchor, place in anchors
        if anchor.is_content
        and anchor.element.kind != "verb"
        and units.token(place).upos in ("NOUN", "PROPN")
    }
    # Before a preposition, an adjective belongs to another noun: *a new across-the-board cut*.
    outside = plan.verb is not None or plan.anchors[0].opens_group or language.adjectives_follow
    return outside and any(
        units.classes[unit] == word_class.ADJECTIVE and token.head in nouns and token.relation == "amod"
        for unit in range(len(units.words))
        if unit not in taken and (token := units.token(unit))
    )


def _has_adverb(
    alignment: Alignment,
    own: list[int],
    fillers: list[int],
    matched: set[int],
    units: Units,
    language: Language,
) -> bool:
    def is_added(unit: int) -> bool:
        return (
            units.classes[unit] == word_class.ADVERB
            and units.words[unit] not in language.question_adverbs
            and units.words[unit] not in language.particles | language.prepositions
            and unit not in own
            and unit not in fillers
        )

    if any(is_added(unit) for gap in alignment.gaps for unit in gap.adverbs):
        return True
    first = min(*own, *fillers, own[0])
    return any(
        is_added(unit) and units.token(unit).head in matched and units.token(unit).relation == "advmod"
        for unit in range(max(0, first - 1), max(own))
    )


def _is_interrupted(plan: Plan, alignment: Alignment) -> bool:
    """Whether more than a filler parts the phrases: *gave the man at the door the creeps* is `base`."""
    return not all(plan.anchors[start].expects("object") for start in alignment.moves)
