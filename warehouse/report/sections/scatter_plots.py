"""The points behind each headline correlation."""

import polars as pl

from idiometry.warehouse.analysis.results import Row
from idiometry.warehouse.database import Database
from idiometry.warehouse.report.exhibits import scatter
from idiometry.warehouse.report.headline import headline_rows, headline_test
from idiometry.warehouse.report.wording import analysis_title, interval, number

SCORE, RATING, FLEXIBILITY = "Decomposability score", "Human rating", "Flexibility (corrected entropy, bits)"
AXES = {
    "decomposability_vs_flexibility": (SCORE, FLEXIBILITY),
    "decomposability_vs_ratings": (SCORE, RATING),
    "ratings_vs_flexibility": (RATING, FLEXIBILITY),
    "decomposability_vs_length": (SCORE, "Tokens that the paraphrase adds"),
}


def context(database: Database) -> Row | None:
    plots = []
    for analysis, labels in AXES.items():
        if test := headline_test(database, analysis):
            points = pl.DataFrame(headline_rows(database, "correlation_points", analysis)).select(
                "x", "y", idiom="label"
            )
            caption = f"ρ = {number(test['estimate'])} ({interval(test)}), n = {test['n']}"
            plots.append(
                scatter(analysis.replace("_", "-"), analysis_title(analysis), caption, points, *labels)
            )
    return {"exhibits": plots} if plots else None
