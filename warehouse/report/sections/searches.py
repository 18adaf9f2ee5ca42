"""Every configuration: a summary of each search, its specification curve, and its heat maps."""

import polars as pl

from idiometry.warehouse.analysis.results import Row
from idiometry.warehouse.database import Database, fetch
from idiometry.warehouse.report import wording
from idiometry.warehouse.report.exhibits import ACCENT, GREY, WARM, Chart, Table, category, quantity, tooltip
from idiometry.warehouse.report.headline import IS_HEADLINE_INPUT

TARGETS = {"search_ratings": "human ratings", "search_flexibility": "flexibility"}
TESTS = f"""
select
    analysis, method, model, layer, similarity, aggregation,
    estimate as rho, ci_low as low, ci_high as high, p_value as p, p_adjusted as corrected_p
from correlations, settings
where analysis like 'search%' and unit = 'idiom' and variant is null and controls is null
    and {IS_HEADLINE_INPUT}
order by analysis desc, method desc, rho
"""
_EVIDENCE = ("not significant", "significant alone", "survives correction")
_GRADE = f"datum.corrected_p < 0.05 ? '{_EVIDENCE[2]}' : datum.p < 0.05 ? '{_EVIDENCE[1]}' : '{_EVIDENCE[0]}'"


def context(database: Database) -> Row | None:
    searches = fetch(database, "from searches order by rowid")
    if searches.is_empty():
        return None
    exhibits: list[Chart | Table] = [
        _summary(analysis, some) for (analysis,), some in searches.group_by("analysis", maintain_order=True)
    ]
    for (analysis, method), tests in fetch(database, TESTS).group_by(
        "analysis", "method", maintain_order=True
    ):
        name, about = f"{analysis}-{method}".replace("_", "-"), f"{TARGETS[analysis]}, {method} method"
        rows = tests.drop("analysis", "method")
        exhibits += [_curve(name, about, rows), _heat_maps(name, about, rows.drop("low", "high"), analysis)]
    return {"exhibits": exhibits}


def _summary(analysis: str, searches: pl.DataFrame) -> Table:
    rows = [
        {
            "Search": ", ".join(
                filter(None, [each["method"], each["corpus"] or each["source"], wording.way(each)])
            ),
            "n": each["n"],
            "Tried": each["configurations"],
            "Significant": each["significant"],
            "Survive": each["surviving"],
            "Strongest": wording.configuration(each),
            "ρ": each["estimate"],
            "95% interval": wording.interval(each),
            "p corrected": each["p_adjusted"],
            "Held out": each["cv_estimate"],
        }
        for each in searches.to_dicts()
    ]
    caption = (
        "“Significant” counts uncorrected p under 0.05, and “Survive” those that stay so after correction by "
        "permutation. “Held out” is the cross-validated ρ of picking the strongest."
    )
    return Table(
        analysis.replace("_", "-"),
        f"Searches against {TARGETS[analysis]}",
        caption,
        pl.DataFrame(rows, infer_schema_length=None),
    )


def _curve(name: str, about: str, tests: pl.DataFrame) -> Chart:
    rows = tests.with_row_index("rank", 1)
    x = {"field": "rank", "type": "quantitative", "axis": None, "scale": {"nice": False}}
    colour = category(
        "evidence", scale={"domain": _EVIDENCE, "range": [GREY, ACCENT, WARM]}, legend={"orient": "top"}
    )
    band = {"x": x, "y": quantity("low", "Spearman’s ρ", zero=True), "y2": {"field": "high"}}
    points = {
        "x": x,
        "y": quantity("rho", "Spearman’s ρ", zero=True),
        "color": colour,
        "tooltip": tooltip(tests),
    }
    estimates = [
        {"mark": {"type": "area", "color": "#e3e8ec"}, "encoding": band},
        {"mark": {"type": "circle", "size": 14, "opacity": 1}, "encoding": points},
    ]
    choices = {
        "transform": [{"fold": ["model", "similarity", "aggregation"], "as": ["kind", "choice"]}],
        "mark": {"type": "tick", "thickness": 1},
        "encoding": {"x": x, "y": category("choice", sort={"field": "kind", "op": "min"}), "color": colour},
    }
    panels = [
        {"width": 720, "height": 180, "layer": estimates},
        {"width": 720, "height": {"step": 14}, **choices},
    ]
    view = {"transform": [{"calculate": _GRADE, "as": "evidence"}], "vconcat": panels, "spacing": 4}
    caption = (
        "All configurations from the lowest ρ to the highest, with 95% intervals, "
        "and below them what each is made of."
    )
    return Chart(f"{name}-curve", f"Specification curve: {about}", caption, rows, view)


def _heat_maps(name: str, about: str, tests: pl.DataFrame, analysis: str) -> Chart:
    place = {
        "x": {
            "field": "layer",
            "type": "ordinal",
            "axis": {"labelAngle": 0, "values": list(range(0, 200, 4))},
        }
    }
    place["y"] = category("score")
    limit = max(0.3, tests.select(pl.col("rho").abs().max()).item())
    colour = quantity("rho", "ρ", scale={"scheme": "blueorange", "domain": [-limit, limit]})
    cells = {"mark": "rect", "encoding": place | {"color": colour, "tooltip": tooltip(tests)}}
    marks = [
        {
            "transform": [{"filter": test}],
            "mark": mark | {"color": "#111"},
            "encoding": place | {"tooltip": tooltip(tests)},
        }
        for test, mark in (
            ("datum.p < 0.05", {"type": "circle", "size": 7}),
            ("datum.corrected_p < 0.05", {"type": "point", "size": 50, "strokeWidth": 1}),
        )
    ]
    view = {
        "transform": [{"calculate": "datum.similarity + ', ' + datum.aggregation", "as": "score"}],
        "facet": category("model"),
        "columns": 2,
        "spec": {"width": {"step": 13}, "height": {"step": 13}, "layer": [cells, *marks]},
    }
    title = f"{'Figures 3 to 8. ' * (analysis == 'search_flexibility')}By layer: {about}"
    caption = "A dot marks p under 0.05, and a ring one that survives correction. Layer 0 is the embeddings."
    return Chart(f"{name}-layers", title, caption, tests, view)
