"""Finds one idiom in a corpus, without a study."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from idiometry.extract.corpus.citation import derive_pattern
from idiometry.extract.corpus.patterns import parse_pattern
from idiometry.extract.corpus.search import search
from idiometry.extract.corpus.shards import list_shards
from idiometry.extract.languages import load_language


def find(
    idiom: str, corpus: str | Path | Sequence[str | Path], *, language: str = "en", pattern: str | None = None
) -> pl.DataFrame:
    """One row per use of `idiom`, with its sentence, place and construction.

    `corpus` is a file, a folder or a glob, or a list of them. `pattern` replaces the derived one.
    """
    grammar = load_language(language)
    wanted = parse_pattern(pattern, grammar) if pattern else derive_pattern(idiom, grammar)
    paths = [corpus] if isinstance(corpus, str | Path) else corpus
    shards = list_shards(map(str, paths), Path())
    return pl.concat(
        findings.hits.select(
            pl.lit(idiom).alias("idiom"), pl.lit(shard.name).alias("file"), pl.exclude("pattern")
        )
        for shard, findings in search(shards, [wanted], grammar)
    )
