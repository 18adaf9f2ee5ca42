"""What an analysis returns: rows for its tables, and for each test that it could not run, the reason."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import polars as pl

# With 20 idioms the interval of a correlation near 0 already spans about -0.45 to 0.45,
# and a partial correlation spends four more degrees of freedom. Fewer would give only noise.
MIN_IDIOMS = 20

Row = dict[str, Any]


class CannotRunError(Exception):
    """The data do not allow a test. `reason` is a clause; `needs` completes "It would need ..."."""

    def __init__(self, reason: str, needs: str) -> None:
        super().__init__(reason, needs)
        self.reason = reason
        self.needs = needs


def require_idioms(count: int, *, having: str, needs: str) -> None:
    """Refuse too few idioms. `having` completes "Only 3 idioms have ..."."""
    if count < MIN_IDIOMS:
        idioms = {0: "no idiom has", 1: "only 1 idiom has"}.get(count, f"only {count} idioms have")
        raise CannotRunError(f"{idioms} {having}", f"at least {MIN_IDIOMS} such idioms: {needs}")


class Results:
    def __init__(self, analysis: str) -> None:
        self.analysis = analysis
        self.rows: defaultdict[str, list[Row]] = defaultdict(list)

    def add(self, table: str, *rows: Row) -> None:
        self.rows[table].extend(rows)

    @contextmanager
    def attempt(self, subject: Mapping[str, Any] | None = None) -> Iterator[None]:
        """Turn a `CannotRunError` of the block into a row of `skipped_analyses`, and go on."""
        try:
            yield
        except CannotRunError as error:
            why = {"analysis": self.analysis, "reason": error.reason, "needs": error.needs}
            self.add("skipped_analyses", {**(subject or {}), **why})

    def tables(self) -> dict[str, pl.DataFrame]:
        return {
            table: pl.DataFrame(rows, infer_schema_length=None) for table, rows in self.rows.items() if rows
        }
