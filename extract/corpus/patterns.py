"""An idiom's pattern, and the notation in which it is shown and overridden.

`~break <possessor> heart/hearts (in two)`: `~` marks a verb, `=` a word that never inflects, `/`
alternatives, round brackets what may be absent, and angle brackets a free slot. `<not>` asks for a negation.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, cast, get_args

from idiometry.errors import Fault, InputError, did_you_mean
from idiometry.extract.languages import APOSTROPHES, HYPHENS, Language

Slot = Literal["object", "possessor", "reflexive"]
Kind = Literal["word", "verb", "exact", "article"] | Slot
SLOTS: tuple[str, ...] = get_args(Slot)
MAX_ELEMENTS = 24
MAX_CHARACTERS = 400

_MARKS: dict[Kind, str] = {"verb": "~", "exact": "="}
_NEGATION = "<not>"
_WRITTEN = rf"[\w&'{APOSTROPHES}{re.escape(HYPHENS)}]+(?:\.\w+)*"
_PIECE = re.compile(rf"[()]|<[^<>]*>|[~=]?{_WRITTEN}(?:\s*/\s*{_WRITTEN})*")


@dataclass(frozen=True)
class Element:
    kind: Kind
    spellings: tuple[str, ...] = ()
    optional: bool = False

    @property
    def spelling(self) -> str:
        return self.spellings[0] if self.spellings else ""

    @property
    def is_slot(self) -> bool:
        return self.kind in SLOTS

    @property
    def is_fixed(self) -> bool:
        """Whether every use must have this word."""
        return self.kind in ("word", "verb", "exact") and not self.optional

    def __str__(self) -> str:
        text = f"<{self.kind}>" if self.is_slot else _MARKS.get(self.kind, "") + "/".join(self.spellings)
        return f"({text})" if self.optional else text


@dataclass(frozen=True)
class Pattern:
    elements: tuple[Element, ...]
    negated: bool = False

    def __post_init__(self) -> None:
        if not any(element.is_fixed for element in self.elements):
            raise InputError(Fault(f"the pattern {str(self)!r} has no fixed word to search for"))
        if len(self.elements) > MAX_ELEMENTS:
            raise InputError(
                Fault(f"a pattern has at most {MAX_ELEMENTS} words and slots, not {len(self.elements)}")
            )

    def __str__(self) -> str:
        return " ".join([_NEGATION] * self.negated + [str(element) for element in self.elements])


def parse_pattern(text: str, language: Language) -> Pattern:
    """Read the notation. Nothing is guessed: only words marked `~` are verbs."""
    elements: list[Element] = []
    negated = False
    for piece, optional in pieces(text):
        if piece == _NEGATION:
            negated = True
        elif piece.startswith("<"):
            name = piece[1:-1]
            if name not in SLOTS:
                raise InputError(Fault(f"unknown slot {piece}{did_you_mean(name, (*SLOTS, 'not'))}"))
            elements.append(Element(cast(Slot, name), optional=optional))
        else:
            found = words(piece.lstrip("~="), optional, language)
            kind = next((kind for kind, mark in _MARKS.items() if piece.startswith(mark)), None)
            elements += [replace(each, kind=kind) if kind else each for each in found[:1]] + found[1:]
    return Pattern(tuple(elements), negated)


def pieces(text: str) -> Iterator[tuple[str, bool]]:
    """Each written word or slot, with its alternatives, and whether it stands in round brackets."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            Fault(f"an idiom or pattern has at most {MAX_CHARACTERS} characters, not {len(text)}")
        )
    depth = 0
    for piece in _PIECE.findall(text):
        depth += (piece == "(") - (piece == ")")
        if depth < 0:
            break
        if piece not in "()":
            yield re.sub(r"\s*/\s*", "/", piece), depth > 0
    if depth:
        raise InputError(Fault(f"the round brackets in {text!r} do not pair up"))


def words(piece: str, optional: bool, language: Language) -> list[Element]:
    """The fixed words and articles in one piece: `sul` gives two, `lip/lips` one with two spellings."""
    options = [
        language.split(option) for option in piece.split("/") if re.search(r"[\w&]", option) or option == "'"
    ]
    if len({len(option) for option in options}) > 1:
        # Alternatives of different lengths cannot be lined up, so each of their words may be absent.
        return [_word((word,), True, language) for option in options for word in option]
    return [_word(tuple(dict.fromkeys(column)), optional, language) for column in zip(*options, strict=True)]


def _word(spellings: tuple[str, ...], optional: bool, language: Language) -> Element:
    is_article = all(word in language.articles or word in language.quantifiers for word in spellings)
    return Element("article" if is_article else "word", spellings, optional)
