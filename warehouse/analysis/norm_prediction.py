"""What would people say of the idioms that they have not rated?"""

import numpy as np
import polars as pl

from idiometry.warehouse.analysis import kernel_ridge
from idiometry.warehouse.analysis.inputs import settings
from idiometry.warehouse.analysis.resampling import Floats
from idiometry.warehouse.analysis.results import CannotRunError, Results, Row
from idiometry.warehouse.analysis.spearman import spearman
from idiometry.warehouse.database import Database, fetch

MIN_RATED = 100
MOST_RATED = 5000  # The cost grows with its cube.
FOLDS, COVERAGE = 10, 0.9

# All of a source's idioms teach, in the study or not. The first source that has a measure serves it.
RATED = """
select source, measure, role, norm_idiom as text, value
from intermediate.int_norms
where isfinite(value)
qualify source_order = min(source_order) over (partition by measure)
order by source_order, measure, norm_idiom
"""
UNRATED = """
select idiom as text from idioms
anti join (from norms where (source, measure) = ($source, $measure)) using (idiom)
order by idiom
"""


def analyse(database: Database) -> Results:
    results, seed = Results("predicted_norms"), settings(database)["seed"] or 0
    vectors = fetch(database, "from staging.stg_idiom_vectors order by model").partition_by("model")
    with results.attempt():
        if not vectors:
            raise CannotRunError(
                "the study asks for no predictions", "[[norms]], and a [predictions] section"
            )
        for rated in fetch(database, RATED).partition_by("source", "measure"):
            about = rated.select("source", "measure", "role").row(0, named=True)
            with results.attempt({"source": about["source"], "response": about["measure"]}):
                unrated = fetch(database, UNRATED, source=about["source"], measure=about["measure"])
                if len(rated) > MOST_RATED:
                    rated = rated.sample(MOST_RATED, seed=seed)
                texts = pl.concat([rated.select("text"), unrated])
                stacked = [texts.join(each, on="text", maintain_order="left")["vector"] for each in vectors]
                arrays = [
                    each.explode().to_numpy().reshape(len(texts), -1).astype(np.float64) for each in stacked
                ]
                accuracy, values = learn(rated["text"].to_list(), rated["value"].to_numpy(), arrays, seed)
                results.add("prediction_accuracy", about | accuracy)
                results.add(
                    "predicted_norms",
                    *(
                        about | {"idiom": idiom} | each
                        for idiom, each in zip(unrated["text"], values, strict=True)
                    ),
                )
    return results


def learn(idioms: list[str], values: Floats, vectors: list[Floats], seed: int) -> tuple[Row, list[Row]]:
    """The cross-validated accuracy, and a prediction for each row of `vectors` after the rated ones."""
    rated = len(idioms)
    if rated < MIN_RATED:
        raise CannotRunError(
            f"only {rated} idioms are rated", f"at least {MIN_RATED} rated idioms to learn from"
        )
    alike = kernel_ridge.cosines(vectors, rated)
    groups = kernel_ridge.near_duplicates(idioms, alike[:rated])
    folds = np.random.default_rng(seed).permutation(groups.max() + 1)[groups] % FOLDS
    if np.bincount(folds).max() > rated / 2:
        raise CannotRunError("most of the rated idioms are near copies of each other", "more varied idioms")
    held_out = np.empty(rated)
    for fold in np.unique(folds):
        train, test = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        held_out[test] = kernel_ridge.predict(
            alike[np.ix_(train, train)], values[train], alike[np.ix_(test, train)]
        )
    if (agreement := spearman(np.column_stack([held_out, values]), seed=seed)) is None:
        raise CannotRunError("all idioms have the same rating", "idioms that differ in it")
    errors = values - held_out
    # Each fold is judged by an interval made from the errors of the others.
    bounds = np.array([_error_range(errors[folds != fold]) for fold in range(FOLDS)])[folds]
    covered = (bounds[:, 0] <= errors) & (errors <= bounds[:, 1])
    accuracy = {
        "n": rated,
        "groups": int(groups.max() + 1),
        "spearman": agreement.estimate,
        "coverage": covered.mean(),
    }
    accuracy |= {
        "ci_low": agreement.ci_low,
        "ci_high": agreement.ci_high,
        "mean_error": np.abs(errors).mean(),
    }
    predicted = kernel_ridge.predict(alike[:rated], values, alike[rated:])
    low, high = ((predicted + bound).clip(values.min(), values.max()) for bound in _error_range(errors))
    return accuracy, pl.DataFrame({"value": predicted, "low": low, "high": high}).to_dicts()


def _error_range(errors: Floats) -> tuple[float, float]:
    low, high = np.quantile(errors, [(1 - COVERAGE) / 2, (1 + COVERAGE) / 2], method="weibull")
    return min(low, 0), max(high, 0)
