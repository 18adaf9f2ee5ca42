"""The report's figures and tables as files, for a paper."""

import re
from pathlib import Path

import polars as pl

from idiometry.spreadsheets import csv_text
from idiometry.warehouse.database import Database, fetch
from idiometry.warehouse.report import exhibits
from idiometry.warehouse.report.exhibits import Chart, Table
from idiometry.warehouse.report.sections.methods import paragraph

_LATEX = {char: f"\\{char}" for char in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "|": r"\textbar{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "\n": " ",
    "\N{NO-BREAK SPACE}": "~",
    "−": "$-$",
    "ρ": r"$\rho$",
    "×": r"$\times$",
    "²": r"\textsuperscript{2}",
}


def export(database: Database, folder: Path) -> list[Path]:
    """Figures as SVG and PDF; tables as CSV, xlsx and LaTeX; and the methods paragraph."""
    folder.mkdir(parents=True, exist_ok=True)
    measures = fetch(database, "from idiom_measures")
    measured = measures.select(name for name in measures.columns if measures[name].count())
    written = [folder / "methods.txt"]
    written[0].write_text(paragraph(database) + "\n", encoding="utf-8")
    for exhibit in (Table("idiom-measures", "Measures of each idiom", "", measured), *exhibits(database)):
        files = _figure_files(exhibit) if isinstance(exhibit, Chart) else _table_files(exhibit)
        for suffix, content in files.items():
            written.append(folder / f"{exhibit.name}.{suffix}")
            written[-1].write_bytes(content)
    return written


def latex(table: Table) -> str:
    """For the booktabs package."""

    def escaped(text: str) -> str:
        return re.sub(".", lambda char: _LATEX.get(char[0], char[0]), text, flags=re.DOTALL)

    header, *rows = (
        " & ".join(map(escaped, cells)) + r" \\" for cells in (table.rows.columns, *table.cells())
    )
    alignment = "".join("r" if is_number else "l" for is_number in table.numeric())
    opening = [r"\begin{table}", rf"\caption{{{escaped(f'{table.title}. {table.caption}'.strip())}}}"]
    body = [rf"\begin{{tabular}}{{{alignment}}}", r"\toprule", header, r"\midrule", *rows, r"\bottomrule"]
    return "\n".join([*opening, *body, r"\end{tabular}", r"\end{table}", ""])


def _figure_files(chart: Chart) -> dict[str, bytes]:
    import vl_convert

    drawing = vl_convert.vegalite_to_svg(chart.specification(), allowed_base_urls=[])
    return {"svg": drawing.encode(), "pdf": vl_convert.svg_to_pdf(drawing)}


def _table_files(table: Table) -> dict[str, bytes]:
    from io import BytesIO

    from xlsxwriter import Workbook

    rows = table.rows.cast({pl.Null: pl.String})
    with Workbook(sheet := BytesIO(), {"strings_to_formulas": False, "strings_to_urls": False}) as workbook:
        cells = workbook.add_worksheet()
        for number, row in enumerate((rows.columns, *rows.rows())):
            for column, value in enumerate(row):
                # Left to choose, the library takes "{=...}" for a formula whatever its settings.
                (cells.write_string if isinstance(value, str) else cells.write)(number, column, value)
    return {"csv": csv_text(rows).encode(), "xlsx": sheet.getvalue(), "tex": latex(table).encode()}
