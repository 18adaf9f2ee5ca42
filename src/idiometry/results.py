"""Using a finished study: its docs site, its figures and tables as files, and sets of stimuli."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from idiometry.warehouse.query import opened, query

MEASURES = """
select * exclude (pattern)
from idiom_measures
join (select * exclude (idiom_type) from idioms) using (idiom)
left join (
    select idiom, log_frequency from flexibility join settings on corpus = headline_corpus
) using (idiom)
"""


def docs(folder: str | Path) -> Path:
    """Write the dbt docs site, which is one offline page, and return its path."""
    from idiometry.warehouse.documentation import write_site

    query(Path(folder), "from settings")  # Refuses a missing or newer warehouse.
    return write_site(Path(folder) / "out")


def export(folder: str | Path) -> list[Path]:
    """Write the report's figures, tables and methods paragraph into `out/export/`, and return their paths."""
    from idiometry.warehouse.report.exporting import export as write_all

    with opened(Path(folder)) as database:
        return write_all(database, Path(folder) / "out" / "export")


def select(
    folder: str | Path, contrast: str, match: str | Sequence[str] = (), *, size: int = 20
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Two sets of `size` idioms that differ in `contrast` and are matched on `match`, and their balance.

    The measures are the columns of `idiom_measures` and `idioms`, `log_frequency`, and those of the norms.
    """
    from idiometry.warehouse.analysis.matching import select_sets

    idioms = query(Path(folder), MEASURES)
    rated = query(
        Path(folder), "from norms qualify source_order = min(source_order) over (partition by measure)"
    )
    further = rated.filter(~pl.col("measure").is_in(idioms.columns)).pivot(
        "measure", index="idiom", values="value"
    )
    return select_sets(
        idioms.join(further, on="idiom", how="left"),
        contrast,
        [match] if isinstance(match, str) else match,
        size,
    )
