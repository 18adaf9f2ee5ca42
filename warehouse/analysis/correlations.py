"""Asks whether two measures are related: for each model, corpus and source, without and with controls."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

import numpy as np
import polars as pl

from idiometry.warehouse.analysis.inputs import Input, settings, subjects
from idiometry.warehouse.analysis.results import CannotRunError, Results, Row, require_idioms
from idiometry.warehouse.analysis.spearman import spearman, without_rounding_error
from idiometry.warehouse.database import Database, fetch


@dataclass(frozen=True, kw_only=True)
class Question:
    """`units` is SQL for one row per unit: `label`, `x`, `y` and the controls, after the inputs' columns."""

    analysis: str
    inputs: Sequence[Input]
    units: str
    x: str
    y: str
    controls: Sequence[str] = ()
    only_partial: bool = False
    sentences: str | None = None  # The same as `units` with a row for each sentence, as in the paper
    units_have: str  # Completes "Only 3 idioms have ..."
    more_units: str  # How to get more of them


def correlate(database: Database, question: Question) -> Results:
    results = Results(question.analysis)
    seed = settings(database)["seed"] or 0
    all_units = fetch(database, question.units).sort("label")
    sentences = fetch(database, question.sentences).sort("label") if question.sentences else None
    for subject in subjects(database, results, *question.inputs):
        units = all_units.filter(**subject)
        about = {"analysis": question.analysis, **subject, "unit": "idiom"}
        with results.attempt(about):
            if not question.only_partial:
                results.add("correlations", about | _test(question, units, (), seed))
                points = units.select("label", "x", "y").drop_nulls().to_dicts()
                results.add(
                    "correlation_points",
                    *({"analysis": question.analysis, **subject, **each} for each in points),
                )
            if sentences is not None:
                test = _test(question, sentences.filter(**subject), (), seed)
                results.add("correlations", about | test | {"unit": "sentence"})
            if question.controls:
                about = about | {"controls": ", ".join(question.controls)}
                with results.attempt(about):
                    results.add("correlations", about | _test(question, units, question.controls, seed))
    # A partial correlation checks the plain one and is no second try, so each kind is its own family.
    ours = [row for row in results.rows["correlations"] if row["unit"] == "idiom"]
    for is_partial in (False, True):
        add_holm([row for row in ours if ("controls" in row) == is_partial])
    return results


def add_holm(family: list[Row]) -> None:
    """Give each of several tests its `p_adjusted`."""
    if len(family) > 1:
        for row, adjusted in zip(family, holm([row["p_value"] for row in family]), strict=True):
            row["p_adjusted"] = adjusted


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's step-down correction, which holds however the tests depend on each other."""
    order = np.argsort(p_values)
    stepped = np.maximum.accumulate(np.asarray(p_values)[order] * np.arange(len(order), 0, -1))
    return [min(float(p_value), 1.0) for p_value in stepped[np.argsort(order)]]


def rank_test(units: pl.DataFrame, controls: Sequence[str], seed: int, *, by_rank: bool = True) -> Row:
    """The correlation of the columns `x` and `y`."""
    columns = units.select("x", "y", *controls).drop_nulls().cast(pl.Float64).to_numpy()
    if (correlation := spearman(columns, seed=seed, by_rank=by_rank)) is None:
        raise CannotRunError(
            "the controls fully determine one of the two measures",
            "idioms that differ in both while the controls stay the same",
        )
    return asdict(correlation) | {"statistic": "spearman" if by_rank else "pearson"}


def _test(question: Question, units: pl.DataFrame, controls: Sequence[str], seed: int) -> Row:
    units = units.drop_nulls(["x", "y", *controls])
    require_idioms(len(units), having=question.units_have, needs=question.more_units)
    for name, values in ((question.x, units["x"]), (question.y, units["y"])):
        if np.ptp(without_rounding_error(values.cast(pl.Float64).to_numpy())) == 0:
            raise CannotRunError(f"all {len(values)} idioms have the same {name}", "idioms that differ in it")
    return rank_test(units, controls, seed)
