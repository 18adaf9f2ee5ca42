"""The user's own links between idioms and norms, which outrank the rules."""

from collections import defaultdict
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

from idiometry.errors import Fault, Faults, InputError
from idiometry.extract.datasets.spelling import idiom_key, plain_spelling
from idiometry.extract.datasets.tables import read_table
from idiometry.extract.languages import Language


def read_link_file(
    path: Path, idioms: Sequence[str], norm_idioms: Sequence[str], language: Language, encoding: str
) -> dict[str, str | None]:
    """The norm idiom of each idiom that the file names; None where it forbids a link."""
    faults = Faults()
    ours = _Names(idioms, "an idiom of the study", language)
    theirs = _Names(norm_idioms, "an idiom of these norms", language)
    chosen: dict[str, str | None] = {}
    lines: dict[str, int] = {}
    with faults.gathering(path):
        for row in read_table(path, required=("idiom", "norm_idiom"), encoding=encoding, faults=faults):
            before = len(faults.found)
            with faults.gathering(path, row.line):
                idiom = ours.find(row["idiom"])
            with faults.gathering(path, row.line):
                norm_idiom = theirs.find(row["norm_idiom"]) if row["norm_idiom"] else None
            if len(faults.found) == before:
                first = lines.setdefault(idiom, row.line)
                if chosen.setdefault(idiom, norm_idiom) != norm_idiom:
                    faults.add(f"{idiom!r} has another link on line {first}; keep one", path, row.line)
    faults.raise_if_any()
    return chosen


class _Names:
    """Finds a name under any spelling of it."""

    def __init__(self, names: Sequence[str], kind: str, language: Language) -> None:
        self.names, self.kind, self.language = names, kind, language
        self.by_key = defaultdict(list)
        for name in names:
            self.by_key[idiom_key(name, language)].append(name)

    def find(self, typed: str) -> str:
        alike = self.by_key.get(idiom_key(typed, self.language), [])
        closest = [name for name in alike if plain_spelling(name) == plain_spelling(typed)] or alike
        if len(closest) == 1:
            return closest[0]
        near = closest or get_close_matches(typed, self.names, n=1)
        hint = f"; did you mean {' or '.join(map(repr, near))}?" if near else ""
        raise InputError(Fault(f"{typed!r} is not {self.kind}{hint}"))
