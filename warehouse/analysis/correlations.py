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
    units_have: str  # Completes "Only 3 idioms have ..."
    more_units: str  # How to get more of them


def correlate(database: Database, question: Question) -> Results:
    results = Results(question.analysis)
    seed = settings(database)["seed"] or 0
    all_units = fetch(database, question.units).sort("label")
    for subject in subjects(database, results, *question.inputs):
        units = all_units.filter(**subject)
        about = {"analysis": question.analysis, **subject}
        with results.attempt(subject):
            results.add("correlations", about | _test(question, units, (), seed))
            points = units.select("label", "x", "y").to_dicts()
            results.add("correlation_points", *(about | point for point in points))
            if question.controls:
                about = about | {"controls": ", ".join(question.controls)}
                with results.attempt(about):
                    results.add("correlations", about | _test(question, units, question.controls, seed))
    _correct_for_several_tests(results.rows["correlations"])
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


def _test(question: Question, units: pl.DataFrame, controls: Sequence[str], seed: int) -> Row:
    columns = units.select("x", "y", *controls).drop_nulls().cast(pl.Float64).to_numpy()
    require_idioms(len(columns), having=question.units_have, needs=question.more_units)
    for name, values in ((question.x, columns[:, 0]), (question.y, columns[:, 1])):
        if np.ptp(without_rounding_error(values)) == 0:
            raise CannotRunError(f"all {len(values)} idioms have the same {name}", "idioms that differ in it")
    correlation = spearman(columns, seed=seed)
    if correlation is None:
        raise CannotRunError(
            f"the controls fully determine the order of {question.x} or of {question.y}",
            "idioms that differ in both while the controls stay the same",
        )
    return {"unit": "idiom", **asdict(correlation)}


def _correct_for_several_tests(rows: list[Row]) -> None:
    """A partial correlation checks the plain one and is no second try, so each kind is its own family."""
    for controls in {row.get("controls") for row in rows}:
        add_holm([row for row in rows if row.get("controls") == controls])
