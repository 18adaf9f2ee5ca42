"""Decomposability against usage: the paper's Tables 1, 2, 6, 8, 9 and 11."""

import polars as pl

from idiometry.warehouse.analysis.results import Row
from idiometry.warehouse.database import Database, fetch
from idiometry.warehouse.report import wording
from idiometry.warehouse.report.exhibits import Table, tests_table
from idiometry.warehouse.report.headline import IS_HEADLINE_INPUT, IS_HEADLINE_MODEL

OF_USAGE = "analysis in ('ratings_on_usage', 'decomposability_on_usage')"
TYPES = """
select idiom_type as "Type", count(distinct idiom) as "Idioms", count(pair_id) as "Sentences"
from staging.stg_idioms left join staging.stg_pairs using (idiom)
group by all
order by 2 desc, 1
"""
_SAME = ("analysis", "model", "method", "similarity", "aggregation", "corpus", "source", "unit")
TERMS = f"""
select terms.*, estimator
from regressions as terms join regression_models as models
    on {" and ".join(f"terms.{name} is not distinct from models.{name}" for name in _SAME)}
where terms.{OF_USAGE} and term != 'intercept'
order by terms.rowid
"""


def context(database: Database) -> Row | None:
    def headline(table: str, condition: str) -> list[Row]:
        query = f"select tests.* from {table} as tests, settings where {condition} and {IS_HEADLINE_INPUT}"
        return fetch(database, f"{query} and {IS_HEADLINE_MODEL} order by tests.rowid").to_dicts()

    by_type = headline("correlations", "analysis = 'decomposability_vs_flexibility_by_type'")
    counterparts = headline(
        "correlations",
        "analysis in ('frequency_vs_familiarity', 'predictability_vs_cloze', 'decomposability_vs_ratings') "
        "and unit = 'idiom' and controls is null",
    )
    tables = [
        tests_table(
            "by-type",
            "Table 1. Decomposability and flexibility, by type of idiom",
            "Types with under 20 idioms, or in the paper’s way under 5 sentences, are not tested.",
            by_type,
            Type=lambda test: test["subset"],
            Way=wording.way,
        ),
        _regressions(fetch(database, TERMS).to_dicts()),
        tests_table(
            "counterparts",
            "Table 8. Each measure against its human counterpart",
            "Spearman’s ρ over idioms.",
            counterparts,
            Measures=lambda test: wording.analysis_title(test["analysis"]),
        ),
        tests_table(
            "partial-correlations",
            "Table 9. Partial correlations",
            "Pearson’s r of each two measures, with the third held constant.",
            headline("correlations", OF_USAGE),
            Data=_data,
            Measures=lambda test: wording.words(test["variant"]),
        ),
        _inflation(headline("variance_inflation", OF_USAGE)),
    ]
    shown = [table for table in tables if len(table.rows)]
    types = Table("types", "Table 6. Types of idiom", "By the category of the head.", fetch(database, TYPES))
    return {"exhibits": [*shown, types]} if shown else None


def _data(row: Row) -> str:
    score = f"{row['model']} ({row['method']}, {row['similarity']}, {row['aggregation']})"
    parts = [f"ratings “{row['source']}”" if row["source"] else score, row["corpus"], wording.way(row)]
    return ", ".join(filter(None, parts))


def _regressions(terms: list[Row]) -> Table:
    rows = [
        {
            "Data": f"{_data(term)}; {term['estimator']}" if term["term"] == "predictability" else "",
            "n": term["n"],
            "Term": wording.words(term["term"]).replace(":", " × "),
            "Coefficient": term["estimate"],
            "95% interval": wording.interval(term),
            "z": term["statistic"],
            "p": term["p_value"],
            "p corrected": term["p_adjusted"],
        }
        for term in terms
    ]
    caption = (
        "Each response gets a model that suits its range. Predictors are centred, "
        "so that a main effect holds at the other’s mean; in the paper’s way they are not."
    )
    title = "Table 2. Decomposability on predictability and frequency"
    return Table(
        "usage-regressions", title, caption, pl.DataFrame(rows, infer_schema_length=None), {"Coefficient": 3}
    )


def _inflation(factors: list[Row]) -> Table:
    rows = [
        {"Data": _data(each), "Measure": wording.words(each["variable"]), "VIF": each["vif"]}
        for each in factors
    ]
    caption = "1 means that a measure is unrelated to the other two."
    return Table(
        "variance-inflation", "Table 11. Variance inflation", caption, pl.DataFrame(rows), {"VIF": 3}
    )
