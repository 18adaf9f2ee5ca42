"""Do two sentences of one idiom get the same score? If not, the score says little about the idiom."""

import numpy as np
import polars as pl

from idiometry.warehouse.analysis.inputs import headline_scores, settings, subjects
from idiometry.warehouse.analysis.resampling import Floats, bootstrap_interval
from idiometry.warehouse.analysis.results import CannotRunError, Results, Row, require_idioms
from idiometry.warehouse.analysis.spearman import without_rounding_error
from idiometry.warehouse.database import Database, fetch

SENTENCES = """
select model, method, layer, similarity, aggregation, idiom, score
from intermediate.int_sentence_scores
where is_headline
qualify count(*) over (partition by model, method, idiom) > 1
order by all
"""


def analyse(database: Database) -> Results:
    results = Results("reliability")
    seed = settings(database)["seed"] or 0
    sentences = fetch(database, SENTENCES)
    for subject in subjects(database, results, headline_scores):
        with results.attempt(subject):
            results.add("reliability", subject | agreement(sentences.filter(**subject), seed=seed))
    return results


def agreement(sentences: pl.DataFrame, *, seed: int) -> Row:
    """The one-way intraclass correlation of the ranks of `score` within `idiom`."""
    idioms = sentences["idiom"].n_unique()
    require_idioms(
        idioms, having="two or more scored sentences", needs="add a second glossed sentence to each"
    )
    ranks = pl.Series(without_rounding_error(sentences["score"].to_numpy())).rank()
    if ranks.n_unique() == 1:
        raise CannotRunError("all sentences have the same score", "sentences that differ in it")
    groups = (
        sentences.with_columns(rank=ranks)
        .group_by("idiom", maintain_order=True)
        .agg(size=pl.len(), mean=pl.col("rank").mean(), variance=pl.col("rank").var())
        .select("size", "mean", "variance")
        .cast(pl.Float64)
        .to_numpy()
    )
    low, high = bootstrap_interval(lambda counts: _intraclass(groups, counts), units=idioms, seed=seed)
    return {
        "unit": "idiom",
        "n": idioms,
        "sentences": len(sentences),
        "estimate": float(_intraclass(groups, np.ones((1, idioms)))[0]),
        "ci_low": low,
        "ci_high": high,
    }


def _intraclass(groups: Floats, counts: Floats) -> Floats:
    """ICC(1) for unequal groups, given as (groups, [size, mean, variance]) and drawn `counts` times."""
    sizes, means, variances = groups.T
    total = counts @ sizes
    grand_mean = counts @ (sizes * means) / total
    between = (counts * sizes * (means - grand_mean[:, None]) ** 2).sum(axis=1) / (len(groups) - 1)
    within = counts @ ((sizes - 1) * variances) / (total - len(groups))
    typical_size = (total - counts @ sizes**2 / total) / (len(groups) - 1)
    spread = between + (typical_size - 1) * within
    correlations: Floats = (between - within) / np.where(spread > 0, spread, np.nan)
    return correlations
