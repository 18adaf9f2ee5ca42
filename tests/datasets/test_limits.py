import gzip

import pytest
from xlsxwriter import Workbook

from idiometry import InputError
from idiometry.extract.datasets import sheets
from idiometry.extract.datasets.tables import read_table


@pytest.mark.parametrize("length", [32_768, 200_000])
def test_a_cell_past_the_limit(write, length):
    with pytest.raises(InputError, match=":3: a cell has over 32,767"):
        read_table(write(f"idiom,note\na,{'x' * 32_767}\nb,{'x' * length}"), required=["idiom"])


def test_an_archive_is_not_unpacked_past_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(sheets, "MAX_BYTES", 1 << 20)
    (tmp_path / "a.csv.gz").write_bytes(gzip.compress(b"idiom\n" * 1_000_000)[:-8])
    with pytest.raises(InputError, match="over 1 MB"):
        read_table(tmp_path / "a.csv.gz", required=["idiom"])


def test_a_far_value_is_refused_and_a_far_format_is_not(tmp_path):
    for name, content in (("value", "stray"), ("format", None)):
        with Workbook(tmp_path / f"{name}.xlsx") as workbook:
            sheet = workbook.add_worksheet()
            sheet.write_column(0, 0, ["idiom", "see red"])
            sheet.write("XFD9000", content, workbook.add_format({"bold": True}))
    assert [row["idiom"] for row in read_table(tmp_path / "format.xlsx", required=["idiom"])] == ["see red"]
    with pytest.raises(InputError, match="column XFD and row 9,000"):
        read_table(tmp_path / "value.xlsx", required=["idiom"])
