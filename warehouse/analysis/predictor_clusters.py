"""Which parts of a variational profile go together? DIANA on 1 - ρ²."""

from itertools import combinations

import numpy as np
import polars as pl

from idiometry.warehouse.analysis.diana import diana
from idiometry.warehouse.analysis.inputs import searched_corpora, settings, subjects
from idiometry.warehouse.analysis.profile_models import PREDICTORS
from idiometry.warehouse.analysis.results import MIN_IDIOMS, CannotRunError, Results, require_idioms
from idiometry.warehouse.database import Database, fetch


def analyse(database: Database) -> Results:
    results, threshold = Results("predictor_clusters"), settings(database)["min_profile_frequency"]
    profiles = fetch(database, "from variational_profiles where meets_threshold and is_verbal order by idiom")
    for subject in subjects(database, results, searched_corpora):
        units = profiles.filter(**subject)
        with results.attempt(subject):
            needs = "use a larger corpus, or lower min_profile_frequency"
            require_idioms(len(units), having=f"a head verb and {threshold} or more uses", needs=needs)
            names = [
                name
                for name in PREDICTORS
                if units[name].count() >= MIN_IDIOMS and units[name].drop_nulls().n_unique() > 1
            ]
            if len(names) < 2:
                raise CannotRunError("fewer than two predictors vary", "idioms that differ in them")
            for number, split in enumerate(diana(distances(units.select(names))), 1):
                sides = {"left_members": split.left, "right_members": split.right}
                members = {side: [names[index] for index in indices] for side, indices in sides.items()}
                results.add(
                    "predictor_clusters",
                    subject | members | {"split": number, "n": len(units), "height": split.height},
                )
    return results


def distances(values: pl.DataFrame) -> np.ndarray:
    """1 - ρ² of each two columns, over the rows that have both."""
    result = np.zeros((values.width, values.width))
    for first, second in combinations(range(values.width), 2):
        both = values.select(x=pl.nth(first), y=pl.nth(second)).drop_nulls()
        rho = both.select(pl.corr("x", "y", method="spearman").fill_nan(0).fill_null(0)).item()
        result[first, second] = result[second, first] = 1 - rho**2
    return result
