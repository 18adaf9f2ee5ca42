"""Bad input: what is wrong, and where."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Fault:
    """One thing wrong with the input. `line` counts from 1, as editors and spreadsheets do."""

    cause: str
    file: Path | str | None = None
    line: int | None = None

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        return f"{place}: {self.cause}" if place else self.cause


class InputError(Exception):
    """The input cannot be used. The command line prints the faults and exits with status 2."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


class Faults:
    """Gathers faults, so that a user sees all of them after one run."""

    def __init__(self) -> None:
        self.found: list[Fault] = []

    def add(self, cause: str, file: Path | str | None = None, line: int | None = None) -> None:
        self.found.append(Fault(cause, file, line))

    def extend(self, faults: Iterable[Fault]) -> None:
        self.found.extend(faults)

    @contextmanager
    def gathering(self, file: Path | str | None = None, line: int | None = None) -> Iterator[None]:
        """Keep an `InputError` of the block and go on. Faults without a place get this one."""
        try:
            yield
        except InputError as error:
            self.extend(fault if fault.file else Fault(fault.cause, file, line) for fault in error.faults)

    def raise_if_any(self) -> None:
        if self.found:
            raise InputError(*dict.fromkeys(self.found))


def first_line(error: Exception) -> str:
    """Of a library's message, which may run on for pages."""
    return str(error).strip().partition("\n")[0]


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A hint to append to a message: the nearest choice, or all of them when none is near."""
    from difflib import get_close_matches

    known = list(choices)
    nearest = get_close_matches(word, known, n=1)
    return f"; did you mean {nearest[0]!r}?" if nearest else f"; expected one of: {', '.join(known)}"
