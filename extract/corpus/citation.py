"""From a citation form, as people type it, to a pattern. No parser is needed."""

import re
import unicodedata
from dataclasses import replace

from idiometry.extract.corpus.patterns import Element, Pattern, Slot, pieces, words
from idiometry.extract.languages import Language, fold
from idiometry.extract.languages.lexicon import Lexicon, load_lexicon


def derive_pattern(citation: str, language: Language) -> Pattern:
    lexicon = load_lexicon(language)
    elements = _elements(
        _without_verb_placeholder(unicodedata.normalize("NFC", citation), language), language
    )
    elements, negated = _without_lead_in(elements, language, lexicon)
    verbs = _verb_positions(elements, language, lexicon)
    marked = (replace(each, kind="verb") if index in verbs else each for index, each in enumerate(elements))
    return Pattern(tuple(marked), negated)


def head_verb(pattern: Pattern, language: Language) -> int | None:
    """The position of the verb that heads a verb phrase, or None for any other pattern."""
    fixed = [index for index, element in enumerate(pattern.elements) if element.is_fixed]
    edge = fixed[0 if language.verb_position == "first" else -1]
    if language.verb_position == "last" and pattern.elements[edge].kind != "verb":
        return next((index for index in reversed(fixed) if pattern.elements[index].kind == "verb"), None)
    return edge if pattern.elements[edge].kind == "verb" else None


def _without_verb_placeholder(citation: str, language: Language) -> str:
    """*Do something from scratch* is *from scratch*, and *be bent on doing something* ends in a slot."""
    for placeholder in sorted(language.placeholders.verb):
        before, *after = re.split(rf"\b{re.escape(placeholder)}\b", citation, maxsplit=1, flags=re.IGNORECASE)
        if after and before.strip():
            citation = f"{before}<object>{after[0]}"
        elif after and fold(next(iter(after[0].split()), "")) in language.linking_words:
            citation = after[0]
    return citation


def _elements(citation: str, language: Language) -> list[Element]:
    elements: list[Element] = []
    for piece, optional in pieces(citation):
        piece = piece.strip("<>~=")
        slot = _slot(piece, language)
        word = fold(piece)
        if slot:
            elements.append(Element(slot, optional=optional))
        elif elements and elements[-1].kind == "object" and word in language.possessive_markers:
            elements[-1] = replace(elements[-1], kind="possessor")
        elif elements and elements[-1].kind == "object" and (extended := _extended_slot(word, language)):
            elements[-1] = replace(elements[-1], kind=extended)
        else:
            for each in words(piece, optional, language):
                is_generic = each.spelling in language.generic_pronouns
                elements.append(Element("object", optional=optional) if is_generic else each)
    return elements


def _slot(piece: str, language: Language) -> Slot | None:
    """The slot that a placeholder stands for. One placeholder among alternatives makes them all one."""
    options = piece.split("/")
    if len(options) > 1 and all(fold(option) in language.pronouns for option in options):
        return "object"
    placeholders = language.placeholders
    nominal = placeholders.person | placeholders.thing | {"object"}
    for option in options:
        parts = language.split(option)
        written = {option, fold(option)}
        if written & placeholders.possessive:
            return "possessor"
        if written & placeholders.reflexive:
            return "reflexive"
        if written & nominal:
            return "object"
        if len(parts) == 2 and parts[1] in language.possessive_markers and {parts[0], option[:-2]} & nominal:
            return "possessor"
    return None


def _extended_slot(word: str, language: Language) -> Slot | None:
    """The second word of a placeholder such as *someone else*, with or without a possessive marker."""
    first, *rest = language.split(word)
    if not any(placeholder.endswith(f" {first}") for placeholder in language.placeholders.person):
        return None
    return "possessor" if rest else "object"


def _without_lead_in(
    elements: list[Element], language: Language, lexicon: Lexicon
) -> tuple[list[Element], bool]:
    """Drop the *to* of *to go ape* and the *don't* of *don't bank on it*; say if it was negated."""
    spelled = [each.spelling for each in elements]
    for length in (2, 1):
        lead, rest = spelled[:length], elements[length:]
        if len(rest) < 2 or not _opens_with_verb(rest, language, lexicon):
            continue
        negated = lead[-1] in language.negations and (length == 1 or lead[0] in language.auxiliaries)
        if (
            negated
            and lead[-1] not in language.linking_words
            and _is_surely_verb(rest, language, lexicon, lead)
        ):
            return rest, True
        if length == 1 and lead[0] in language.infinitive_markers:
            return rest, False
    return elements, False


