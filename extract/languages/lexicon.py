"""A language's word list: which forms belong to which lemma, and in which category."""

import csv
import gzip
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Literal

from idiometry.errors import Fault, InputError
from idiometry.extract.languages import Language

Category = Literal["noun", "verb", "adj", "adv"]
Entry = tuple[str, Category, str]  # Form, category, lemma

_LEMMINFLECT_CATEGORIES: dict[str, Category] = {
    "noun": "noun",
    "verb": "verb",
    "aux": "verb",
    "adj": "adj",
    "adv": "adv",
}


class Lexicon:
    def __init__(self, language: Language) -> None:
        self._language = language
        self.has_categories = language.lexicon == "lemminflect"
        self._readings: dict[str, list[tuple[Category, str]]] = defaultdict(list)
        self._forms: dict[tuple[Category, str], list[str]] = defaultdict(list)
        for form, category, lemma in entries(language):
            self._readings[form].append((category, lemma))
            self._forms[category, lemma].append(form)

    def categories(self, word: str) -> set[Category]:
        return {category for category, _ in self._readings_of(word)}

    def lemmas(self, word: str, category: Category) -> set[str]:
        """A word that is itself a lemma has no other: *lay* is not also the past of *lie*."""
        found = {lemma for each, lemma in self._readings_of(word) if each == category}
        return {word} if word in found else found

    def forms(self, word: str, category: Category) -> set[str]:
        """Every form that shares a lemma with `word` in this category."""
        lemmas = self.lemmas(word, category)
        return lemmas.union(*(self._forms.get((category, lemma), ()) for lemma in lemmas))

    def _readings_of(self, word: str) -> list[tuple[Category, str]]:
        if word in self._readings:
            return self._readings[word]
        match = self._language.infinitive and self._language.infinitive.fullmatch(word)
        return [("verb", match[1] + self._language.infinitive_ending)] if match else []


@cache
def load_lexicon(language: Language) -> Lexicon:
    return Lexicon(language)


def entries(language: Language) -> Iterator[Entry]:
    if language.lexicon == "lemminflect":
        yield from _lemminflect_entries()
    elif language.lexicon == "simplemma":
        yield from _simplemma_entries(language)
    for lemma, forms in language.verb_forms.items():
        yield from ((form, "verb", lemma) for form in forms)


def _lemminflect_entries() -> Iterator[Entry]:
    # Importing lemminflect imports spaCy and torch, which takes longer than most searches.
    path = Path(str(distribution("lemminflect").locate_file("lemminflect/resources/lemma_lu.csv.gz")))
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for form, category, lemmas in csv.reader(file):
            if form.islower():
                for lemma in lemmas.split("/"):
                    yield form, _LEMMINFLECT_CATEGORIES[category], lemma


def _simplemma_entries(language: Language) -> Iterator[Entry]:
    from simplemma.strategies import DefaultDictionaryFactory

    try:
        dictionary = DefaultDictionaryFactory().get_dictionary(language.code)
    except ValueError:
        cause = f'simplemma has no word list for {language.code!r}; set lexicon = "none" in the language file'
        raise InputError(Fault(cause)) from None
    # simplemma gives no categories, so the shape of the infinitive tells verbs from the rest.
    infinitive = language.infinitive
    verbs = {
        lemma
        for lemma in set(dictionary.values())
        if infinitive and lemma.islower() and infinitive.fullmatch(lemma)
    }
    for form, lemma in dictionary.items():
        yield form.lower(), "verb" if lemma in verbs else "noun", lemma.lower()
