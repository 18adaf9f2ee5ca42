"""What is particular to a language: one TOML file, and the splitting of its written words."""

import re
import tomllib
import unicodedata
from functools import cache, cached_property
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from idiometry.errors import Fault, InputError
from idiometry.extract.languages.inventory import Inventory

BUILT_IN = Path(__file__).parent
APOSTROPHES = "’‘ʼ´`"
HYPHENS = "-‐‑"
_PLAIN = str.maketrans(dict.fromkeys(APOSTROPHES, "'") | dict.fromkeys(HYPHENS, "-"))

Words = frozenset[str]


def fold(text: str) -> str:
    """The spelling by which words are compared: composed, lower case, plain apostrophes and hyphens."""
    return (
        text.lower()
        if text.isascii() and "`" not in text
        else (unicodedata.normalize("NFC", text).translate(_PLAIN).lower())
    )


class Placeholders(BaseModel):
    """What people type in a citation form for a free slot."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    person: Words = Words()
    thing: Words = Words()
    possessive: Words = Words()
    reflexive: Words = Words()
    verb: Words = Words()


class Fillers(BaseModel):
    """The pronouns that stand in each kind of slot in an idiom's surface forms."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    object: Words = Words()
    possessor: Words = Words()
    reflexive: Words = Words()


class Language(BaseModel):
    """The contents of a language file. docs/languages.md explains each key."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    code: str
    parser: str | None = None
    lexicon: Literal["lemminflect", "simplemma", "none"] = "simplemma"
    verb_position: Literal["first", "last"] = "first"
    adjectives_follow: bool = False
    infinitive: re.Pattern[str] | None = None
    infinitive_ending: str = ""
    nominal_ending: str | None = None
    plural_ending: str | None = None
    definite_articles: Words = Words()
    indefinite_articles: Words = Words()
    quantifiers: Words = Words()
    partitives: Words = Words()
    possessives: Words = Words()
    possessive_markers: Words = Words()
    pronouns: Words = Words()
    generic_pronouns: Words = Words()
    relative_pronouns: Words = Words()
    reflexives: Words = Words()
    prepositions: Words = Words()
    particles: Words = Words()
    separable_prefixes: Words = Words()
    genitive_prepositions: Words = Words()
    simile_markers: Words = Words()
    conjunctions: Words = Words()
    negations: Words = Words()
    negative_determiners: Words = Words()
    question_adverbs: Words = Words()
    copulas: Words = Words()
    passive_auxiliaries: Words = Words()
    auxiliaries: Words = Words()
    verbs_without_passive: Words = Words()
    light_verbs: Words = Words()
    infinitive_markers: Words = Words()
    rarely_verbs: Words = Words()
    common_words: Words = Words()
    enclitics: Words = Words()
    elision: bool = False
    abbreviations: Words = Words()
    placeholders: Placeholders = Placeholders()
    fillers: Fillers = Fillers()
    inventory: Inventory = Inventory()
    contractions: dict[str, tuple[str, ...]] = {}
    verb_forms: dict[str, Words] = {}

    def __hash__(self) -> int:
        return hash(self.code)

    @cached_property
    def articles(self) -> Words:
        return self.definite_articles | self.indefinite_articles

    @cached_property
    def linking_words(self) -> Words:
        return self.prepositions | self.conjunctions

    def split(self, written: str) -> tuple[str, ...]:
        """The folded words in one written word: `dell'acqua` gives di, l', acqua; `x-ray's` gives x, ray, 's.

        Citation forms and corpus tokens both go through this, so they agree however a corpus was tokenised.
        """
        word = fold(written)
        if word in self.contractions:
            return self.contractions[word]
        if word.isalnum() or word in self.enclitics:
            return (word,)
        return tuple(part for piece in self._pieces(word) for part in self.contractions.get(piece, (piece,)))

    def _pieces(self, word: str) -> list[str]:
        if "-" in word.strip("-"):
            return [piece for part in word.split("-") if part for piece in self._pieces(part)]
        for enclitic in (*self.enclitics, *self.possessive_markers):
            if word.endswith(enclitic) and word != enclitic:
                return [word.removesuffix(enclitic), enclitic]
        return re.split(r"(?<=\w')(?=\w)", word) if self.elision else [word]


def load_language(name: str, folder: Path = Path()) -> Language:
    """A built-in language by its code, or a user's file by its path from `folder`."""
    codes = sorted(path.stem for path in BUILT_IN.glob("*.toml"))
    path = BUILT_IN / f"{name}.toml" if name in codes else folder / name
    if not path.is_file():
        raise InputError(
            Fault(
                f"language {name!r} is neither built in ({', '.join(codes)}) nor the path of a language file"
            )
        )
    try:
        return _parse(path.read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise InputError(Fault(str(error), path)) from None
    except ValidationError as error:
        causes = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
        raise InputError(*(Fault(cause, path) for cause in causes)) from None


@cache
def _parse(text: str) -> Language:
    return Language.model_validate(tomllib.loads(text))
