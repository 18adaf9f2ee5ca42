"""Searches a corpus for the patterns that have no stored result, and stages the occurrences of all."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from importlib.metadata import version

import polars as pl

from idiometry.extract.corpus.patterns import Pattern
from idiometry.extract.corpus.scanning import Reading
from idiometry.extract.corpus.search import HIT, VERSION, Findings, search
from idiometry.extract.corpus.shards import HUB_PREFIX, Shard
from idiometry.extract.parts import Parts, digest
from idiometry.flows.inputs import Inputs
from idiometry.flows.staging import stage, stage_provenance, staged_rows
from idiometry.flows.work import Work
from idiometry.warehouse.inline import evaluate

_HIT_FIELDS = {name: kind for name, kind in HIT.items() if name != "pattern"}
PART = pl.Schema(
    {
        "key": pl.String(),
        "words": pl.Int64(),
        "sentences": pl.Int64(),
        "hits": pl.List(pl.Struct(_HIT_FIELDS)),
    }
)


def plan_corpus(inputs: Inputs, name: str) -> Work:
    patterns, parts = _patterns(inputs), _parts(inputs, name)
    missing = [shard for shard, stored in parts.items() if stored.missing(patterns)]
    streamed = sum(shard.size for shard in missing if shard.name.startswith(HUB_PREFIX))
    parser = inputs.corpora[name][1].parser
    label = f"{name}, after fetching {parser.source}" if parser and not parser.identity else name
    return Work("search", label, "files", len(missing), len(parts), streamed, None if missing else 0)


def search_jobs(inputs: Inputs, name: str) -> list[Callable[[], None]]:
    """One for each shard that has patterns left to search for."""
    patterns, reading = _patterns(inputs), inputs.corpora[name][1]
    parts = _parts(inputs, name).items()
    return [
        partial(_search_missing, {shard: stored}, patterns, reading)
        for shard, stored in parts
        if stored.missing(patterns)
    ]


def _patterns(inputs: Inputs) -> dict[str, Pattern]:
    return {str(pattern): pattern for pattern in inputs.inventory.patterns.values()}


def _parts(inputs: Inputs, name: str) -> dict[Shard, Parts]:
    shards, reading = inputs.corpora[name]
    return {shard: Parts(inputs.parts, "occurrences", shard_scope(shard, reading)) for shard in shards}


def stage_corpus(inputs: Inputs, name: str) -> None:
    patterns, parts, (shards, reading) = _patterns(inputs), _parts(inputs, name), inputs.corpora[name]
    _search_missing(parts, patterns, reading)
    idioms = inputs.inventory.table().lazy().select("idiom", key="pattern")
    for shard, stored in parts.items():
        rows = stored.read(patterns, PART).with_columns(corpus=pl.lit(name), file=pl.lit(shard.name))
        stage(inputs.staged, "corpus_files", rows.select("corpus", "file", "words", "sentences").head(1))
        hits = rows.filter(pl.col("hits").list.len() > 0).join(idioms, on="key")
        stage(
            inputs.staged,
            "occurrences",
            hits.drop("key", "words", "sentences").explode("hits").unnest("hits"),
        )
    hashes = {f"{name}: {shard.name}": {"hash": shard.identity} for shard in shards}
    parser = {name: {"parser": reading.parser.identity}} if reading.parser else {}
    stage_provenance(inputs.staged, "corpus", hashes | parser)


def accepted_uses(inputs: Inputs, corpus: str) -> pl.DataFrame:
    """The staged hits that the user has not rejected, with their ids."""
    raw = {table: staged_rows(inputs.staged, table) for table in ("occurrences", "corrections")}
    return evaluate(
        "int_uses", {table: rows.filter(corpus=corpus) for table, rows in raw.items() if len(rows)}
    )


def shard_scope(shard: Shard, reading: Reading) -> str:
    """All that determines what is read from a shard."""
    lexicon = reading.language.lexicon
    scope: list[object] = [shard.identity, shard.format, reading.encoding, VERSION]
    scope += [
        reading.language.model_dump(exclude={"fillers", "inventory"}),
        lexicon != "none" and version(lexicon),
    ]
    if reading.parser and not shard.is_parsed:
        scope += [reading.parser.identity, reading.text_column, reading.parse_all]
    return digest(*scope)


def _search_missing(parts: dict[Shard, Parts], patterns: dict[str, Pattern], reading: Reading) -> None:
    shards_by_need: dict[tuple[str, ...], list[Shard]] = defaultdict(list)
    for shard, stored in parts.items():
        if missing := tuple(stored.missing(patterns)):
            shards_by_need[missing].append(shard)
    for keys, shards in shards_by_need.items():
        for shard, findings in search(shards, [patterns[key] for key in keys], reading):
            parts[shard].write(_part_rows(keys, findings))


def _part_rows(keys: tuple[str, ...], findings: Findings) -> pl.DataFrame:
    """A row for every pattern, so that one with no hits is not searched for again."""
    hits = findings.hits.group_by("pattern").agg(hits=pl.struct(list(_HIT_FIELDS)))
    searched = pl.DataFrame({"key": keys}).with_columns(pattern=pl.int_range(pl.len(), dtype=pl.Int32))
    rows = searched.join(hits, on="pattern", how="left").with_columns(
        words=findings.words, sentences=findings.sentences
    )
    return rows.select(PART.names()).cast(PART)
