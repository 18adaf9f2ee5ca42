"""The one reader of users' tables: CSV, TSV and workbooks, with every cell as text."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from itertools import islice
from pathlib import Path

from idiometry.errors import Fault, Faults, InputError
from idiometry.extract.datasets.numbers import Unreadable, decimal_marks, read_numbers
from idiometry.extract.datasets.sheets import (
    MAX_CELL_CHARACTERS,
    WORKBOOK_SUFFIXES,
    Line,
    delimited_lines,
    long_cell,
    read_text,
    workbook_sheets,
)

# Tab is first, so that under a header of one column "easy come, easy go" is one cell.
DELIMITERS = "\t;,|"
HEADER_WITHIN_LINES = 50


def header_key(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, str]

    def __getitem__(self, column: str) -> str:
        """The cell's text, which is empty if the table lacks that optional column."""
        return self.cells.get(column, "")


@dataclass(frozen=True)
class Table:
    """Columns that were asked for have the names they were asked by; `further` ones are named as typed."""

    file: Path | str
    header_line: int
    columns: tuple[str, ...]
    further: tuple[str, ...]
    rows: tuple[Row, ...]
    delimiter: str | None = None

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def numbers(
        self, column: str, faults: Faults | None = None, *, whole: bool = False
    ) -> list[float | None]:
        """One number per row, None where it is missing. Bad cells go to `faults`, or else are raised."""
        found = faults or Faults()
        values = read_numbers([row[column] for row in self], whole=whole, usual_mark=self._usual_mark)
        for row, value in zip(self.rows, values, strict=True):
            if isinstance(value, Unreadable):
                found.add(f"column {column!r}: {value.cause}", self.file, row.line)
        if faults is None:
            found.raise_if_any()
        return [None if isinstance(value, Unreadable) else value for value in values]

    @cached_property
    def _usual_mark(self) -> str | None:
        shown = [
            marks for row in self for cell in row.cells.values() if len(marks := decimal_marks(cell)) == 1
        ]
        if not shown:  # Semicolons come from the locales in which 1.234 is over a thousand.
            return None if self.delimiter == ";" else "."
        return next(iter(shown[0])) if all(marks == shown[0] for marks in shown) else None


def read_table(
    path: Path,
    *,
    required: Sequence[str],
    optional: Sequence[str] = (),
    encoding: str = "utf-8",
    first_column: str | None = None,
    faults: Faults | None = None,
) -> Table:
    """The table under the first row that holds the `required` headers, on whichever sheet that is.

    Empty rows and columns without a header are left out; `first_column` names the first column whatever its
    header. Faulty rows are added to `faults` and skipped, so that the caller can go on to check the others.
    Without `faults` they are raised, as a file that cannot be read at all always is.
    """
    delimiter = None
    lines: Iterable[Line]
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        sheets = workbook_sheets(path)
        fits = {name: _find_header(lines, required)[0] for name, lines in sheets.items()}
        complete = [name for name, fit in fits.items() if fit == len(required)]
        if len(complete) > 1:
            cause = f"the sheets {_listed(complete)} each hold such a table; hide or remove all but one"
            raise InputError(Fault(cause, path))
        lines = sheets[max(fits, key=fits.__getitem__)] if sheets else []
    else:
        text = read_text(path, encoding)
        delimiter = max(DELIMITERS, key=lambda each: _delimiter_fit(text, each, path, required))
        lines = delimited_lines(text, delimiter, path)
    return table_from_lines(
        list(lines),
        path,
        required=required,
        optional=optional,
        first_column=first_column,
        delimiter=delimiter,
        faults=faults,
    )


def table_from_lines(
    lines: Sequence[Line],
    file: Path | str,
    *,
    required: Sequence[str],
    optional: Sequence[str] = (),
    first_column: str | None = None,
    delimiter: str | None = None,
    faults: Faults | None = None,
) -> Table:
    _, (header_line, header) = _find_header(lines, required)
    if not header:
        raise InputError(Fault(f"is empty; it needs the columns {_listed(required)}", file))
    known = {header_key(name): name for name in (*required, *optional)}
    names = [known.get(header_key(cell), cell) for cell in header]
    names[0] = first_column or names[0]
    columns = tuple(filter(None, names))
    further = tuple(name for name in columns if header_key(name) not in known and name != first_column)
    _check_header(columns, further, required, file, header_line)

    found, rows = faults or Faults(), []
    for line, cells in lines:
        if line <= header_line or not any(cells) or cells == header:  # Joined files repeat their header.
            continue
        if max(map(len, cells)) > MAX_CELL_CHARACTERS:
            found.extend([long_cell(file, line)])
        elif any(cells[len(names) :]):
            cause = (
                f"has {len(cells)} cells under a header of {len(names)}; quote cells that hold {delimiter!r}"
            )
            found.add(cause, file, line)
        else:
            rows.append(Row(line, {name: cell for name, cell in zip(names, cells, strict=False) if name}))
    if faults is None:
        found.raise_if_any()
    return Table(file, header_line, columns, further, tuple(rows), delimiter)


def _find_header(lines: Iterable[Line], required: Sequence[str]) -> tuple[int, Line]:
    """How many required names the best row holds, and that row. Above it may be a title or notes."""
    wanted = set(map(header_key, required))

    def fit(line: Line) -> tuple[int, int]:
        filled = [header_key(cell) for cell in line[1] if cell]
        return len(wanted.intersection(filled)), min(len(filled), 2)

    filled_lines = islice((line for line in lines if any(line[1])), HEADER_WITHIN_LINES)
    best = max(filled_lines, key=fit, default=(1, []))
    return fit(best)[0], best


def _delimiter_fit(text: str, delimiter: str, path: Path, required: Sequence[str]) -> tuple[int, int]:
    start: list[Line] = []
    with suppress(InputError):  # Bad quoting is reported once the delimiter is known.
        start.extend(islice(delimited_lines(text, delimiter, path), HEADER_WITHIN_LINES))
    found, (line, header) = _find_header(start, required)
    return found, len(header) if found else len(header) - line


def _check_header(
    columns: Sequence[str], further: Sequence[str], required: Sequence[str], file: Path | str, line: int
) -> None:
    faults = Faults()
    for name in required:
        if name not in columns:
            near = "".join(f"; is it {other!r}?" for other in get_close_matches(name, further, n=1))
            faults.add(f"has no column {name!r} among {_listed(columns)}{near}", file, line)
    keys = Counter(map(header_key, columns))
    for name in {header_key(name): name for name in columns if keys[header_key(name)] > 1}.values():
        faults.add(f"has more than one column {name!r}", file, line)
    faults.raise_if_any()


def _listed(names: Iterable[str]) -> str:
    return ", ".join(map(repr, names))
