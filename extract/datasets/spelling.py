"""Which spellings are the same: of a citation form, and of a sentence."""

import re
from functools import cache

from idiometry.extract.languages import APOSTROPHES, Language, Placeholders, fold

PERSON, THING, POSSESSIVE, REFLEXIVE = "<person>", "<thing>", "<possessive>", "<reflexive>"
SLOTS = frozenset({PERSON, THING, POSSESSIVE, REFLEXIVE})

# Slashes and brackets are words of their own; the punctuation of a sentence is not part of an idiom.
_WRITTEN_WORD = re.compile(r"[/()]|[^\s/(),;:!?\"“”„«»…–—]+")


def idiom_key(idiom: str, language: Language) -> str:
    """Equal for spellings that differ only in case, apostrophes, spacing, punctuation or placeholder."""
    return " ".join(idiom_words(idiom, language))


def idiom_words(idiom: str, language: Language) -> tuple[str, ...]:
    """The folded words of a citation form, without apostrophes, and with each placeholder as one of SLOTS."""
    slots = _slots(language.placeholders)
    pieces = [
        piece
        for written in _WRITTEN_WORD.findall(fold(idiom))
        for piece in ((written,) if written in slots else language.split(written.strip(".")))
    ]
    words: list[str] = []
    previous = ""
    for piece in pieces:
        if words and piece in language.possessive_markers:
            owned = words[-1] in (PERSON, THING) or previous + piece in slots
            words[-1] = POSSESSIVE if owned else words[-1] + piece.replace("'", "")
        elif f"{previous} {piece}" in slots:  # someone else
            words[-1] = slots[f"{previous} {piece}"]
        elif word := slots.get(piece, piece.replace("'", "").strip(".-")):
            words.append(word)
        previous = piece
    return tuple(words)


def plain_spelling(text: str) -> str:
    """Equal for spellings that differ only in case, kind of apostrophe or amount of space."""
    return " ".join(fold(text).split())


def straighten(text: str) -> str:
    """Autocorrect curls apostrophes, and tokenizers tell the two apart. Quotation marks stay as they are."""
    text = re.sub(rf"(?<=\w)[{APOSTROPHES}](?=\w)", "'", text)
    return text if "‘" in text else text.replace("’", "'")


@cache
def _slots(placeholders: Placeholders) -> dict[str, str]:
    kinds = {
        PERSON: placeholders.person,
        THING: placeholders.thing,
        POSSESSIVE: placeholders.possessive,
        REFLEXIVE: placeholders.reflexive,
    }
    return {fold(spelling): slot for slot, spellings in kinds.items() for spelling in spellings}
