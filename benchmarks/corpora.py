"""Finding the 381 IMPLI idioms: in CoNLL-U against Polars' reader, and in raw text against a full parse."""

import argparse
import gzip
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from benchmarks.measuring import SHARED, command_cost, seconds, show
from idiometry.extract.corpus import search as searching
from idiometry.extract.corpus.citation import derive_pattern
from idiometry.extract.corpus.parsing import locate_parser
from idiometry.extract.corpus.scanning import Reading
from idiometry.extract.corpus.shards import list_shards
from idiometry.extract.datasets.pairs import read_impli
from idiometry.extract.languages import load_language

ENGLISH = load_language("en")
COPIES = 10


def find_all(corpus: str | Path, *, parse_all: bool = False, parses: Path | None = None) -> pl.DataFrame:
    """Every hit, with its idiom, its file, and the share of that file's words that was examined."""
    idioms = read_impli(ENGLISH)["idiom"].unique(maintain_order=True)
    searching._prepared.cache_clear()
    patterns = [derive_pattern(idiom, ENGLISH) for idiom in idioms]
    reading = Reading(ENGLISH, parser=locate_parser(None, ENGLISH, store=parses), parse_all=parse_all)
    return pl.concat(
        found.hits.with_columns(
            idiom=idioms.gather(found.hits["pattern"]),
            file=pl.lit(Path(shard.name).name),
            examined=found.examined_words / found.words,
        )
        for shard, found in searching.search(list_shards([str(corpus)], Path()), patterns, reading)
    )


def parsed(folder: Path) -> None:
    treebanks = b"".join(gzip.decompress(file.read_bytes()) for file in sorted(SHARED.glob("ud-en/*.gz")))
    (path := folder / "ud.conllu").write_bytes(treebanks * COPIES)
    options = {"separator": "\t", "quote_char": None, "comment_prefix": "#", "has_header": False}
    reading = seconds(lambda: pl.read_csv(path, infer_schema=False, **options), repeats=3)
    ours = seconds(lambda: find_all(path), repeats=3)
    show("Polars reads ud-en ten times over, s", reading)
    show("reading and matching, s", ours)
    show("  ratio", ours / reading, at_most=3)


def in_own_process(
    corpus: Path, output: Path, *, parse_all: bool = False
) -> tuple[float, float, pl.DataFrame]:
    code = f"from benchmarks.corpora import *; find_all({str(corpus)!r}, parse_all={parse_all})"
    cost = command_cost(["-c", f"{code}.write_parquet({str(output)!r})"])
    return cost.seconds, cost.peak_gb, pl.read_parquet(output)


def raw(folder: Path) -> None:
    shard, output = SHARED / "text-en/court-1.jsonl.zst", folder / "hits.parquet"
    ours, peak, hits = in_own_process(shard, output)
    full, full_peak, all_hits = in_own_process(shard, output, parse_all=True)
    kept = all_hits.join(hits, on=["line", "sentence", "idiom", "match_start"], how="semi")
    show(f"{shard.name}: candidates only, s", ours)
    show("  share of the words that is parsed", hits["examined"][0])
    show("  peak memory, GB", peak, at_most=4)
    show("parsing everything, s", full)
    show("  peak memory, GB", full_peak)
    show("speed-up", full / ours, at_least=8)
    show(f"share kept of its {len(all_hits):,} hits", len(kept) / len(all_hits), at_least=0.99)


def whole(folder: Path) -> None:
    time, peak, hits = in_own_process(SHARED / "text-en", folder / "hits.parquet")
    show(f"all of text-en ({len(hits):,} hits), s", time)
    show("  peak memory, GB", peak, at_most=4)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (parsed, raw, whole)}
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("part", choices=parts)
    with TemporaryDirectory() as temporary:
        parts[options.parse_args().part](Path(temporary))
