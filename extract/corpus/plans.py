"""A pattern made ready for searching: its fixed words, what may stand between them, and its phrases."""

import re
from dataclasses import dataclass
from functools import cache

from idiometry.extract.corpus.citation import head_verb
from idiometry.extract.corpus.patterns import Element, Pattern
from idiometry.extract.languages import Language
from idiometry.extract.languages.lexicon import Lexicon, load_lexicon

MAX_GAP = 7
_MAX_MODIFIERS = 3
NEEDED_DISTINCTIVENESS = (0, 1.25, 2, 3)
"""What an idiom needs to bear no, one, two and three departures from its citation form."""
MAX_REACH = 14
"""Words that may stand between a verb and a phrase that the parse attaches to it."""

# Regular expressions over the word classes of `units.py`.
_MODIFIER = "(?:R{0,2}[JM]|N|[,C](?=R{0,2}J))"
_POSSESSOR = "(?:[PH]J?|[PH]?(?:[JNMO]{1,4}|.)S)"
_OBJECT = f"(?:[AD]{{0,3}}{_POSSESSOR}?{_MODIFIER}{{0,3}}N|D?[OHFDM]D?)"
NOMINAL_GAP = f"(?P<determiner>[AD]{{0,4}})(?P<possessor>{_POSSESSOR})?(?P<modifiers>{_MODIFIER}{{0,4}})"


@dataclass(frozen=True)
class Anchor:
    """A fixed word, with the articles, slots and optional words that the pattern puts before it."""

    element: Element
    forms: frozenset[str]
    lemmas: frozenset[str]
    is_content: bool
    before: tuple[Element, ...]
    gap: re.Pattern[str]
    opens_group: bool
    """Whether a determiner could stand before it: *low*, and not *profile*, in *keep a low profile*."""
    prefix: str | None = None
    stem_forms: frozenset[str] = frozenset()
    """A separable verb is also found as one of these, with its prefix further on."""

    def expects(self, kind: str) -> Element | None:
        return next((element for element in self.before if element.kind == kind), None)


@dataclass(frozen=True)
class Plan:
    pattern: Pattern
    anchors: tuple[Anchor, ...]
    after: tuple[Element, ...]
    verb: int | None
    """The anchor that heads a verb phrase."""
    phrases: tuple[range, ...]
    """Runs of anchors that stay together. The head verb is a phrase of its own."""
    weight: int
    """How many words identify the idiom. The fewer, the less it can vary and still be itself."""
    distinctiveness: float
    """The same, graded: a common word counts half, a light verb or a function word a quarter."""
    may_end_in_modifier: bool
    """Whether its last word could just as well begin a longer noun phrase: *in the black box*."""
    may_move: bool
    """Whether its phrases can leave their order. *Be around* has no passive, and is too plain to move."""

    def max_gap(self, anchor: Anchor) -> int:
        """Words that may stand before this fixed word on the evidence of their classes alone."""
        is_open = self.weight > 1 or any(element.is_slot for element in anchor.before)
        return MAX_GAP if is_open else len(anchor.before) + _MAX_MODIFIERS


def make_plan(pattern: Pattern, language: Language) -> Plan:
    lexicon = load_lexicon(language)
    verb_element = head_verb(pattern, language)
    anchors: list[Anchor] = []
    waiting: list[Element] = []
    verb = None
    for index, element in enumerate(pattern.elements):
        if not element.is_fixed:
            waiting.append(element)
            continue
        if index == verb_element:
            verb = len(anchors)
        following = pattern.elements[index + 1] if index + 1 < len(pattern.elements) else None
        previous = anchors[-1] if anchors else None
        anchors.append(_anchor(element, previous, tuple(waiting), following, language, lexicon))
        waiting = []
    content = [anchor for anchor in anchors if anchor.is_content]
    weight = sum(not anchor.lemmas & language.light_verbs for anchor in content)
    last = anchors[-1]
    is_bare = not last.expects("article") and not last.expects("possessor")
    may_modify = (
        last.element.kind != "verb"
        and not waiting
        and not any(anchor.element.spelling in language.conjunctions for anchor in anchors)
        and (
            weight < 2
            or (verb is not None and len(content) == 2 and (is_bare or _may_be_adjective(last, lexicon)))
        )
    )
    distinctiveness = sum(_distinctiveness(anchor, language) for anchor in anchors)
    phrases = _phrases(anchors, verb, language)
    has_noun = any(anchor.opens_group for anchor in anchors)
    may_move = verb is not None and (has_noun or distinctiveness >= NEEDED_DISTINCTIVENESS[1])
    return Plan(
        pattern, tuple(anchors), tuple(waiting), verb, phrases, weight, distinctiveness, may_modify, may_move
    )


def _distinctiveness(anchor: Anchor, language: Language) -> float:
    if not anchor.is_content or anchor.lemmas & language.light_verbs:
        return 0.25
    return 0.5 if anchor.lemmas & language.common_words else 1


def _may_be_adjective(anchor: Anchor, lexicon: Lexicon) -> bool:
    return "adj" in lexicon.categories(anchor.element.spelling)


