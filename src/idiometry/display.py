"""Results as text, for a terminal."""

import re
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import polars as pl

_CONTEXT_CHARACTERS = 45


def printable(text: str) -> str:
    """Without the control characters by which a corpus could steer a terminal."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text)


def score_summary(row: dict[str, Any]) -> str:
    configuration = (
        f"{row['model']}, {row['method']}, layer {row['layer']}, {row['similarity']}, {row['aggregation']}"
    )
    return "\n".join(
        [
            f"decomposability  {_number(row['score'])}  ({configuration})",
            f"predictability   {_number(row['log_prob'])}  (ln p of the last word)",
            "contributions",
            *(f"  {each['token']:<14} {_number(each['delta'], '+')}" for each in row["tokens"]),
        ]
    )


def concordance_line(row: dict[str, Any]) -> str:
    sentence, start, end, width = row["sentence"], row["match_start"], row["match_end"], _CONTEXT_CHARACTERS
    label = row["construction"] + (f" ({row['variant']})" if row["variant"] else "")
    line = f"{sentence[:start][-width:]:>{width}}[{sentence[start:end]}]{sentence[end:][:width]}"
    return printable(f"{label:<24} {line:<{2 * width + 26}}  {row['file']}:{row['line']}")


def plan_text(work: "pl.DataFrame") -> str:
    import polars as pl

    def size(count: int | None) -> str:
        if not count:
            return "?" if count is None else ""
        return f"{count / 1e9:,.1f} GB" if count >= 1e9 else f"{count / 1e6:,.1f} MB"

    rows = [
        (
            stage,
            name,
            f"{to_do:,} of {total:,} {unit}",
            size(download),
            size(disk),
            f"{requests:,}" if requests else "",
        )
        for stage, name, unit, to_do, total, download, disk, requests in work.rows()
    ]
    return table_text(
        pl.DataFrame(rows, ["stage", "name", "to do", "download", "disk", "requests"], orient="row")
    )


def table_text(rows: "pl.DataFrame") -> str:
    import polars as pl

    with pl.Config(
        tbl_rows=-1,
        tbl_cols=-1,
        tbl_width_chars=-1,
        fmt_str_lengths=10_000,
        fmt_table_cell_list_len=-1,
        tbl_formatting="ASCII_MARKDOWN",
        tbl_hide_column_data_types=True,
        tbl_hide_dataframe_shape=True,
    ):
        return printable(f"{rows}\n")


def _number(value: float | None, sign: str = "") -> str:
    return "undefined" if value is None else f"{value:{sign}.4g}"
