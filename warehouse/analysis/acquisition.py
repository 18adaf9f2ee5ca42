"""How do frequency, surprisal and decomposability bear on an idiom's representation as training goes on?"""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
import polars as pl

from idiometry.warehouse.analysis.correlations import add_holm, rank_test
from idiometry.warehouse.analysis.inputs import settings
from idiometry.warehouse.analysis.regression import INTERCEPT, usable_predictors
from idiometry.warehouse.analysis.results import CannotRunError, Results, Row, require_idioms
from idiometry.warehouse.analysis.streaming_ols import Batch, Fit, least_squares
from idiometry.warehouse.database import Database, fetch

PREDICTORS = ("log_frequency", "surprisal", "decomposability")
DIFFERENCE = "interactions differ"
_BATCH_ROWS = 200_000

# One row per sentence and checkpoint. Every layer of it has the same predictors.
READINGS = """
select
    idiom, model, step as steps, log_frequency, surprisal_bits as surprisal, decomposability,
    list(cosine order by layer) as cosines
from trajectories join trajectory_predictors using (pair_id, idiom, model)
join checkpoints using (model, step)
where is_analysed
group by pair_id, idiom, model, step, log_frequency, surprisal_bits, decomposability
having count(cosine) = count(*)
order by model, step, pair_id
"""


def analyse(database: Database) -> Results:
    results = Results("acquisition")
    with results.attempt():
        readings = fetch(database, READINGS)
        if readings["steps"].n_unique() < 2:
            raise CannotRunError(
                "no two checkpoints have read a glossed sentence", "[[checkpoints]], and [pairs] with glosses"
            )
        present = [name for name in PREDICTORS if readings[name].count()]
        complete = readings.drop_nulls(present)
        require_idioms(
            complete["idiom"].n_unique(),
            having="a trajectory and every predictor",
            needs="add glossed sentences",
        )
        names, notes = usable_predictors(complete, present)
        notes += [
            f"{name} is left out: the study does not measure it" for name in PREDICTORS if name not in present
        ]
        if lost := readings["idiom"].n_unique() - complete["idiom"].n_unique():
            notes.append(f"{lost} idiom(s) lack a predictor, and are left out")
        # Surprisal falls with training, so across checkpoints it would mostly stand in for the step.
        ours = complete.with_columns(_standardised(pl.col("surprisal")).over("model", "steps"))
        _regress(results, ours, names, notes, unit="idiom")
        _regress(results, complete, names, notes, unit="row")
        units = complete.group_by("idiom").agg(pl.mean(*present)).sort("idiom")
        for first, second in combinations(names, 2):
            test = rank_test(
                units.select(x=first, y=second), (), settings(database)["seed"] or 0, by_rank=False
            )
            about = {"analysis": results.analysis, "variant": f"{first} and {second}", "unit": "idiom"}
            results.add("correlations", about | test)
    return results


def _regress(results: Results, readings: pl.DataFrame, names: list[str], notes: list[str], unit: str) -> None:
    """Ours clusters errors by idiom. The paper's way takes each row as a unit."""
    readings = readings.with_columns(
        _standardised(pl.col("steps", *names)), cluster=pl.col("idiom").rank("dense") - 1
    ).with_columns((pl.col("steps") * pl.col(name)).alias(f"steps:{name}") for name in names)
    models, layers = (
        readings["model"].unique().sort().to_list(),
        int(readings["cosines"].list.len().to_numpy().max()),
    )
    continuous = ["steps", *names, *(f"steps:{name}" for name in names)]
    terms = [
        INTERCEPT,
        *(f"layer {layer}" for layer in range(1, layers)),
        *(f"model {name}" for name in models[1:]),
    ]
    terms += continuous

    def batches() -> Iterator[Batch]:
        for some in readings.iter_slices(max(1, _BATCH_ROWS // layers)):
            rows = some.with_columns(layer=pl.int_ranges(pl.col("cosines").list.len())).explode(
                "cosines", "layer"
            )
            design = np.zeros((len(rows), len(terms)))
            design[np.arange(len(rows)), rows["layer"].to_numpy()] = design[:, 0] = 1
            dummies = [
                (pl.col("model") == name).alias(f"is {index}") for index, name in enumerate(models[1:])
            ]
            design[:, layers:] = rows.select(*dummies, *continuous).cast(pl.Float64).to_numpy()
            yield design, rows["cosines"].to_numpy(), rows["cluster"].to_numpy().astype(np.intp)

    idioms = readings["idiom"].n_unique()
    fit = least_squares(batches, idioms if unit == "idiom" else None)
    about = {
        "analysis": results.analysis,
        "response": "cosine",
        "unit": unit,
        "n": idioms if unit == "idiom" else fit.rows,
    }
    estimator = f"least squares, {'errors clustered by idiom' if unit == 'idiom' else 'HC3 errors'}"
    results.add(
        "regression_models", about | {"estimator": estimator, "r_squared": fit.r_squared, "notes": notes}
    )
    steps = readings["steps"].to_numpy()
    rows = _tests(fit, terms, names, {"first": steps.min(), "last": steps.max()})
    if unit == "idiom":
        add_holm([row for row in rows if row["term"].startswith("steps:") and "p_value" in row])
    results.add("regressions", *(about | row for row in rows))


def _tests(fit: Fit, terms: list[str], names: list[str], ends: dict[str, float]) -> list[Row]:
    only = dict(zip(terms, np.eye(len(terms)), strict=True))
    slopes = {
        f"{name} at the {end} step": only[name] + steps * only[f"steps:{name}"]
        for name in names
        for end, steps in ends.items()
    }
    rows = [{"term": term} | fit.test(contrast) for term, contrast in (only | slopes).items()]
    if differences := [only[f"steps:{name}"] - only[f"steps:{names[0]}"] for name in names[1:]]:
        rows.append({"term": DIFFERENCE} | fit.joint_test(np.array(differences)))
    return rows


def _standardised(column: pl.Expr) -> pl.Expr:
    return ((column - column.mean()) / column.std()).fill_nan(0)
