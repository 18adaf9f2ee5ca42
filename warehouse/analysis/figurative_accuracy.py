"""How well are figurative uses told from literal ones, in idioms that were not learned from?"""

import numpy as np

from idiometry.warehouse.analysis.inputs import settings
from idiometry.warehouse.analysis.resampling import Floats, bootstrap_interval
from idiometry.warehouse.analysis.results import CannotRunError, Results
from idiometry.warehouse.database import Database, fetch

# Hits and misses for each idiom, which is the unit of resampling.
OUTCOMES = """
select
    count_if(is_figurative and p_figurative >= 0.5)::double,
    count_if(not is_figurative and p_figurative < 0.5)::double,
    count_if(is_figurative != (p_figurative >= 0.5))::double
from figurative_validation
group by idiom
order by idiom
"""
TENTHS = """
select avg(p_figurative) as predicted, avg(is_figurative::integer) as labelled, count(*) as uses
from figurative_validation
group by least(floor(10 * p_figurative), 9)
order by predicted
"""
CALIBRATION = f"""
select
    (select sum(uses * abs(predicted - labelled)) / sum(uses) from ({TENTHS})) as calibration_error,
    avg((p_figurative - is_figurative::integer) ^ 2) as brier_score,
    count(*) as examples
from figurative_validation
"""


def analyse(database: Database) -> Results:
    results = Results("figurative_uses")
    with results.attempt():
        if (outcomes := fetch(database, OUTCOMES)).is_empty():
            refusals = fetch(
                database, "select reason, needs from staging.stg_refusals where analysis = 'figurative_uses'"
            )
            raise CannotRunError(
                *refusals.row(0)
                if len(refusals)
                else ("the study names no labelled uses", "a file under [figurative]")
            )
        counts = outcomes.to_numpy()
        low, high = bootstrap_interval(
            lambda drawn: macro_f1(drawn @ counts), units=len(counts), seed=settings(database)["seed"] or 0
        )
        estimate = {
            "idioms": len(counts),
            "macro_f1": float(macro_f1(counts.sum(axis=0))),
            "ci_low": low,
            "ci_high": high,
        }
        results.add("figurative_accuracy", estimate | fetch(database, CALIBRATION).row(0, named=True))
    return results


def macro_f1(counts: Floats) -> Floats:
    """From (..., [right figurative, right literal, wrong])."""
    right, wrong = counts[..., :2], counts[..., 2:]
    scores: Floats = (2 * right / np.maximum(2 * right + wrong, 1)).mean(axis=-1)
    return scores