def _is_surely_verb(rest: list[Element], language: Language, lexicon: Lexicon, lead: list[str]) -> bool:
    """*Not lift a finger* is a negated verb phrase, but *no love lost* is not."""
    return lead[-1] not in language.negative_determiners or "noun" not in lexicon.categories(rest[0].spelling)


def _verb_positions(elements: list[Element], language: Language, lexicon: Lexicon) -> set[int]:
    spelled = [each.spelling if each.kind == "word" else "" for each in elements]
    can_be_verb = [
        "verb" in lexicon.categories(word)
        and word not in language.linking_words
        and word not in language.enclitics
        for word in spelled
    ]
    if language.verb_position == "last":
        infinitives = [
            i for i, word in enumerate(spelled) if can_be_verb[i] and word in lexicon.lemmas(word, "verb")
        ]
        return set(infinitives[-1:])
    if _opens_with_verb(elements, language, lexicon):
        conjoined = (
            i for i in range(2, len(spelled)) if can_be_verb[i] and spelled[i - 1] in language.conjunctions
        )
        # Only a bare second verb inflects with the first: *wine and dine*, but not *play cat and mouse*.
        return {0, *(i for i in conjoined if i == 2 or spelled[i - 2] in language.particles)}
    for index in range(1, len(elements)):
        if can_be_verb[index] and _is_finite_verb(elements, index, language, lexicon):
            return {index}
    return set()


def _opens_with_verb(elements: list[Element], language: Language, lexicon: Lexicon) -> bool:
    if not elements or elements[0].kind != "word":
        return False
    word, *later = [each.spelling for each in elements]
    categories = lexicon.categories(word)
    if word in language.linking_words or word in language.pronouns or word in language.partitives:
        return False
    if later and later[0] in language.possessive_markers:
        return False
    if later and later[0] in language.simile_markers and "adj" in categories:
        return False
    if later and (elements[1].kind != "word" or later[0] in language.pronouns):
        return "verb" in categories or not (categories or word in language.negations)
    if "verb" not in categories:
        return False
    lemmas = lexicon.lemmas(word, "verb")
    if lemmas & language.light_verbs and (word in lemmas or categories == {"verb"}):
        return True
    if elements[-1].kind == "object" and word in lemmas:
        return True
    if not later or word in later or (word in language.rarely_verbs and lexicon.has_categories):
        return False
    if word not in lemmas and lexicon.has_categories:
        # *Chomping at the bit* is a verb phrase; *marching orders* and *saved by the bell* are not.
        is_gerund = language.nominal_ending is not None and word.endswith(language.nominal_ending)
        before_noun = "noun" in lexicon.categories(later[0]) and later[0] not in language.linking_words
        return is_gerund and "noun" not in categories and not before_noun
    return categories == {"verb"} or later[0] not in language.genitive_prepositions


def _is_finite_verb(elements: list[Element], index: int, language: Language, lexicon: Lexicon) -> bool:
    """Whether a word after the first is the verb of a clause: *all hell breaks loose*."""
    word, previous = elements[index].spelling, elements[index - 1]
    before = previous.spelling
    if previous.kind == "article" or previous.kind == "possessor" or before in language.linking_words:
        return False
    lemmas = lexicon.lemmas(word, "verb")
    if lemmas & language.auxiliaries and "noun" not in lexicon.categories(word):
        return True
    is_subject = (
        previous.is_slot or before in language.pronouns or lexicon.categories(before) <= {"noun", "verb"}
    )
    if not is_subject or (language.nominal_ending and word.endswith(language.nominal_ending)):
        return False
    following = elements[index + 1].spelling if index + 1 < len(elements) else None
    is_inflected = (
        word not in lemmas and following is not None and following not in language.genitive_prepositions
    )
    return lexicon.categories(word) == {"verb"} or is_inflected
