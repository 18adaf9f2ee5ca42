"""Numbers as people write them. A cell such as 1,234 is read only where its column shows what it means."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

MISSING = frozenset({"", "na", "n/a", "n.a.", "#n/a", "nan", "null", "none", ".", "-", "--", "–", "—"})
_THOUSANDS = {".": ",", ",": "."}
_NUMBER = {
    mark: re.compile(
        rf"[+-]?(?:(?:[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{3}})+|\d+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:[eE][+-]?\d+)? ?%?"
    )
    for mark, thousands in _THOUSANDS.items()
}


@dataclass(frozen=True)
class Unreadable:
    cause: str


def read_numbers(
    cells: Sequence[str], *, whole: bool = False, usual_mark: str | None = "."
) -> list[float | Unreadable | None]:
    """One column's numbers; None where a cell is empty or marks a missing value.

    `usual_mark` is the decimal mark to assume if no cell of the column settles it. With `whole`, the
    column holds counts, so that 25,000 and 25.000 are 25000.
    """
    readings = [_readings(cell, whole) for cell in cells]
    # A cell that only one convention can read shows the convention of the column.
    telling = [(cell, *each) for cell, each in zip(cells, readings, strict=True) if len(each) == 1]
    mark = telling[0][1] if telling else usual_mark
    grouped = any(_THOUSANDS[own] in cell for cell, own in telling)

    def settle(cell: str, values: dict[str, float]) -> float | Unreadable | None:
        if cell.lower() in MISSING:
            return None
        if not values:
            return Unreadable(f"{cell!r} is not a {'whole ' if whole else ''}number")
        if values.get(".") == values.get(","):
            return values["."]
        if whole:
            return values[mark] if telling and mark in values else max(values.values(), key=abs)
        if len(values) == 1 and mark not in values:
            return Unreadable(f"{cell!r} and {telling[0][0]!r} have different decimal marks; use one")
        if mark is not None and (mark in cell or grouped):
            return values[mark]
        low, high = sorted(values.values(), key=abs)
        return Unreadable(f"{cell!r} may be {low:g} or {high:.0f}; write {low:.4f} or {high:.0f}")

    return [settle(cell, values) for cell, values in zip(cells, readings, strict=True)]


def decimal_marks(cell: str) -> set[str]:
    """The decimal marks under which a cell is a number."""
    return set(_readings(cell, whole=False))


def _readings(cell: str, whole: bool) -> dict[str, float]:
    text = cell.replace("−", "-")
    values = {
        mark: float(re.sub(rf"[{_THOUSANDS[mark]} '’%]", "", text).replace(mark, "."))
        / (100 if text.endswith("%") else 1)
        for mark, number in _NUMBER.items()
        if number.fullmatch(text)
    }
    return {
        mark: value
        for mark, value in values.items()
        if (value.is_integer() if whole else math.isfinite(value))
    }
