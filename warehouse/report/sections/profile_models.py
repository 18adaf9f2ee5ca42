"""Lebani, Senaldi and Lenci's Tables I to VI and Figure 1."""

import re

import polars as pl

from idiometry.warehouse.analysis.regression import INTERCEPT
from idiometry.warehouse.analysis.results import Row
from idiometry.warehouse.database import Database, fetch
from idiometry.warehouse.report import wording
from idiometry.warehouse.report.exhibits import INK, Chart, Table, quantity
from idiometry.warehouse.report.verdicts import is_significant

# The paper's number is the model's place in this order.
MODELS = """
with roles as (select distinct source, measure as response, role from norms)
select
    models.*,
    list_position(['predictability', 'literal_plausibility', 'flexibility'], role)
    + 3 * (subset = 'a free slot')::integer as paper_table
from regression_models as models join roles using (source, response)
where analysis = 'profile_model'
order by corpus, source, paper_table, subset desc, response
"""
TERMS = """
select
    term as "Predictor", estimate as "Beta", std_error as "S.E.", statistic as t,
    p_value as "p after selection"
from regressions
where analysis = 'profile_model' and term != $intercept
    and (corpus, source, response, subset) = ($corpus, $source, $response, $subset)
order by rowid
"""
NUMERALS = ("I", "II", "III", "IV", "V", "VI")


def context(database: Database) -> Row | None:
    models = fetch(database, MODELS).to_dicts()
    clusters = fetch(database, "from predictor_clusters order by corpus, split").partition_by("corpus")
    exhibits = [
        *map(_dendrogram, clusters, range(len(clusters))),
        *(_table(database, *each) for each in enumerate(models, 1)),
    ]
    if not exhibits:
        return None
    return {
        "exhibits": exhibits,
        "models": models,
        "clear": [each for each in models if is_significant(each)],
    }


def _table(database: Database, number: int, model: Row) -> Table:
    subject = {name: model[name] for name in ("corpus", "source", "response", "subset")}
    terms = fetch(database, TERMS, intercept=INTERCEPT, **subject)
    numeral = f"Table {NUMERALS[model['paper_table'] - 1]}. " if model["paper_table"] else ""
    title = f"{numeral}{wording.words(model['response']).capitalize()}, idioms with {model['subset']}"
    corrected = (
        "below 0" if model["corrected_r_squared"] < 0 else wording.number(model["corrected_r_squared"])
    )
    sentences = [
        f"{wording.subject(model)}; n = {model['n']}",
        f"R² is {wording.number(model['r_squared'])}, and {corrected} when corrected for the whole procedure "
        f"({wording.number(model['fixed_corrected_r_squared'])} if the final model is taken as given)",
        f"for the whole procedure, {wording.p_equals(model['p_value'])}",
        f"outliers removed: {', '.join(model['outliers']) or 'none'}",
        *(["no predictor was selected"] if terms.is_empty() else []),
        *map(_with_heading, model["notes"]),
    ]
    rows = terms.with_columns(pl.Series("Predictor", map(wording.measure, terms["Predictor"]), pl.String))
    caption = " ".join(map(wording.sentence, sentences))
    return Table(f"profile-model-{number}", title, caption, rows, {"Beta": 4, "S.E.": 4})


def _dendrogram(splits: pl.DataFrame, number: int) -> Chart:
    by_members = {frozenset(each["left_members"] + each["right_members"]): each for each in splits.to_dicts()}
    lines, leaves = list[Row](), list[str]()

    def draw(members: list[str]) -> tuple[float, float]:
        """Add a cluster's lines, and give the place and height at which it joins its parent."""
        if len(members) == 1:
            leaves.append(members[0])
            lines.append({"x": 0.0, "y": float(len(leaves)), "label": wording.measure(members[0])})
            return len(leaves), 0
        split = by_members[frozenset(members)]
        sides, height = [draw(split["left_members"]), draw(split["right_members"])], split["height"]
        lines.extend({"x": start, "x2": height, "y": place, "y2": place} for place, start in sides)
        lines.append({"x": height, "x2": height, "y": sides[0][0], "y2": sides[1][0]})
        return (sides[0][0] + sides[1][0]) / 2, height

    everything = max(by_members, key=len)
    draw(list(everything))
    place = {"x": quantity("x", "1 − ρ²"), "y": quantity("y", None, axis=None, sort="descending")}
    layers = [
        {"transform": [{"filter": "!datum.label"}], "mark": {"type": "rule", "strokeWidth": 1.5}}
        | {"encoding": place | {"x2": {"field": "x2"}, "y2": {"field": "y2"}}},
        {
            "transform": [{"filter": "datum.label"}],
            "mark": {"type": "text", "align": "right", "dx": -6, "color": INK},
        }
        | {"encoding": place | {"text": {"field": "label"}}},
    ]
    caption = f"Divisive, by Spearman’s ρ² over {splits['n'][0]} verbal idioms in “{splits['corpus'][0]}”."
    rows = pl.DataFrame(lines, dict.fromkeys(("x", "x2", "y", "y2"), pl.Float64) | {"label": pl.String})
    view = {"width": 360, "height": 22 * len(leaves), "layer": layers}
    return Chart(f"predictor-clusters-{number + 1}", "Figure 1. Clusters of predictors", caption, rows, view)


def _with_heading(note: str) -> str:
    """A note starts with the name of a column."""
    return re.sub(r"^\w+", lambda name: wording.measure(name[0]), note)
