"""The table of idioms, with the headline measures that the study has."""

from idiometry.warehouse.analysis.results import Row
from idiometry.warehouse.database import Database, fetch
from idiometry.warehouse.report.exhibits import Table
from idiometry.warehouse.report.sections.idiom_views import views
from idiometry.warehouse.report.wording import decimals_for, words

IDIOMS = """
from idiom_measures join (select idiom, pattern from idioms) using (idiom)
order by lower(idiom), idiom
"""

# Heading and unit. Human ratings follow, under their roles' names.
MEASURES = {
    "decomposability": ("Decomposability", "score"),
    "adjusted_decomposability": ("Adjusted", "for length"),
    "predictability": ("Predictability", "ln p"),
    "frequency": ("Uses", "found"),
    "corrected_entropy_bits": ("Flexibility", "bits"),
}


def context(database: Database) -> Row:
    idioms = fetch(
        database,
        IDIOMS,
    )
    ratings = {
        name: (words(name.removeprefix("human_")).capitalize(), "human")
        for name in idioms.columns
        if name.startswith("human_")
    }
    columns = [
        {
            "name": name,
            "heading": heading,
            "unit": unit,
            "decimals": 0 if idioms[name].dtype.is_integer() else decimals_for(idioms[name].to_list()),
        }
        for name, (heading, unit) in (MEASURES | ratings).items()
        if idioms[name].count()
    ]
    return {
        "idioms": idioms.to_dicts(),
        "columns": columns,
        "views": views(database),
        "exhibits": _reliability(database),
    }


def _reliability(database: Database) -> list[Table]:
    rows = fetch(database, "from norm_reliability").rename(lambda name: words(name).capitalize())
    caption = "Reliability is that of an idiom’s mean rating: the one-way intraclass correlation of means."
    return [Table("rating-reliability", "Your participants’ ratings", caption, rows)] if len(rows) else []
