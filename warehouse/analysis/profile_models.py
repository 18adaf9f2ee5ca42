"""Which parts of a variational profile explain human ratings? One stepwise model for each rating."""

from dataclasses import asdict

import numpy as np
import polars as pl

from idiometry.warehouse.analysis import stepwise
from idiometry.warehouse.analysis.correlations import add_holm
from idiometry.warehouse.analysis.inputs import rated_measures, searched_corpora, settings, subjects
from idiometry.warehouse.analysis.regression import INTERCEPT, standardised, term_rows, usable_predictors
from idiometry.warehouse.analysis.results import CannotRunError, Results, Row, require_idioms
from idiometry.warehouse.database import Database, fetch

PREDICTORS = (
    *("fixed_arguments", "ppmi_similarity", "plmi_similarity", "lexical_entropy", "morphological_entropy"),
    *("verbal_morphological_entropy", "order_entropy", "articles_entropy", "modifiers_entropy"),
    *("verbal_modifiers_entropy", "log_frequency", "log_relative_frequency"),
)
SUBSETS = {"no free slot": False, "a free slot": True}
# A predictor that more idioms lack is left out. Otherwise the idioms that lack it are.
_MOST_MISSING = 0.25

# Idioms that are linked to one rating are one unit.
UNITS = f"""
select
    corpus, source, measure as response, has_free_slot, norm_idiom as label, any_value(value) as rating,
    {", ".join(f"avg({name} order by idiom) as {name}" for name in PREDICTORS)}
from variational_profiles join norms using (idiom)
where meets_threshold and is_verbal
group by all
order by all
"""


def analyse(database: Database) -> Results:
    results, study = Results("profile_model"), settings(database)
    all_units = fetch(database, UNITS)
    for subject in subjects(database, results, searched_corpora, rated_measures):
        for subset, has_free_slot in SUBSETS.items():
            about = {"analysis": results.analysis, **subject, "subset": subset, "unit": "idiom"}
            units = all_units.filter(**subject, has_free_slot=has_free_slot)
            having = f"a head verb, {subset}, this rating and {study['min_profile_frequency']} or more uses"
            with results.attempt(about):
                model, terms = _model(units, having, study["seed"] or 0)
                results.add("regression_models", about | model)
                results.add("regressions", *(about | {"n": model["n"]} | term for term in terms))
    add_holm(results.rows["regression_models"])
    return results


def _model(units: pl.DataFrame, having: str, seed: int) -> tuple[Row, list[Row]]:
    from statsmodels.regression.linear_model import OLS

    needs = "use a larger corpus, add rated idioms, or lower min_profile_frequency"
    require_idioms(len(units), having=having, needs=needs)
    missing = {name: units[name].null_count() / len(units) for name in PREDICTORS}
    present = [name for name in PREDICTORS if missing[name] <= _MOST_MISSING]
    complete = units.drop_nulls(present)
    require_idioms(len(complete), having=f"{having}, with every predictor defined", needs=needs)
    names, notes = usable_predictors(complete, present)
    notes += [
        f"{name} is left out: too many idioms lack it"
        for name in PREDICTORS
        if _MOST_MISSING < missing[name] < 1
    ]
    if lacking := units.join(complete, on="label", how="anti")["label"].to_list():
        notes.append(f"idioms that lack a predictor are left out: {', '.join(lacking)}")
    if complete["rating"].n_unique() == 1 or not names:
        raise CannotRunError(
            "the rating, or every predictor, is the same for all idioms", "idioms that differ in them"
        )

    x, y = complete.select(names).cast(pl.Float64).to_numpy(), standardised(complete["rating"].to_numpy())
    x = x - x.mean(axis=0)
    final = stepwise.procedure(x[None], y[None])
    kept, selected = final.kept[0], final.selected[0]
    if not 1 - final.r_squared[0] > 1e-9:
        raise CannotRunError(
            "the ratings are fitted exactly, which leaves nothing to test", "ratings that vary more"
        )
    fitted = OLS(y[kept], np.column_stack([np.ones(kept.sum()), x[kept][:, selected]])).fit()
    model = {
        "n": int(kept.sum()),
        "estimator": "stepwise least squares",
        "r_squared": float(final.r_squared[0]),
        "outliers": complete["label"].filter(~kept).to_list(),
        "notes": notes,
    }
    terms = term_rows(
        fitted, [INTERCEPT, *(name for name, is_in in zip(names, selected, strict=True) if is_in)]
    )
    return model | asdict(stepwise.validate(x, y, final, seed)), [
        term | {"is_after_selection": True} for term in terms
    ]
