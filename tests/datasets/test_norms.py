import polars as pl
import pytest

from idiometry.extract.datasets.bulkes_tanner import VALUE_COLUMNS, reconcile
from idiometry.extract.datasets.norms import read_norms


def test_a_table_gives_one_row_per_rating(write, english):
    text = "idiom;Literal Plausibility;Parts;note\nsee red;1,5;NA;old\nSee red;1,5;;\nold hat;;2;\n"
    assert read_norms([write(text)], english, roles={"decomposability": "parts"}).rows() == [
        ("see red", "literal_plausibility", "literal_plausibility", 1.5, None),
        ("old hat", "Parts", "decomposability", 2.0, None),
    ]


def test_a_named_role_outranks_the_column_of_that_name(write, english):
    norms = read_norms([write("idiom,familiarity,z\nsee red,4,1\n")], english, roles={"familiarity": "z"})
    assert norms.select("measure", "role").rows() == [("familiarity", None), ("z", "familiarity")]


def test_faults_of_norms(write, english, faults):
    path = write("idiom,rating\nsee red,1\nold hat,high\nsee red,2\n,3\n")
    found = faults(read_norms, [path], english, roles={"familiarty": "rating", "flexibility": "ratings"})
    causes = [
        ":3: column 'rating'",
        ":4: 'see red' has other",
        ":5: has ratings but",
        "'familiarity'?",
        "'rating'?",
    ]
    for fault, cause in zip(found, causes, strict=True):
        assert cause in fault


@pytest.fixture
def sheets():
    """Model-written items and values in the published layout."""
    rated = [("Pull wool over someone", 2.5), ("Count the sheep ", 3.5), ("Milk the ram", 4.5)]
    cloze = [("Chase one's tail", 0.75), ("Count the sheep/sheeps", 0.5), ("Pull wool over him/her", 0.25)]
    return {
        role.upper().replace("_", " "): [
            ["", "# of ratings", column, "OTHER", ""],
            *(
                [idiom, 100, value, "", "x"]
                for idiom, value in (cloze if role == "predictability" else rated)
            ),
        ]
        for role, column in VALUE_COLUMNS.items()
    }


def test_sheets_are_joined_by_idiom_and_not_by_row(sheets, workbook, english):
    norms = read_norms([workbook(sheets)], english, format="bulkes-tanner")
    assert norms.filter(role="predictability").select("norm_idiom", "value").rows() == [
        ("Chase one's tail", 0.75),
        ("Count the sheep", 0.5),
        ("Pull wool over someone", 0.25),
    ]
    assert norms.filter(norm_idiom="Milk the ram")["value"].to_list() == [4.5] * 4


def test_a_folder_of_sheets_equals_the_workbook(sheets, workbook, write, english, tmp_path):
    for name, rows in sheets.items():
        write("\r\n".join(",".join(map(str, row)) for row in rows), f"{name}-Table 1.csv")
    folder = read_norms([tmp_path], english, format="bulkes-tanner")
    assert folder.equals(read_norms([workbook(sheets)], english, format="bulkes-tanner"))


def test_a_missing_sheet_is_named(sheets, workbook, english, faults):
    del sheets["MEANINGFULNESS"]
    (fault,) = faults(read_norms, [workbook(sheets)], english, format="bulkes-tanner")
    assert "MEANINGFULNESS" in fault


def test_spellings_are_reconciled_one_to_one(english):
    assert reconcile(["Bank on it", "Bank on us"], ["Bank on X"], english) == {}
    assert reconcile(["Eat crow/crows", "Eat a crow"], ["Eat crow"], english) == {
        "Eat crow/crows": "Eat crow"
    }


def test_every_real_idiom_has_all_five_measures(shared, english):
    norms = read_norms([shared / "bulkes-tanner"], english, format="bulkes-tanner")
    assert norms.group_by("norm_idiom").agg(pl.col("role").n_unique())["role"].to_list() == [5] * 708


def test_participants_as_rows_or_as_a_survey_tool_saves_them(write, english):
    long = "Participant,idiom,familiarity\na,see red,1\na,old hat,\nb,see red,3\nb,old hat,2\n"
    wide = "participant,see red,old hat,Total\na,1,NA,1\nb,3,2,5\nMean,2,2,3\n"
    expected = {("see red", 1.0, "a"), ("see red", 3.0, "b"), ("old hat", 2.0, "b")}
    for text, measure in ((long, None), (wide, "familiarity")):
        rows = read_norms([write(text)], english, measure=measure).filter(role="familiarity")
        assert set(rows["norm_idiom", "value", "participant"].rows()) == expected
