"""The report's figures and tables, in a form that the page shows and `idiometry export` writes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from idiometry.warehouse.analysis.results import Row
from idiometry.warehouse.report import wording

Spec = dict[str, Any]

INK, ACCENT, WARM, GREY = "#55606b", "#1f6a8c", "#c9601a", "#aab2ba"
_THEME = {
    "font": "Helvetica, Arial, sans-serif",
    "view": {"stroke": None},
    "mark": {"color": ACCENT},
    "axis": {"labelColor": INK, "titleColor": INK, "gridColor": "#e7e9ec", "domain": False, "tickColor": GREY}
    | {"titleFontWeight": "normal", "labelFontSize": 11, "titleFontSize": 12},
    "legend": {"labelColor": INK, "titleColor": INK, "titleFontWeight": "normal"},
    "header": {"labelColor": INK, "labelFontSize": 12, "title": None},
    "range": {"category": ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", GREY]},
}


@dataclass(frozen=True)
class Chart:
    """`view` is a Vega-Lite specification without data. Users' text belongs in `rows`, never in `view`."""

    name: str
    title: str
    caption: str
    rows: pl.DataFrame
    view: Spec

    def specification(self, *, with_data: bool = True) -> Spec:
        data = {"data": {"values": self.rows.to_dicts()}} if with_data else {}
        return {**data, "config": _THEME, **self.view}

    def packed(self) -> Spec:
        """For the page: rows as lists and rounded, which takes a third of the room."""
        rounded = self.rows.with_columns(
            pl.col(pl.Float64, pl.Float32).cast(pl.Float64).fill_nan(None).round_sig_figs(4)
        )
        return {
            "name": self.name,
            "spec": self.specification(with_data=False),
            "columns": rounded.columns,
            "rows": rounded.rows(),
        }


@dataclass(frozen=True)
class Table:
    """Columns are named as they are headed, p-values with a leading p. Others get `decimals`, or two."""

    name: str
    title: str
    caption: str
    rows: pl.DataFrame
    decimals: Mapping[str, int] = field(default_factory=dict)

    def numeric(self) -> list[bool]:
        """Which columns are aligned to the right."""
        columns = self.rows.schema.items()
        return [kind.is_numeric() or kind == pl.Null or name.endswith("interval") for name, kind in columns]

    def cells(self) -> list[list[str]]:
        return [[self._cell(*each) for each in row.items()] for row in self.rows.iter_rows(named=True)]

    def _cell(self, column: str, value: Any) -> str:
        if value is None:
            return wording.UNDEFINED
        if isinstance(value, bool):
            return "yes" if value else "no"
        if not isinstance(value, int | float):
            return str(value)
        if column == "p" or column.startswith(("p ", "p,")):
            return wording.p_value(value)
        return wording.number(value, 0 if isinstance(value, int) else self.decimals.get(column, 2))


def tests_table(
    name: str, title: str, caption: str, tests: list[Row], **labels: Callable[[Row], str]
) -> Table:
    """Rows of `correlations`, each under the columns that `labels` make of it."""
    rows = [
        {heading: label(test) for heading, label in labels.items()}
        | {"n": test["n"], "Estimate": test["estimate"], "95% interval": wording.interval(test)}
        | {"p": test["p_value"], "p corrected": test["p_adjusted"]}
        for test in tests
    ]
    return Table(name, title, caption, pl.DataFrame(rows, infer_schema_length=None))


def quantity(name: str, title: str | None, *, zero: bool = False, **more: Any) -> Spec:
    return {"field": name, "type": "quantitative", "title": title, "scale": {"zero": zero}, **more}


def category(name: str, title: str | None = None, **more: Any) -> Spec:
    return {"field": name, "type": "nominal", "title": title, **more}


def tooltip(rows: pl.DataFrame, *names: str) -> list[Spec]:
    return [
        {
            "field": name,
            "title": wording.words(name),
            **({"format": ".3~g"} if rows.schema[name].is_float() else {}),
        }
        for name in names or rows.columns
    ]


def scatter(name: str, title: str, caption: str, points: pl.DataFrame, x_label: str, y_label: str) -> Chart:
    """`points` has `idiom`, `x` and `y`."""
    encoding = {"x": quantity("x", x_label), "y": quantity("y", y_label), "tooltip": tooltip(points)}
    mark = {"type": "circle", "size": 45, "opacity": 0.6}
    return Chart(
        name, title, caption, points, {"width": 340, "height": 240, "mark": mark, "encoding": encoding}
    )
