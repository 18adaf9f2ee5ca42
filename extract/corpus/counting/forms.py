"""An idiom's surface forms, for indexes that count exact strings."""

import math
from itertools import product

from idiometry.errors import Fault, InputError
from idiometry.extract.corpus.patterns import Element, Pattern
from idiometry.extract.corpus.plans import make_plan
from idiometry.extract.corpus.slots import slots_of
from idiometry.extract.languages import Language
from idiometry.extract.languages.lexicon import load_lexicon

MAX_FORMS = 20_000


def surface_forms(idiom: str, pattern: Pattern, language: Language) -> list[str]:
    """Every inflection and pronoun, each also with a capital. No form holds another, so counts add up."""
    plan = make_plan(pattern, language)
    fixed = [index for index, element in enumerate(pattern.elements) if element.is_fixed]
    nouns = {fixed[slot.anchor] for slot in slots_of(plan, language) if slot.anchor is not None}
    # At an edge, what may be absent or be anything would only count the same uses again.
    inner = [
        index for index, each in enumerate(pattern.elements) if not each.optional and each.kind != "object"
    ]
    options = [
        _options(pattern.elements[index], index in nouns, language)
        for index in range(inner[0], inner[-1] + 1)
    ]
    if (count := 2 * math.prod(map(len, options))) > MAX_FORMS:
        raise InputError(
            Fault(f"{idiom!r} has {count:,} forms, over the limit of {MAX_FORMS:,}; give a narrower pattern")
        )
    typed = _as_typed(idiom, language)
    forms = {_written(_agreeing(words, pattern, language), typed, language) for words in product(*options)}
    forms = {form for form in forms if not any(part in forms for part in _parts(form))}
    return sorted(forms | {form[0].upper() + form[1:] for form in forms})


def _options(element: Element, is_noun: bool, language: Language) -> list[str]:
    lexicon, fillers = load_lexicon(language), language.fillers
    if element.is_slot:
        words = set(getattr(fillers, element.kind))
    elif element.kind == "verb" or (is_noun and element.kind == "word"):
        words = {*element.spellings}
        words.update(
            *(lexicon.forms(word, "verb" if element.kind == "verb" else "noun") for word in element.spellings)
        )
        words -= language.enclitics
    else:
        words = set(element.spellings)
    return sorted(words | ({""} if element.optional or not words else set()))


def _agreeing(words: tuple[str, ...], pattern: Pattern, language: Language) -> list[str]:
    """*Pull a faces* becomes *pull faces*."""
    lexicon, cited = load_lexicon(language), {word for each in pattern.elements for word in each.spellings}
    kept: list[str] = []
    article = None
    for word in filter(None, words):
        if word in language.indefinite_articles:
            article = len(kept)
        elif word in language.linking_words:
            article = None
        elif article is not None and word not in cited and lexicon.lemmas(word, "noun") - {word}:
            del kept[article]
            article = None
        kept.append(word)
    return kept


def _as_typed(idiom: str, language: Language) -> dict[tuple[str, ...], str]:
    """The citation form's spelling of words that a pattern takes apart or folds: *can't*, *sul*, *Dutch*."""
    words = [word.strip("(),.!?").replace("’", "'") for word in idiom.replace("/", " ").split()]
    has_own_capitals = not all(word[:1].isupper() for word in words if len(word) > 3)
    return {
        language.split(word): word if has_own_capitals and position else word.lower()
        for position, word in enumerate(words)
        if word
    }


def _written(words: list[str], typed: dict[tuple[str, ...], str], language: Language) -> str:
    written, position = "", 0
    while position < len(words):
        ends = (end for end in range(len(words), position, -1) if tuple(words[position:end]) in typed)
        end = next(ends, position + 1)
        word = typed.get(tuple(words[position:end]), words[position])
        is_joined = word in language.possessive_markers or (language.elision and written.endswith("'"))
        written, position = written + ("" if is_joined else " ") + word, end
    return written.strip()


def _parts(form: str) -> list[str]:
    words = form.split()
    spans = product(range(len(words)), range(1, len(words) + 1))
    return [" ".join(words[start:end]) for start, end in spans if 0 < end - start < len(words)]
