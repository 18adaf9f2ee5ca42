"""The forms that a citation form takes once what another list might leave out is left out."""

from collections.abc import Callable, Iterator
from itertools import islice

from idiometry.extract.datasets.spelling import PERSON, SLOTS, THING, idiom_words
from idiometry.extract.languages import Language

Form = tuple[str, ...]
Rules = frozenset[str]

# Only one of two spellings may lose these: "get the sack" is not "give someone the sack", nor is
# "have an eye for something" "have an eye on something".
ONE_SIDED = frozenset({"light_verb", "complement", "article"})
MAX_FORMS = 256


def reduced_forms(idiom: str, language: Language) -> dict[Form, Rules]:
    """Each form of the idiom, with the rules that lead to it. The idiom's own words need none."""
    forms = {idiom_words(idiom, language): Rules()}
    for rule, reduce in _RULES.items():
        for form, rules in list(forms.items()):
            for reduced in islice(reduce(form, language), MAX_FORMS):
                if reduced and len(forms) < MAX_FORMS:
                    forms.setdefault(reduced, rules | {rule})
    return forms


def alternatives(form: Form, language: Language) -> Iterator[Form]:
    """be/get up to speed; have bad blood (between)"""
    if "(" in form and ")" in form[form.index("(") :]:
        start = form.index("(")
        end = form.index(")", start)
        choices = [form[:start] + inside + form[end + 1 :] for inside in (form[start + 1 : end], ())]
    elif "/" in form[1:-1]:
        start = end = form.index("/", 1)
        while form[end + 2 : end + 3] == ("/",):
            end += 2
        choices = [(*form[: start - 1], word, *form[end + 2 :]) for word in form[start - 1 : end + 2 : 2]]
    else:
        return
    for choice in choices:
        yield choice
        yield from alternatives(choice, language)


def _infinitive(form: Form, language: Language) -> Iterator[Form]:
    """(to) mean business, but not "to the letter" or "to a fault"."""
    determiners = language.articles | language.quantifiers | SLOTS
    if len(form) > 2 and form[0] in language.infinitive_markers and form[1] not in determiners:
        yield form[1:]


def _negation(form: Form, language: Language) -> Iterator[Form]:
    """(not) lift a finger; (won't) break the bank. "Not at all" keeps too little without it."""
    start = 1 if form and form[0] in language.auxiliaries - language.copulas else 0
    negated = form[start : start + 1] and form[start] in language.negations - language.prepositions
    if negated and _content_words(rest := form[start + 1 :], language) >= 2:
        yield rest


def _quantifier(form: Form, language: Language) -> Iterator[Form]:
    """pull (some) strings"""
    rest = tuple(word for word in form[:-1] if word not in language.quantifiers) + form[-1:]
    if _content_words(rest, language) >= 2:
        yield rest


def _object(form: Form, language: Language) -> Iterator[Form]:
    """keep tabs on (someone)"""
    if len(form) > 2 and form[-1] in (PERSON, THING) and _is_distinctive(form[:-1], language):
        yield form[:-1]


def _complement(form: Form, language: Language) -> Iterator[Form]:
    """strike a chord (with someone); come to terms (with). A last particle stays: "get a move on"."""
    if len(form) > 2 and form[-1] in (PERSON, THING) and form[-2] in language.prepositions:
        rest = form[:-2]
    elif form and form[-1] in language.prepositions - language.particles:
        rest = form[:-1]
    else:
        return
    # "in the light of" and "on the back of" are prepositions themselves, and nothing without their "of".
    if _is_distinctive(rest, language) and rest[0] not in language.prepositions:
        yield rest


def _light_verb(form: Form, language: Language) -> Iterator[Form]:
    """(be) out of line; (do something) from scratch; (give someone) the green light"""
    if len(form) > 2 and form[0] in language.light_verbs:
        rest = form[2:] if form[1] in (PERSON, THING) else form[1:]
        # One noun is not the idiom that it stands in: "the trick", "a heart".
        if _words_beside(rest, SLOTS | language.articles) >= 2:
            yield rest


def _article(form: Form, language: Language) -> Iterator[Form]:
    """(the) odd one out. An inner article stays: "out of the question" is not "out of question"."""
    if form and form[0] in language.articles and _words_beside(form[1:], SLOTS) >= 2:
        yield form[1:]


def _is_distinctive(form: Form, language: Language) -> bool:
    """Whether enough is left to name the idiom: "be nuts" is not "be nuts about something"."""
    return _content_words(form, language) >= 2 or _words_beside(form, SLOTS | language.copulas) >= 3


def _content_words(form: Form, language: Language) -> int:
    return _words_beside(form, SLOTS | language.articles | language.prepositions | language.copulas)


def _words_beside(form: Form, ignored: frozenset[str]) -> int:
    return sum(word not in ignored for word in form)


# In the order in which they apply, each to the results of those before it.
_RULES: dict[str, Callable[[Form, Language], Iterator[Form]]] = {
    "alternative": alternatives,
    "infinitive": _infinitive,
    "negation": _negation,
    "quantifier": _quantifier,
    "complement": _complement,
    "object": _object,
    "light_verb": _light_verb,
    "article": _article,
}
