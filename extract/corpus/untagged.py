"""A sentence that no parser has seen: enough for the matcher to find an idiom in citation order."""

import re

from idiometry.extract.corpus.sentences import ROOT, Sentence, Token
from idiometry.extract.languages import APOSTROPHES, HYPHENS, Language, fold
from idiometry.extract.languages.lexicon import load_lexicon

_TOKEN = re.compile(rf"(?:(?<=\s)[']\b(?=s\b))?\w+(?:['{APOSTROPHES}{re.escape(HYPHENS)}]\w+)*|\S")


def untagged(text: str, language: Language) -> Sentence:
    return Sentence(
        text,
        [
            Token(word[0], word[0], _likely_tag(fold(word[0]), language), "_", ROOT, "dep", *word.span())
            for word in _TOKEN.finditer(text)
        ],
    )


def _likely_tag(word: str, language: Language) -> str:
    if not any(map(str.isalnum, word)):
        return "PUNCT"
    if word in language.linking_words or word in language.particles:
        return "CCONJ" if word in language.conjunctions else "ADP"
    categories = load_lexicon(language).categories(word)
    tags = {"noun": "NOUN", "adj": "ADJ", "adv": "ADV", "verb": "VERB"}
    return next((tag for category, tag in tags.items() if category in categories), "NOUN")