def _is_content(element: Element, language: Language) -> bool:
    closed = (language.linking_words, language.particles, language.pronouns, language.possessive_markers)
    return element.kind == "verb" or (
        element.is_fixed and not any(element.spelling in words for words in closed)
    )


def _anchor(
    element: Element,
    previous: Anchor | None,
    before: tuple[Element, ...],
    following: Element | None,
    language: Language,
    lexicon: Lexicon,
) -> Anchor:
    # After a determiner, a particle's spelling is a noun or an adjective: *behind someone's back*.
    is_determined = bool(before) and before[-1].kind in ("article", "possessor")
    is_content = _is_content(element, language) or is_determined
    after_verb = previous is not None and previous.element.kind == "verb"
    after_content = previous is not None and previous.is_content and not after_verb
    opens_group = is_content and element.kind != "verb" and (bool(before) or not after_content)
    forms, lemmas = set(element.spellings), set[str]()
    prefix, stem_forms = None, set[str]()
    for word in element.spellings:
        if element.kind == "verb":
            forms |= lexicon.forms(word, "verb")
            lemmas |= lexicon.lemmas(word, "verb") or {word}
            prefix = _separable_prefix(word, language, lexicon)
            if prefix:
                stem_forms |= lexicon.forms(word.removeprefix(prefix), "verb")
        elif element.kind == "word" and is_content:
            is_modifier = (
                following is not None and _is_content(following, language) and not language.adjectives_follow
            )
            lemmas |= lexicon.lemmas(word, "noun") or {word}
            forms |= lexicon.forms(word, "adj" if is_modifier and lexicon.has_categories else "noun")
            if not lexicon.categories(word) and language.plural_ending:
                forms.add(word + language.plural_ending)
            if not before and following is None and lexicon.has_categories:
                if after_content and not word.endswith(language.nominal_ending or " "):
                    forms |= lexicon.forms(word, "verb")  # *The penny drops* may be a clause.
                elif after_verb:
                    forms |= lexicon.forms(word, "adj")  # *Dig deeper*
    has_object = any(each.kind in ("object", "reflexive") for each in before)
    takes_object = has_object or (
        after_verb and not before and not (is_content and _is_noun(element, lexicon))
    )
    gap = _gap(element.kind == "verb", is_content, takes_object, after_content and language.adjectives_follow)
    return Anchor(
        element,
        frozenset(forms),
        frozenset(lemmas),
        is_content,
        before,
        gap,
        opens_group,
        prefix,
        frozenset(stem_forms),
    )


def _is_noun(element: Element, lexicon: Lexicon) -> bool:
    categories = lexicon.categories(element.spelling)
    return not categories & {"adj", "adv"} and categories != {"verb"}


def _separable_prefix(verb: str, language: Language, lexicon: Lexicon) -> str | None:
    fitting = [
        prefix
        for prefix in language.separable_prefixes
        if verb.startswith(prefix) and len(lexicon.forms(verb.removeprefix(prefix), "verb")) > 1
    ]
    return max(fitting, key=len, default=None)


@cache
def _gap(is_verb: bool, is_content: bool, takes_object: bool, after_noun: bool) -> re.Pattern[str]:
    """What may stand before a fixed word."""
    trailing = "(?P<trailing>(?:R?J){0,2})" if after_noun else "(?P<trailing>)"
    adverbs = "[RGX]{0,4}" if is_verb else "[RGF]{0,3}?"
    slot = f"(?P<object>{_OBJECT})?[RG]{{0,2}}?" if takes_object else "(?P<object>)"
    # What follows the groups is a degree adverb: *in the very long run*.
    nominal = (
        f"{NOMINAL_GAP}R?" if is_content and not is_verb else "(?P<determiner>)(?P<possessor>)(?P<modifiers>)"
    )
    return re.compile(f"(?P<comma>,?){trailing}{adverbs}{slot}{nominal}")


def _phrases(anchors: list[Anchor], verb: int | None, language: Language) -> tuple[range, ...]:
    if verb is None:
        return (range(len(anchors)),)
    starts = [0]
    for index in range(1, len(anchors)):
        anchor, previous = anchors[index], anchors[index - 1]
        word, previous_word = anchor.element.spelling, previous.element.spelling
        ends_phrase = previous.is_content or previous_word in language.pronouns
        is_particle = (
            previous_word in language.particles
            and index - 1 == verb + 1
            and word not in language.prepositions
        )
        is_genitive = word in language.genitive_prepositions and language.verb_position == "first"
        opens = (word in language.prepositions | language.particles and not is_genitive) or bool(
            anchor.before
        )
        # The *clean* of *wipe the slate clean* stays behind in a passive.
        is_result = (
            index == len(anchors) - 1
            and previous.opens_group
            and _may_be_adjective(anchor, load_lexicon(language))
            and not _may_be_adjective(previous, load_lexicon(language))
        )
        if verb in (index, index - 1) or (ends_phrase and opens) or is_particle or is_result:
            starts.append(index)
    return tuple(map(range, starts, [*starts[1:], len(anchors)]))
