"""Where a span stands in its sentence."""

import re

from idiometry.errors import Fault, InputError
from idiometry.extract.languages import APOSTROPHES, HYPHENS

_ALIKE = {mark: f"[{re.escape(marks)}]" for marks in (f"'{APOSTROPHES}", HYPHENS) for mark in marks}


def locate_span(sentence: str, span: str, occurrence: int | None = None) -> tuple[int, int]:
    """Start and end of the span as whole words, whatever its case and kind of apostrophe or hyphen.

    `occurrence` counts from 1, and is needed only if the span is there more than once.
    """
    words = r"\s+".join("".join(_ALIKE.get(char, re.escape(char)) for char in word) for word in span.split())
    # A lookahead, so that overlapping matches ("on and on" in "on and on and on") each count.
    places = [match.span(1) for match in re.finditer(rf"(?<!\w)(?=({words})(?!\w))", sentence, re.IGNORECASE)]
    if not words:
        cause = "the span is empty"
    elif not places and re.search(words, sentence, re.IGNORECASE):
        cause = f"the span {span!r} starts or ends inside a word of its sentence; give whole words"
    elif not places:
        cause = f"the span {span!r} is not in its sentence; copy it as it is inflected there"
    elif occurrence is None and len(places) > 1:
        cause = (
            f"the span {span!r} is in its sentence {_times(len(places))}; "
            "say which is meant in a column `occurrence` (1 for the first)"
        )
    elif occurrence is not None and not 1 <= occurrence <= len(places):
        cause = (
            f"`occurrence` is {occurrence}, but the span {span!r} is in its sentence {_times(len(places))}"
        )
    else:
        return places[(occurrence or 1) - 1]
    raise InputError(Fault(cause))


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
