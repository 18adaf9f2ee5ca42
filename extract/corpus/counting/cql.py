"""Sketch Engine queries for the five constructions, in the tag set of its English corpora.

No use matches two of an idiom's queries. An idiom has no query for a construction that it cannot have.
"""

import re
from collections.abc import Iterable

from idiometry.extract.corpus.patterns import Element, Pattern
from idiometry.extract.corpus.plans import Anchor, Plan, make_plan
from idiometry.extract.corpus.slots import slots_of
from idiometry.extract.languages import Language

_ADJECTIVE = '[tag="JJ.*"]'
_DETERMINER = '[tag="DT|PPZ"]?'
_SLOTS = {
    "object": f'([tag="PP"]|{_DETERMINER}{_ADJECTIVE}{{0,2}}[tag="N.*"]{{1,2}})',
    # A possessive noun is one token, with a tag that ends in Z.
    "possessor": f'([tag="PPZ"]|{_DETERMINER}[tag="JJ.*|N.*"]?[tag="(N.*|CD)Z"])',
    "reflexive": '[lc=".+sel(f|ves)"]',
}


def queries(pattern: Pattern, language: Language) -> dict[str, str]:
    plan = make_plan(pattern, language)
    not_adverbs = language.negations | language.question_adverbs | {"n't"}
    adverb = f'[tag="RB.*" & lc!="{_any(not_adverbs)}"]'
    nouns = {slot.anchor for slot in slots_of(plan, language) if slot.anchor is not None}
    starts = {max(index for index in range(noun + 1) if plan.anchors[index].opens_group) for noun in nouns}
    breaks = [phrase.start for phrase in plan.phrases if phrase.start]

    def sequence(
        adverbs: dict[int, str], adjectives: dict[int, str], indices: Iterable[int] | None = None
    ) -> str:
        chosen = range(len(plan.anchors)) if indices is None else indices
        return "".join(
            adverbs.get(index, "") + _anchored(plan, index, adjectives.get(index, ""), language)
            for index in chosen
        )

    any_adverbs, any_adjectives = (
        dict.fromkeys(breaks, f"{adverb}{{0,2}}"),
        dict.fromkeys(starts, f"{_ADJECTIVE}{{0,2}}"),
    )
    base = sequence({}, {})
    with_adverb = [adverb + sequence(any_adverbs, {})]
    with_adverb += [sequence(any_adverbs | {index: f"{adverb}{{1,2}}"}, {}) for index in breaks]
    with_adjective = [
        sequence(any_adverbs, any_adjectives | {index: f"{_ADJECTIVE}{{1,2}}"})
        for index in sorted(starts)
        if index or plan.anchors[0].before
    ]
    found = {"adverb_insertion": _either(with_adverb), "adjective_insertion": _either(with_adjective)}
    if plan.verb == 0 and len(plan.phrases) > 1:
        verb, first = plan.anchors[0], plan.anchors[1]
        has_slot = first.expects("object") is not None
        rest = range(1, len(plan.anchors))
        moved = range(0) if has_slot else plan.phrases[1]
        subject = sequence({}, any_adjectives, moved)
        after = sequence({}, any_adjectives, (index for index in rest if index not in moved))
        gerunds = [form for form in verb.forms if form.endswith(language.nominal_ending or " ")]
        if gerunds and (has_slot or first.opens_group):
            found["nominalization"] = f'[lc="{_any(gerunds)}"][lc="of"]{sequence({}, any_adjectives, rest)}'
        if (has_slot or first.opens_group) and verb.lemmas.isdisjoint(language.verbs_without_passive):
            auxiliary = (
                f'[tag="MD|V[BH].*|RB.*|TO"]{{0,3}}[lemma="{_any(language.passive_auxiliaries)}"]'
                f'[tag="RB.*"]{{0,2}}'
            )
            participle = f'[lc="{_any(verb.forms)}" & tag="V.N"]'
            found["passive"] = (
                subject + auxiliary + participle + after.replace(_SLOTS["object"], "", has_slot)
            )
    plain = {"base": f"({base} !within ({adverb}{base}))"} | {
        name: query for name, query in found.items() if query
    }
    return {name: f"{query} within <s/>" for name, query in plain.items()}


def _anchored(plan: Plan, index: int, adjectives: str, language: Language) -> str:
    """A fixed word with what the pattern puts before it.

    At the start, only a determiner narrows the search.
    """
    anchor: Anchor = plan.anchors[index]
    following = plan.anchors[index + 1].element.spelling if index + 1 < len(plan.anchors) else ""
    if anchor.element.spelling in language.possessive_markers:
        return ""
    before = (each for each in anchor.before if index or (each.kind != "object" and not each.optional))
    marker = following if following in language.possessive_markers else ""
    forms = anchor.forms | ({"n't"} if "not" in anchor.forms else set())
    word = f'[lc="{_any(form + marker for form in forms - language.possessive_markers)}"]'
    return "".join(_loose(each, language) for each in before) + adjectives + word


def _loose(element: Element, language: Language) -> str:
    is_indefinite = element.spelling in language.indefinite_articles
    words = language.indefinite_articles if is_indefinite else element.spellings
    return _SLOTS.get(element.kind, f'[lc="{_any(words)}"]') + "?" * element.optional


def _either(sequences: list[str]) -> str:
    return f"({'|'.join(sequences)})" if sequences else ""


def _any(words: Iterable[str]) -> str:
    return "|".join(re.sub(r'[.^$*+?()\[\]{}|\\"]', r"\\\g<0>", word) for word in sorted(set(words)))
