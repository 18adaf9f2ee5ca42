"""Finds one idiom in a corpus, without a study."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import polars as pl

from idiometry.extract.corpus.citation import derive_pattern
from idiometry.extract.corpus.parsing import locate_parser
from idiometry.extract.corpus.patterns import parse_pattern
from idiometry.extract.corpus.scanning import Reading
from idiometry.extract.corpus.search import search
from idiometry.extract.corpus.shards import Format, list_shards
from idiometry.extract.languages import load_language


def find(
    idiom: str,
    corpus: str | Path | Sequence[str | Path],
    *,
    language: str = "en",
    pattern: str | None = None,
    format: Format | None = None,
    text_column: str = "text",
    encoding: str = "utf-8",
    parser: str | None = None,
    parse: Literal["candidates", "all"] = "candidates",
) -> pl.DataFrame:
    """One row per use of `idiom`, with its sentence, place and construction.

    `corpus` is a file, a folder or a glob, or a list of them. `pattern` replaces the derived one. The other
    options are those of a study's corpus.
    """
    grammar = load_language(language)
    wanted = parse_pattern(pattern, grammar) if pattern else derive_pattern(idiom, grammar)
    paths = [corpus] if isinstance(corpus, str | Path) else corpus
    shards = list_shards(map(str, paths), Path(), format)
    pipeline = None if all(shard.is_parsed for shard in shards) else locate_parser(parser, grammar)
    reading = Reading(grammar, encoding, text_column, pipeline, parse == "all")
    return pl.concat(
        findings.hits.select(
            pl.lit(idiom).alias("idiom"),
            pl.lit(shard.name).alias("file"),
            pl.exclude("pattern", "record", "content_lemmas"),
        )
        for shard, findings in search(shards, [wanted], reading)
    )
