import pytest
import xlsxwriter

from idiometry.errors import InputError
from idiometry.extract.languages import load_language


@pytest.fixture(scope="session")
def english():
    return load_language("en")


@pytest.fixture
def write(tmp_path):
    def write(text, name="table.csv", encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(text.encode(encoding))
        return path

    return write


@pytest.fixture
def workbook(tmp_path):
    def workbook(sheets):
        path = tmp_path / "book.xlsx"
        with xlsxwriter.Workbook(path) as book:
            for name, rows in sheets.items():
                sheet = book.add_worksheet(name)
                for number, row in enumerate(rows):
                    sheet.write_row(number, 0, row)
        return path

    return workbook


@pytest.fixture
def faults():
    """The faults that a call raises, as text without the folder."""

    def faults(read, *arguments, **options):
        with pytest.raises(InputError) as caught:
            read(*arguments, **options)
        return [
            f"{str(fault.file).rpartition('/')[2]}:{fault.line}: {fault.cause}"
            for fault in caught.value.faults
        ]

    return faults
