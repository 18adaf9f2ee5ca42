"""The analyses. Each is a function that queries the marts and returns rows for the tables of tables.sql."""

from collections.abc import Callable
from pathlib import Path

from idiometry.warehouse.analysis import (
    decomposability_flexibility,
    decomposability_length,
    decomposability_ratings,
    length_adjustment,
    predictor_clusters,
    profile_models,
    ratings_flexibility,
    reliability,
)
from idiometry.warehouse.analysis.results import Results
from idiometry.warehouse.database import Database, insert

ANALYSES: tuple[Callable[[Database], Results], ...] = (
    decomposability_flexibility.analyse,
    decomposability_ratings.analyse,
    ratings_flexibility.analyse,
    decomposability_length.analyse,
    reliability.analyse,
    length_adjustment.analyse,
    profile_models.analyse,
    predictor_clusters.analyse,
)


def run_analyses(database: Database) -> None:
    """Run each analysis and store its tables, which later ones may read."""
    database.execute(Path(__file__).with_name("tables.sql").read_text(encoding="utf-8"))
    for analyse in ANALYSES:
        for table, rows in analyse(database).tables().items():
            insert(database, table, rows)
