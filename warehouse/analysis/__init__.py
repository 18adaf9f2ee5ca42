"""The analyses. Each is a function that queries the marts and returns rows for the tables of tables.sql."""

from collections.abc import Callable
from pathlib import Path

from jinja2 import Template

from idiometry.warehouse.analysis import (
    acquisition,
    beyond_usage,
    configuration_search,
    counterparts,
    decomposability_flexibility,
    decomposability_length,
    decomposability_ratings,
    figurative_accuracy,
    idiom_types,
    length_adjustment,
    norm_prediction,
    predictor_clusters,
    profile_models,
    ratings_flexibility,
    reliability,
    usage_models,
)
from idiometry.warehouse.analysis.results import Results
from idiometry.warehouse.database import Database, insert

ANALYSES: tuple[Callable[[Database], Results], ...] = (
    decomposability_flexibility.analyse,
    decomposability_ratings.analyse,
    ratings_flexibility.analyse,
    decomposability_length.analyse,
    configuration_search.against_ratings,
    configuration_search.against_flexibility,
    beyond_usage.scores,
    beyond_usage.ratings,
    idiom_types.analyse,
    usage_models.ratings,
    usage_models.scores,
    counterparts.predictability,
    counterparts.frequency,
    reliability.analyse,
    length_adjustment.analyse,
    profile_models.analyse,
    predictor_clusters.analyse,
    acquisition.analyse,
    norm_prediction.analyse,
    figurative_accuracy.analyse,
)


def run_analyses(database: Database) -> None:
    """Run each analysis and store its tables, which later ones may read."""
    database.execute(Template(Path(__file__).with_name("tables.sql").read_text(encoding="utf-8")).render())
    for analyse in ANALYSES:
        for table, rows in analyse(database).tables().items():
            insert(database, table, rows)
