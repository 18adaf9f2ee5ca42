"""Files as rows of text cells, each row with the line that an editor or a spreadsheet shows for it."""

import csv
import gzip
import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from functools import reduce
from pathlib import Path

import fastexcel

from idiometry.errors import Fault, InputError

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
MAX_BYTES = 128 << 20
"""Of a table's text, or of an unpacked workbook."""
MAX_CELLS = 20_000_000
MAX_CELL_CHARACTERS = 32_767  # As in Excel
Line = tuple[int, list[str]]

# Soft hyphen, zero-width space, word joiner, byte-order mark. Zero-width (non-)joiners are spelling.
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff"))


class Cleaned(str):
    """A cell that had invisible characters. Whatever counted its words, as a mask did, counted `typed`."""

    typed: str


def clean(cell: str) -> str:
    """A cell as it looks: composed accents, single plain spaces, nothing invisible."""
    visible = cell.translate(_INVISIBLE)
    text = " ".join(unicodedata.normalize("NFC", visible).split())
    if len(visible) < len(cell):
        text = Cleaned(text)
        text.typed = cell
    return text


def read_text(path: Path, encoding: str) -> str:
    try:
        with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rt", encoding=encoding) as file:
            text: str = file.read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(
            Fault(f"cannot be read: {getattr(error, 'strerror', None) or error}", path)
        ) from None
    except LookupError:
        raise InputError(Fault(f"the study's `encoding` key names no encoding: {encoding!r}", path)) from None
    except UnicodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1 if isinstance(error, UnicodeDecodeError) else 1
        raise _not_text(path, encoding, line) from None
    if len(text) > MAX_BYTES:
        raise _too_large(path)
    if "\0" in text:  # UTF-16 without a byte-order mark is valid UTF-8
        raise _not_text(path, encoding, text.count("\n", 0, text.index("\0")) + 1)
    return text.removeprefix("\ufeff")


def _too_large(path: Path) -> InputError:
    return InputError(Fault(f"holds over {MAX_BYTES >> 20} MB, the limit for one table; split it", path))


def _not_text(path: Path, encoding: str, line: int) -> InputError:
    cause = (
        f"is not {encoding} text; save it as UTF-8, or name its encoding in the study's `encoding` key, "
        'such as encoding = "cp1252" or "utf-16"'
    )
    return InputError(Fault(cause, path, line))


def delimited_lines(text: str, delimiter: str, path: Path) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    physical_lines = text.split("\n")
    while True:
        start = reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            if len(physical_lines[start - 1]) > csv.field_size_limit():
                raise InputError(long_cell(path, start)) from None
            # Sentences often open with a quotation, and TSV has no rule that asks for it to be escaped.
            if delimiter != "\t":
                cause = 'a cell opens with " but does not end with it; quote the whole cell, doubling each "'
                raise InputError(Fault(cause, path, start)) from None
            for number in range(start, reader.line_num + 1):
                yield number, [clean(cell) for cell in physical_lines[number - 1].split("\t")]
        else:
            yield start, [clean(cell) for cell in cells]


def long_cell(file: Path | str, line: int) -> Fault:
    return Fault(f"a cell has over {MAX_CELL_CHARACTERS:,} characters, which is the limit", file, line)


def workbook_sheets(path: Path) -> dict[str, list[Line]]:
    """The visible sheets of a workbook, by name. Numbers come as text, rounded to nine decimals."""
    try:
        _check_extent(path)
        workbook = fastexcel.read_excel(path)
        sheets = [
            workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            for name in workbook.sheet_names
        ]
        return {
            sheet.name: [
                (number, [clean(cell or "") for cell in cells])
                for number, cells in enumerate(sheet.to_polars().iter_rows(), 1)
            ]
            for sheet in sheets
            if sheet.visible == "visible"
        }
    except (fastexcel.FastExcelError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(Fault(f"cannot be read as a workbook: {str(error).splitlines()[0]}", path)) from None


def _check_extent(path: Path) -> None:
    """The reader fills the whole rectangle up to a sheet's farthest value, and aborts without the memory."""
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        entries = [entry for entry in archive.infolist() if entry.filename.endswith(".xml")]
        if sum(entry.file_size for entry in entries) > MAX_BYTES:
            raise _too_large(path)
        for entry in entries:
            filled = re.findall(rb'<c r="([A-Z]+)(\d+)"[^<>/]*>', archive.read(entry))
            last_column = max(
                (column for column, _ in filled), key=lambda name: (len(name), name), default=b""
            )
            rows = max((int(row) for _, row in filled), default=0)
            if rows * reduce(lambda number, letter: 26 * number + letter - 64, last_column, 0) > MAX_CELLS:
                reach = f"a sheet has values as far as column {last_column.decode()} and row {rows:,}"
                raise InputError(Fault(f"{reach}, over the limit of {MAX_CELLS:,} cells", path))
