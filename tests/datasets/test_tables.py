import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from idiometry.extract.datasets.tables import read_table

COLUMNS = ("idiom", "mean_rating")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("idiom,mean_rating\ncrème brûlée,3.5", 2),
        ("\ufeffidiom;mean_rating\r\ncrème brûlée;3,5\r\n", 2),
        ("idiom\tmean_rating\rcre\u0300me\u00a0bru\u0302le\u0301e \t3.5\r", 2),
        ('Ratings, May\n\n Mean Rating , IDIOM\n,\n"3,5", "crème  brûlée"\n\n', 5),
        (",idiom,mean_rating,\n0,crème brûlée,3.5,\n", 2),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(write, text, line):
    table = read_table(write(text), required=COLUMNS)
    assert [(row.line, row["idiom"]) for row in table] == [(line, "crème brûlée")]
    assert (table.numbers("mean_rating"), table.further) == ([3.5], ())


def test_the_table_is_found_in_a_workbook(workbook):
    rows = [[], ["Ratings"], [None, "Idiom", "Mean rating"], [], [None, "NA", 3.125], [None, "b", 4]]
    table = read_table(workbook({"Notes": [["Read me"]], "Data": rows}), required=COLUMNS)
    assert [(row.line, row["idiom"]) for row in table] == [(5, "NA"), (6, "b")]
    assert table.numbers("mean_rating") == [3.125, 4]


def test_two_fitting_sheets_are_not_chosen_between(workbook, faults):
    path = workbook({"Pilot": [COLUMNS], "Main": [COLUMNS]})
    assert "'Pilot', 'Main'" in faults(read_table, path, required=COLUMNS)[0]


def test_lines_are_counted_through_a_cell_with_a_line_break(write):
    table = read_table(write('idiom,note\na,"one\ntwo"\nb,\n'), required=["idiom"])
    assert [(row.line, row["note"]) for row in table] == [(2, "one two"), (4, "")]


def test_commas_are_text_in_a_table_of_one_column(write):
    table = read_table(write('idiom\neasy come, easy go\n"win some, lose some"\n'), required=["idiom"])
    assert [row["idiom"] for row in table] == ["easy come, easy go", "win some, lose some"]


def test_tsv_may_hold_unescaped_quotations(write):
    table = read_table(write('idiom\tsentence\na\t"Go," he said.\nb\t"Open\nc\tEnd\n'), required=["idiom"])
    assert [row["sentence"] for row in table] == ['"Go," he said.', '"Open', "End"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_must_be_named(write, faults, encoding):
    path = write("idiom\ncafé\n", encoding=encoding)
    assert "`encoding` key" in faults(read_table, path, required=["idiom"])[0]
    assert read_table(path, required=["idiom"], encoding=encoding).rows[0]["idiom"] == "café"


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        ("idioms,mean_rating\n", "t.csv", "1: has no column 'idiom' among 'idioms', 'mean_rating'; is it"),
        ("idiom,mean_rating,Idiom\n", "t.csv", "1: has more than one column 'idiom'"),
        ("idiom,mean_rating\na,1\nb,2,5\n", "t.csv", "3: has 3 cells under a header of 2"),
        ('idiom,mean_rating\n"a,1\nb,2\n', "t.csv", '2: a cell opens with "'),
        ("\n", "t.csv", "is empty"),
        ("idiom,mean_rating\n", "t.xlsx", "cannot be read as a workbook"),
    ],
)
def test_a_faulty_table_is_named_with_line_and_cause(write, faults, text, name, message):
    (fault,) = faults(read_table, write(text, name), required=COLUMNS)
    assert fault.startswith(name)
    assert message in fault


def test_1_234_is_ambiguous_only_in_a_file_with_semicolons(write, faults):
    assert read_table(write("idiom,n\na,1.234\n"), required=["n"]).numbers("n") == [1.234]
    table = read_table(write("idiom;n\na;1.234\n"), required=["n"])
    assert faults(table.numbers, "n")[0].startswith("table.csv:2: column 'n': '1.234' may be 1.234 or 1234")
    assert read_table(write("m;n\n0,5;1,234\n"), required=["n"]).numbers("n") == [1.234]


CELLS = st.text("aé,;|\"' ", min_size=1).map(lambda text: " ".join(f"x{text}".split())[::-1])


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(CELLS, CELLS)), st.sampled_from(",;\t"))
def test_any_cells_come_back_as_written(write, rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([COLUMNS, *rows])
    table = read_table(write(text.getvalue()), required=COLUMNS)
    assert [tuple(row.cells.values()) for row in table] == rows
