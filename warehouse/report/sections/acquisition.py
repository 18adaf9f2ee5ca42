"""Learning in pretraining: the paper's Tables 3, 10 and 12, and its Figure 2."""

import polars as pl

from idiometry.warehouse.analysis.acquisition import DIFFERENCE, PREDICTORS
from idiometry.warehouse.analysis.results import Row
from idiometry.warehouse.database import Database, fetch
from idiometry.warehouse.report import wording
from idiometry.warehouse.report.exhibits import Chart, Table, category, quantity, tests_table, tooltip
from idiometry.warehouse.report.verdicts import is_significant

# The paper shows layer 13 of 32. Other models get the layer at the same depth.
SHOWN_LAYERS = "select model, round(max(layer) * 13 / 32)::integer as layer from trajectories group by model"
QUARTILES = f"from trajectory_quartiles join ({SHOWN_LAYERS}) using (model, layer) order by all"
SURPRISAL = """
select model, step, avg(surprisal_bits) as bits
from trajectories join checkpoints using (model, step) semi join trajectory_predictors using (pair_id)
where layer = 0 and is_analysed
group by all
order by all
"""
STEP = quantity("step", "Training step", zero=True, axis={"format": "~s", "tickCount": 4})


def context(database: Database) -> Row | None:
    checkpoints = fetch(database, "from checkpoints")
    if checkpoints.is_empty():
        return None
    terms = fetch(database, "from regressions where analysis = 'acquisition' order by rowid")
    ours = {term["term"]: term for term in terms.filter(unit="idiom").to_dicts()}
    changes = [
        {"name": name, "change": change, "is_clear": is_significant(change)}
        | {end: ours[f"{name} at the {end} step"] for end in ("first", "last")}
        for name in PREDICTORS
        if (change := ours.get(f"steps:{name}")) and change["p_value"] is not None
    ]
    correlations = fetch(database, "from correlations where analysis = 'acquisition'").to_dicts()
    is_derived = pl.col("term").str.ends_with(" step") | (pl.col("term") == DIFFERENCE)
    exhibits: list[Chart | Table] = [
        _quartiles(fetch(database, QUARTILES)),
        _surprisal(fetch(database, SURPRISAL)),
        _terms(
            "interactions",
            "Table 3. Interactions with training",
            terms.filter(pl.col("term").str.starts_with("steps:")),
        ),
        _terms("slopes", "Slopes early and late in training", terms.filter(is_derived)),
        tests_table(
            "acquisition-predictors",
            "Table 10. Correlations of the predictors",
            "Pearson’s r over idioms, with surprisal averaged over checkpoints.",
            correlations,
            Predictors=lambda test: wording.words(test["variant"]),
        ),
        _terms("acquisition-terms", "Table 12. The whole regression", terms.filter(~is_derived)),
    ]
    notes = fetch(
        database,
        "select distinct unnest(notes) from regression_models where analysis = 'acquisition' order by 1",
    )
    return {
        "exhibits": [each for each in exhibits if len(each.rows)],
        "changes": changes,
        "difference": ours.get(DIFFERENCE),
        "notes": notes.to_series().to_list(),
        "copies": checkpoints.drop_nulls("copy_of").to_dicts(),
        "analysed": int(checkpoints["is_analysed"].sum()),
    }


def _terms(name: str, title: str, terms: pl.DataFrame) -> Table:
    ours, papers = (terms.filter(unit=unit) for unit in ("idiom", "row"))
    rows = ours.join(papers, on="term", suffix="_paper", maintain_order="left").select(
        pl.col("term").str.replace("steps:", "steps × ").str.replace("log_f", "log f").alias("Term"),
        pl.col("estimate").alias("Coefficient"),
        pl.col("std_error").alias("S.E."),
        pl.col("statistic").alias("t"),
        pl.col("p_value").alias("p"),
        pl.col("estimate_paper").alias("Coefficient, paper’s way"),
        pl.col("statistic_paper").alias("z, paper’s way"),
        pl.col("p_value_paper").alias("p, paper’s way"),
    )
    caption = (
        "Cosine per standard deviation. Errors are clustered by idiom, and surprisal is standardised within "
        "each checkpoint. The paper’s way has HC3 errors over all rows, and standardises across checkpoints."
    )
    return Table(
        name, title, caption, rows, dict.fromkeys(("Coefficient", "S.E.", "Coefficient, paper’s way"), 4)
    )


def _quartiles(rows: pl.DataFrame) -> Chart:
    colour = {"field": "quartile", "type": "ordinal", "title": "Quartile", "scale": {"scheme": "viridis"}}
    encoding = {"x": STEP, "y": quantity("cosine", "Cosine"), "color": colour, "tooltip": tooltip(rows)}
    encoding |= {"row": category("model"), "column": category("predictor")}
    view = {
        "width": 230,
        "height": 150,
        "mark": {"type": "line", "point": {"size": 12}},
        "encoding": encoding,
    }
    layers = ", ".join(
        f"{layer} of {model}" for model, layer in rows.select("model", "layer").unique().sort("model").rows()
    )
    caption = f"Mean similarity of sentence and paraphrase, by quartile of each predictor, at layer {layers}."
    return Chart(
        "trajectories",
        "Figure 2. Trajectories",
        caption,
        rows,
        view | {"resolve": {"scale": {"x": "independent"}}},
    )


def _surprisal(rows: pl.DataFrame) -> Chart:
    encoding = {
        "x": STEP,
        "y": quantity("bits", "Surprisal, bits"),
        "color": category("model"),
        "tooltip": tooltip(rows),
    }
    view = {"width": 420, "height": 170, "mark": {"type": "line", "point": True}, "encoding": encoding}
    return Chart("surprisal", "Surprisal of the idioms", "The mean over the spans’ tokens.", rows, view)
