from xml.etree import ElementTree
from zipfile import ZipFile

import polars as pl
import pytest

import idiometry
from idiometry.warehouse.report.exhibits import Table
from idiometry.warehouse.report.exporting import latex
from tests.warehouse.synthetic import AWKWARD_IDIOM


@pytest.fixture(scope="module")
def files(study):
    return {path.name: path for path in idiometry.export(study)}


def test_tables_keep_text_as_text_and_numbers_in_full(study, files):
    measures = idiometry.sql(study, "from idiom_measures")
    sheet = pl.read_excel(files["idiom-measures.xlsx"])
    assert sheet["idiom"].to_list() == measures["idiom"].to_list()
    assert sheet["decomposability"].to_list() == pytest.approx(measures["decomposability"].to_list())
    assert b"<f>" not in ZipFile(files["idiom-measures.xlsx"]).read("xl/worksheets/sheet1.xml")
    assert f"'{AWKWARD_IDIOM}" in pl.read_csv(files["idiom-measures.csv"].read_bytes())["idiom"]
    assert r"\{\{ 7{*}7 \}\} \$x\_\{\$ \textbackslash{}x \% \&" in files["idiom-measures.tex"].read_text()


def test_figures_are_whole_files(files):
    drawings = [path for name, path in files.items() if name.endswith(".svg")]
    assert "decomposability-vs-flexibility.svg" in files
    for drawing in drawings:
        assert not any(node.tag.endswith("script") for node in ElementTree.parse(drawing).iter())
        assert drawing.with_suffix(".pdf").read_bytes().startswith(b"%PDF")


def test_the_methods_paragraph_follows_the_run(files):
    text = files["methods.txt"].read_text(encoding="utf-8")
    for fact in (
        "48 idioms and 96 sentences",
        "layer 1 of small (revision 0a1b2c",
        "2,000,000 words",
        "seed 7",
    ):
        assert fact in text


def test_latex():
    table = Table("t", "A_b", "", pl.DataFrame({"Idiom": ["[x] ~#"], "ρ": [-0.5]}))
    lines = latex(table).splitlines()
    assert lines[1:3] == [r"\caption{A\_b.}", r"\begin{tabular}{lr}"]
    assert lines[6] == r"{[}x{]} \textasciitilde{}\# & $-$0.50 \\"
