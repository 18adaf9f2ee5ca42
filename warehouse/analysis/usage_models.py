"""Do predictability and frequency explain decomposability?

For people's ratings, and for each model's score.
"""

import warnings
from itertools import combinations
from typing import Any

import numpy as np
import polars as pl

from idiometry.warehouse.analysis.correlations import add_holm, rank_test
from idiometry.warehouse.analysis.inputs import corpora, headline_scores, rating_sources, settings, subjects
from idiometry.warehouse.analysis.regression import INTERCEPT, inflation_factors, term_rows, usable_predictors
from idiometry.warehouse.analysis.resampling import Floats
from idiometry.warehouse.analysis.results import CannotRunError, Results, Row, require_idioms
from idiometry.warehouse.database import Database, fetch

# A source whose every rating lies in [0, 1] holds proportions.
RATED = """
with scales as (
    select source, min(value) >= 0 and max(value) <= 1 as is_proportion
    from intermediate.int_norms where role = 'decomposability' group by source
)
select
    source, idiom, norm_idiom as label, is_proportion,
    any_value(value) filter (where role = 'decomposability') as decomposability,
    any_value(value) filter (where role = 'predictability') as predictability,
    any_value(value) filter (where role = 'familiarity') as familiarity
from intermediate.int_role_values join scales using (source)
group by all
"""
# For its Table 2 the paper leaves its headline score for this one, at the same layer.
PAPERS_CHOICE = {"similarity": "cka", "aggregation": "gini"}
SCORED = """
select
    scores.*, idiom as label, score as decomposability, log_prob as predictability,
    scores.aggregation = 'gini' as is_proportion
from intermediate.int_sentence_scores as scores
join intermediate.int_headline_layers using (model, layer)
join predictability using (pair_id, idiom, model, method)
where is_headline or (scores.similarity = 'cka' and scores.aggregation = 'gini')
"""
FREQUENCIES = "select corpus, idiom, log_frequency from flexibility"


def ratings(database: Database) -> Results:
    results, rated = Results("ratings_on_usage"), fetch(database, RATED)
    with_corpora = rated.join(fetch(database, FREQUENCIES), on="idiom")
    sentences = fetch(database, "select idiom from pairs")
    for subject in subjects(database, results, rating_sources):
        _fit_models(database, results, subject, rated.filter(**subject), "familiarity", None)
        for units in with_corpora.filter(**subject).sort("corpus").partition_by("corpus"):
            about = subject | {"corpus": units["corpus"][0]}
            _fit_models(database, results, about, units, "log_frequency", units.join(sentences, on="idiom"))
    return _corrected(results)


def scores(database: Database) -> Results:
    results = Results("decomposability_on_usage")
    scored = fetch(database, SCORED).join(fetch(database, FREQUENCIES), on="idiom")
    for subject in subjects(database, results, headline_scores, corpora):
        for about in {tuple(each.items()): each for each in (subject, subject | PAPERS_CHOICE)}.values():
            units = scored.filter(**about)
            if len(units) or about is subject:
                _fit_models(database, results, about, units, "log_frequency", units)
    return _corrected(results)


def _fit_models(
    database: Database,
    results: Results,
    subject: Row,
    rows: pl.DataFrame,
    usage: str,
    sentences: pl.DataFrame | None,
) -> None:
    """Ours has a row per idiom and centred predictors. The paper's has a row per sentence, as they are."""
    names = ["decomposability", "predictability", usage]
    about = {"analysis": results.analysis, **subject, "response": "decomposability", "unit": "idiom"}
    units = (
        rows.drop_nulls(names).group_by("label").agg(pl.mean(*names), pl.first("is_proportion")).sort("label")
    )
    with results.attempt(about):
        having = f"decomposability, predictability and {usage.removeprefix('log_')}"
        require_idioms(len(units), having=having, needs="add idioms, ratings or text")
        if notes := usable_predictors(units, names)[1]:
            raise CannotRunError(
                notes[0].replace(" is left out", " cannot be used"), "measures that vary apart"
            )
        _add_model(results, about, units.with_columns(pl.col(names[1:]) - pl.col(names[1:]).mean()), usage)
        _add_partial_correlations(results, about, units.select(names), settings(database)["seed"] or 0)
        if sentences is not None and len(sentences := sentences.drop_nulls(names).sort(names)) > len(units):
            about = about | {"unit": "sentence"}
            with results.attempt(about):
                _add_model(results, about, sentences, usage)
                _add_partial_correlations(
                    results, about, sentences.select(names), settings(database)["seed"] or 0
                )


def _add_model(results: Results, about: Row, units: pl.DataFrame, usage: str) -> None:
    first, second = units["predictability"].to_numpy(), units[usage].to_numpy()
    design = np.column_stack([np.ones(len(units)), first, second, first * second])
    estimator, fitted = fit_to_range(units["decomposability"].to_numpy(), design, units["is_proportion"][0])
    about = about | {"n": len(units)}
    results.add("regression_models", about | {"estimator": estimator})
    terms = (INTERCEPT, "predictability", usage, f"predictability:{usage}")
    results.add("regressions", *(about | term for term in term_rows(fitted, terms)))


def fit_to_range(response: Floats, design: Floats, is_proportion: bool) -> tuple[str, Any]:
    """The model that suits the response's range. No value is ever clipped to fit one."""
    from statsmodels.genmod.families import Binomial, Gamma, links
    from statsmodels.genmod.generalized_linear_model import GLM
    from statsmodels.othermod.betareg import BetaModel
    from statsmodels.regression.linear_model import OLS
    from statsmodels.tools.sm_exceptions import ModelWarning

    with warnings.catch_warnings():
        warnings.simplefilter("error", ModelWarning)
        try:
            if is_proportion and response.min() > 0 and response.max() < 1:
                return "beta, logit link", BetaModel(response, design).fit(maxiter=2000, disp=False)
            if is_proportion:
                return "fractional logit, robust errors", GLM(response, design, Binomial()).fit(
                    cov_type="HC0"
                )
            if response.min() > 0:
                return "gamma, log link, robust errors", GLM(response, design, Gamma(links.Log())).fit(
                    cov_type="HC0"
                )
            return "least squares, HC3 errors", OLS(response, design).fit(cov_type="HC3")
        except (ModelWarning, np.linalg.LinAlgError):
            raise CannotRunError(
                "the regression does not converge", "more idioms, or more varied ones"
            ) from None


def _add_partial_correlations(results: Results, about: Row, units: pl.DataFrame, seed: int) -> None:
    about = {key: value for key, value in about.items() if key != "response"}
    for first, second in combinations(units.columns, 2):
        (third,) = set(units.columns) - {first, second}
        test = rank_test(units.rename({first: "x", second: "y"}), [third], seed, by_rank=False)
        results.add("correlations", about | test | {"variant": f"{first} and {second}", "controls": third})
    factors = inflation_factors(units.to_numpy())
    rows = (
        {"variable": name, "n": len(units), "vif": vif}
        for name, vif in zip(units.columns, factors, strict=True)
    )
    results.add("variance_inflation", *(about | row for row in rows))


def _corrected(results: Results) -> Results:
    """Each term is corrected over the models that it was tested in."""
    for table, name in (("regressions", "term"), ("correlations", "variant")):
        ours = [row for row in results.rows[table] if row["unit"] == "idiom" and row[name] != INTERCEPT]
        for family in {row[name] for row in ours}:
            add_holm([row for row in ours if row[name] == family])
    return results
