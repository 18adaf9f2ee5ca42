"""Precision of the hits of the 381 IMPLI idioms in text-en, by the model-written labels beside this file.

Hits are drawn evenly over idioms, in the order of a hash. `--unlabelled` prints those that need a label.
"""

import argparse
import hashlib
from pathlib import Path

import polars as pl

from benchmarks.corpora import find_all
from benchmarks.measuring import SHARED, show

LABELS = Path(__file__).with_name("precision_model_labelled.csv")


def drawn(hits: pl.DataFrame, count: int) -> pl.DataFrame:
    """One hit of every idiom before a second of any."""
    turn = pl.col("key").rank("ordinal").over("idiom")
    return hits.sort(turn, pl.col("key").str.reverse()).head(count)


def samples(hits: pl.DataFrame) -> pl.DataFrame:
    places = hits.select("idiom", "sentence", "match_start", "construction").rows()
    keys = [hashlib.sha256(repr(place).encode()).hexdigest()[:10] for place in places]
    hits = hits.with_columns(key=pl.Series(keys)).unique("key")
    general = drawn(hits, 300)
    other = drawn(hits.filter(construction="other").join(general, on="key", how="anti"), 100)
    return pl.concat([general.with_columns(sample=pl.lit("any")), other.with_columns(sample=pl.lit("other"))])


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--unlabelled", action="store_true")
    options.add_argument("--parses", type=Path, help="a folder that keeps the parses between runs")
    arguments = options.parse_args()
    labels = pl.read_csv(
        LABELS, schema={"key": pl.String, "is_expression": pl.Boolean, "is_right": pl.Boolean}
    )
    hits = samples(find_all(SHARED / "text-en", parses=arguments.parses))
    hits = hits.join(labels, on="key", how="left", maintain_order="left")
    unlabelled = hits.filter(pl.col("is_expression").is_null())
    show("hits without a label", len(unlabelled), at_most=0)
    for hit in unlabelled.to_dicts() if arguments.unlabelled else ():
        text, start, end = hit["sentence"], hit["match_start"], hit["match_end"]
        line = f"{text[:start][-40:]}[{text[start:end]}]{text[end:][:30]}"
        print(hit["key"], hit["idiom"], hit["construction"], line, sep=" | ")
    if len(unlabelled):
        return
    general, other = hits.filter(sample="any"), hits.filter(sample="other")
    show("300 hits: are the expression", general["is_expression"].mean(), at_least=0.95)
    show("  and have the right construction", general["is_right"].mean(), at_least=0.9)
    for (construction,), some in general.sort("construction").group_by("construction", maintain_order=True):
        show(f"    {construction} ({len(some)}): are the expression", some["is_expression"].mean())
        show("      and have the right construction", some["is_right"].mean())
    show("100 more hits in `other`: are the expression", other["is_expression"].mean(), at_least=0.85)


if __name__ == "__main__":
    main()
