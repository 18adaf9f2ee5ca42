"""A sentence as the matcher sees it: folded words, each with a one-letter class.

Hyphens and quotation marks are left out, so *across-the-board* and *spill the "beans"* are verbatim uses.
Closed classes go by spelling and not by tag, so that a tagger's slip cannot hide one.
"""

from collections.abc import Callable

from idiometry.extract.corpus.sentences import Sentence, Token
from idiometry.extract.languages import Language

ARTICLE, DETERMINER, POSSESSIVE, MARKER = "A", "D", "P", "S"
PRONOUN, REFLEXIVE, EITHER_PRONOUN = "O", "F", "H"  # *Her* is either a possessive or an object.
NOUN, ADJECTIVE, NUMERAL, ADVERB, NEGATION = "N", "J", "M", "R", "G"
VERB, AUXILIARY, PREPOSITION, CONJUNCTION, COMMA, OTHER = "V", "X", "I", "C", ",", "?"

_BY_TAG = {
    "ADJ": ADJECTIVE,
    "ADP": PREPOSITION,
    "ADV": ADVERB,
    "AUX": AUXILIARY,
    "CCONJ": CONJUNCTION,
    "DET": DETERMINER,
    "NOUN": NOUN,
    "NUM": NUMERAL,
    "PRON": PRONOUN,
    "PROPN": NOUN,
    "VERB": VERB,
}
_UNSEEN = frozenset({"-", '"', "“", "”", "«", "»", "„", "''", "_", "*", "~", ""})


class Units:
    def __init__(
        self, sentence: Sentence, language: Language, split: Callable[[str], tuple[str, ...]]
    ) -> None:
        """`split` is the language's, with a cache."""
        self.sentence = sentence
        self.words: list[str] = []
        self.lemmas: list[str] = []
        self.token_of: list[int] = []
        self._language = language
        self._classes: str | None = None
        for index, token in enumerate(sentence.tokens):
            parts = split(token.form)
            for part in parts:
                if part in _UNSEEN or (part == "'" and not self._follows_plural(token)):
                    continue
                self.words.append(part)
                self.lemmas.append(token.lemma.lower() if len(parts) == 1 else part)
                self.token_of.append(index)

    def token(self, unit: int) -> Token:
        return self.sentence.tokens[self.token_of[unit]]

    @property
    def classes(self) -> str:
        if self._classes is None:
            self._classes = self._classify()
        return self._classes

    def _follows_plural(self, token: Token) -> bool:
        """Whether a lone apostrophe is a possessive marker and not a quotation mark."""
        return token.relation == "case" or (token.upos != "PUNCT" and "".join(self.words[-1:]).endswith("s"))

    def _classify(self) -> str:
        language = self._language
        classes = [_class_of(word, self.token(unit), language) for unit, word in enumerate(self.words)]
        for unit in range(1, len(classes)):
            # The *a lot of* in *pull a lot of strings* is one determiner.
            if (
                self.words[unit] in language.genitive_prepositions
                and self.words[unit - 1] in language.partitives
            ):
                classes[unit - 1] = classes[unit] = DETERMINER
        return "".join(classes)


def _class_of(word: str, token: Token, language: Language) -> str:
    if word in language.possessive_markers and token.upos not in ("AUX", "VERB"):
        return MARKER
    if word in language.articles and (token.upos != "PRON" or word not in language.pronouns):
        return ARTICLE
    if word in language.possessives:
        return EITHER_PRONOUN if word in language.pronouns else POSSESSIVE
    if word in language.reflexives:
        return REFLEXIVE
    if token.relation == "det" or word in language.negative_determiners:
        return POSSESSIVE if "Poss=Yes" in token.feats else DETERMINER
    if word in language.pronouns and token.upos != "ADP":
        return PRONOUN
    if word in language.negations and token.upos != "ADP":
        return NEGATION
    if token.relation == "amod":
        return DETERMINER if word in language.partitives else ADJECTIVE
    return COMMA if word == "," else _BY_TAG.get(token.upos, OTHER)
