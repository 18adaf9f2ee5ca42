"""Searches the shards of a corpus for many patterns at once, on all cores."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import polars as pl
from joblib import Parallel, delayed

from idiometry.extract.corpus.blocks import BLANK_LINE, Block, read_blocks
from idiometry.extract.corpus.conllu import ConlluBlock
from idiometry.extract.corpus.matcher import Matcher
from idiometry.extract.corpus.patterns import Pattern
from idiometry.extract.corpus.screen import Screen
from idiometry.extract.corpus.shards import Shard
from idiometry.extract.languages import Language
from idiometry.progress import progress_bar

# Stored results are keyed by this. Raise it when results change, and only then.
VERSION = 1

HIT = pl.Schema(
    {
        "pattern": pl.Int32(),
        "line": pl.Int64(),
        "sentence_id": pl.String(),
        "sentence": pl.String(),
        "match_start": pl.Int32(),
        "match_end": pl.Int32(),
        "matched_words": pl.String(),
        "slot_fillers": pl.List(pl.String),
        "construction": pl.String(),
        "variant": pl.String(),
    }
)
BLOCK_BYTES = {"conllu": 16 << 20, "cupt": 16 << 20}


@dataclass(frozen=True)
class Findings:
    words: int
    sentences: int
    hits: pl.DataFrame
    """The columns of HIT. `pattern` is an index into the patterns searched for."""


def search(
    shards: Sequence[Shard], patterns: Sequence[Pattern], language: Language, *, encoding: str = "utf-8"
) -> Iterator[tuple[Shard, Findings]]:
    """Each shard's findings, as soon as it is done."""
    matcher = Matcher(patterns, language)
    screen = Screen(matcher.plans, language)

    def examine(shard: Shard, block: Block) -> tuple[Shard, int, Findings]:
        parsed = ConlluBlock(block, columns=11 if shard.format == "cupt" else 10)
        rows = [
            (
                hit.pattern,
                line,
                name,
                sentence.text,
                hit.start,
                hit.end,
                hit.words,
                hit.fillers,
                hit.construction,
                hit.variant,
            )
            for line, name, sentence in parsed.sentences(screen.sentences(parsed.tokens))
            for hit in matcher.find(sentence)
        ]
        hits = pl.DataFrame(rows, schema=HIT, orient="row")
        return shard, block.file_bytes, Findings(parsed.words, parsed.sentence_count, hits)

    tasks = (
        delayed(examine)(shard, block)
        for shard in shards
        for block in read_blocks(
            shard.path,
            shard.name,
            size=BLOCK_BYTES[shard.format],
            boundaries=(BLANK_LINE,),
            encoding=encoding,
        )
    )
    results = Parallel(n_jobs=-1, backend="threading", return_as="generator", batch_size=1)(tasks)
    with progress_bar("Searching", sum(shard.size for shard in shards), "B") as bar:
        for shard, blocks in groupby(results, key=lambda result: result[0]):
            found = []
            for _, file_bytes, findings in blocks:
                found.append(findings)
                bar.update(file_bytes)
            words, sentences = sum(each.words for each in found), sum(each.sentences for each in found)
            yield shard, Findings(words, sentences, pl.concat([each.hits for each in found]))
