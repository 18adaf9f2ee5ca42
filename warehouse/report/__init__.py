"""The report: one HTML file that needs no other."""

from idiometry.warehouse.database import Database, fetch


def render_report(database: Database) -> str:
    return fetch(database, "from correlations")._repr_html_()
