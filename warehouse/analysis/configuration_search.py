"""Is any configuration of any model related to ratings, or to flexibility? One search for each method."""

from dataclasses import asdict, dataclass

import numpy as np
import polars as pl

from idiometry.warehouse.analysis.inputs import (
    CONFIGURATION,
    LENGTHS,
    Input,
    corpora,
    enough_uses,
    methods,
    rating_sources,
    settings,
    subjects,
)
from idiometry.warehouse.analysis.results import CannotRunError, Results, Row, require_idioms
from idiometry.warehouse.analysis.search_statistics import Search, fisher_interval
from idiometry.warehouse.analysis.spearman import spearman
from idiometry.warehouse.database import Database, fetch


@dataclass(frozen=True)
class Variant:
    """A way to run the search. `score` and `pairs` are SQL over a sentence's row."""

    name: str | None = None
    unit: str = "idiom"
    controls: tuple[str, ...] = ()
    score: str = "score"
    pairs: str = "true"


VARIANTS = (
    Variant(),
    Variant(controls=LENGTHS),
    Variant("normalised entropy and gini", score="normalised_score"),
    Variant("pairs alike outside the span", pairs="not differs_outside_span"),
    Variant(unit="sentence"),  # The paper's way
)

# `label` names the unit. Idioms that are linked to one rating share it.
RATINGS = """
select idiom, norm_idiom as label, value as target, value as paper_target
from intermediate.int_role_values
where role = 'decomposability' and source = $source
"""
FLEXIBILITY = """
select
    idiom, idiom as label,
    if(meets_threshold, corrected_entropy_bits, null) as target, entropy_bits as paper_target
from flexibility
where corpus = $corpus
"""
UNITS = """
with targets as ({targets}),
idioms as (
    select
        {configuration}, idiom, {label} as label, any_value({target}) as target, avg({score}) as score,
        {lengths}
    from intermediate.int_sentence_scores
    join targets using (idiom)
    join (select pair_id, differs_outside_span from pairs) using (pair_id)
    where method = $method and {target} is not null and {pairs}
    group by all
)
select {configuration}, label, any_value(target) as target, avg(score) as score, {lengths}
from idioms
group by all
"""


def against_ratings(database: Database) -> Results:
    return _analyse(database, Results("search_ratings"), rating_sources, RATINGS, "a human rating")


def against_flexibility(database: Database) -> Results:
    return _analyse(database, Results("search_flexibility"), corpora, FLEXIBILITY, enough_uses(database))


def _analyse(database: Database, results: Results, sources: Input, targets: str, having: str) -> Results:
    seed = settings(database)["seed"] or 0
    for subject in subjects(database, results, methods, sources):
        for variant in VARIANTS:
            about = {"analysis": results.analysis, **subject, "unit": variant.unit, "variant": variant.name}
            about["controls"] = ", ".join(variant.controls) or None
            is_paper = variant.unit == "sentence"
            query = UNITS.format(
                targets=targets,
                configuration=", ".join(CONFIGURATION),
                label="pair_id" if is_paper else "label",
                target="paper_target" if is_paper else "target",
                score=variant.score,
                pairs=variant.pairs,
                lengths=", ".join(f"avg({name}) as {name}" for name in LENGTHS),
            )
            with results.attempt(about):
                tests, summary = _search(fetch(database, query, **subject), variant, having, seed)
                results.add("correlations", *(about | test for test in tests))
                results.add("searches", about | summary)
                continue
            if variant == VARIANTS[0]:
                break  # It could not be run, and the others only check it.
    return results


def _search(units: pl.DataFrame, variant: Variant, having: str, seed: int) -> tuple[list[Row], Row]:
    labels = units.group_by("label").agg(pl.col("target").first()).sort("label").with_row_index("row")
    needs = "add glossed sentences for more idioms, or more ratings or text"
    require_idioms(len(labels), having=f"both a decomposability score and {having}", needs=needs)
    configurations = units.select(CONFIGURATION).unique().sort(CONFIGURATION).with_row_index("column")
    cells = units.join(labels.drop("target"), on="label").join(configurations, on=CONFIGURATION)
    scores = np.full((len(labels), len(configurations)), np.nan)
    scores[cells["row"], cells["column"]] = cells["score"].fill_null(np.nan)
    # Lengths are in tokens, so each model has its own.
    lengths = {
        model: np.zeros((len(labels), len(variant.controls))) for model in configurations["model"].unique()
    }
    for (model,), rows in cells.group_by("model") if variant.controls else ():
        means = rows.group_by("row").agg(pl.col(variant.controls).median())
        lengths[model][means["row"]] = means.drop("row").to_numpy()
    controls = [lengths[model] for model in configurations["model"]]
    target = labels["target"].to_numpy()
    search = Search(target, scores, controls)
    if np.isnan(search.estimates).all():
        raise CannotRunError(
            "the target, or every score, is the same for all idioms", "idioms that differ in it"
        )

    # Sentences of one idiom are not exchangeable, so the paper's way gets no correction.
    is_corrected = variant.unit == "idiom"
    low, high = search.intervals()
    values = {"n": search.units, "estimate": search.estimates, "ci_low": low, "ci_high": high}
    values["p_value"] = search.p_values()
    values["p_adjusted"] = search.adjusted_p_values(seed) if is_corrected else np.full(len(low), np.nan)
    tests = configurations.with_columns(pl.Series(name, each).fill_nan(None) for name, each in values.items())
    tests = tests.drop_nulls("estimate").cast({"n": pl.Int32})
    best = tests.row(int(np.abs(tests["estimate"].to_numpy()).argmax()), named=True)
    column = best.pop("column")
    columns = np.column_stack([scores[:, column], target, controls[column]])
    resampled = spearman(columns[~np.isnan(columns).any(axis=1)], seed=seed)
    significant = tests.filter(pl.col("p_value") < 0.05)
    summary = best | (asdict(resampled) if resampled else {})
    summary |= {
        "configurations": len(tests),
        "significant": len(significant),
        "significant_negative": int((significant["estimate"] < 0).sum()),
    }
    if is_corrected:
        validated = np.array(search.cross_validated(seed))
        low, high = fisher_interval(validated, np.array(best["n"] - len(variant.controls)))
        summary |= {"cv_estimate": float(validated), "cv_low": float(low), "cv_high": float(high)}
        summary["surviving"] = int((tests["p_adjusted"] < 0.05).sum())
    return tests.drop("column").to_dicts(), summary
