"""Does the relation of decomposability to flexibility differ by the type of idiom?"""

import polars as pl

from idiometry.warehouse.analysis import decomposability_flexibility
from idiometry.warehouse.analysis.correlations import add_holm, rank_test
from idiometry.warehouse.analysis.inputs import corpora, headline_scores, settings, subjects
from idiometry.warehouse.analysis.results import MIN_IDIOMS, Results
from idiometry.warehouse.database import Database, fetch

# The paper tests groups from five sentences.
MIN_UNITS = {"idiom": MIN_IDIOMS, "sentence": 5}


def analyse(database: Database) -> Results:
    results, seed = Results("decomposability_vs_flexibility_by_type"), settings(database)["seed"] or 0
    queries = {"idiom": decomposability_flexibility.UNITS, "sentence": decomposability_flexibility.SENTENCES}
    units_by_kind = {unit: fetch(database, query).drop_nulls(["x", "y"]) for unit, query in queries.items()}
    for subject in subjects(database, results, headline_scores, corpora):
        for unit, units in units_by_kind.items():
            family = []
            for group in units.filter(**subject).sort("idiom_type", "label").partition_by("idiom_type"):
                is_testable = group.select(pl.min_horizontal(pl.n_unique("x", "y"))).item() > 1
                if len(group) >= MIN_UNITS[unit] and is_testable:
                    about = {
                        "analysis": results.analysis,
                        **subject,
                        "subset": group["idiom_type"][0],
                        "unit": unit,
                    }
                    family.append(about | rank_test(group, (), seed))
            if unit == "idiom":
                add_holm(family)
            results.add("correlations", *family)
    return results
