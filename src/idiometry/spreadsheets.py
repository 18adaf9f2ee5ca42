"""CSV in which text stays text when a spreadsheet opens it."""

import json
import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import polars as pl

# What a spreadsheet would evaluate. A dash before a space or another dash is only punctuation.
_FORMULA = r"^\s*(?:[=@]|[+-][+\- ]*[\w(]+[(!|]|[+-][\w(])"


def csv_text(rows: "pl.DataFrame") -> str:
    """Lists and structs become JSON. Text that a spreadsheet would run gets a leading apostrophe."""
    import polars as pl

    nested = [
        pl.Series(column.name, [_json(value) for value in column.to_list()], dtype=pl.String)
        for column in rows
        if column.dtype.is_nested() or column.dtype in (pl.Duration, pl.Binary)
    ]
    text = pl.col(pl.String)
    safe = pl.when(text.str.contains(_FORMULA)).then(text.str.replace("^", "'")).otherwise(text)
    names = {name: f"'{name}" for name in rows.columns if re.match(_FORMULA, name)}
    return rows.with_columns(nested).with_columns(safe).rename(names).write_csv()


def _json(value: object) -> str | None:
    return None if value is None else json.dumps(value, ensure_ascii=False, default=str)
