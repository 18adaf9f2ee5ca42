"""The points behind each headline correlation."""

from idiometry.warehouse.analysis.results import Row
from idiometry.warehouse.database import Database
from idiometry.warehouse.report.headline import headline_rows, headline_test
from idiometry.warehouse.report.plots import scatter

SCORE, RATING, FLEXIBILITY = "Decomposability score", "Human rating", "Flexibility (corrected entropy, bits)"
AXES = {
    "decomposability_vs_flexibility": (SCORE, FLEXIBILITY),
    "decomposability_vs_ratings": (SCORE, RATING),
    "ratings_vs_flexibility": (RATING, FLEXIBILITY),
    "decomposability_vs_length": (SCORE, "Tokens that the paraphrase adds"),
}


def context(database: Database) -> Row | None:
    plots = []
    for analysis, (x_label, y_label) in AXES.items():
        if test := headline_test(database, analysis):
            points = headline_rows(database, "correlation_points", analysis)
            plots.append({"test": test, "svg": scatter(points, x_label=x_label, y_label=y_label)})
    return {"plots": plots} if plots else None
