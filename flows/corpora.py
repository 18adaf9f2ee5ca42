"""Searches a corpus for the patterns that have no stored result, and stages the occurrences of all."""

from collections import defaultdict
from importlib.metadata import version

import polars as pl

from idiometry.extract.corpus.patterns import Pattern
from idiometry.extract.corpus.search import HIT, VERSION, Findings, search
from idiometry.extract.corpus.shards import Shard
from idiometry.extract.parts import Parts, digest
from idiometry.flows.inputs import Inputs
from idiometry.flows.staging import stage, stage_provenance

_HIT_FIELDS = {name: kind for name, kind in HIT.items() if name != "pattern"}
PART = pl.Schema(
    {
        "key": pl.String(),
        "words": pl.Int64(),
        "sentences": pl.Int64(),
        "hits": pl.List(pl.Struct(_HIT_FIELDS)),
    }
)


def stage_corpus(inputs: Inputs, name: str) -> None:
    patterns = {str(pattern): pattern for pattern in inputs.inventory.patterns.values()}
    lexicon = inputs.language.lexicon
    scope = digest(
        inputs.language.model_dump(), lexicon != "none" and version(lexicon), inputs.study.encoding, VERSION
    )
    parts = {
        shard: Parts(inputs.parts, "occurrences", shard.identity, shard.format, scope)
        for shard in inputs.shards[name]
    }
    _search_missing(inputs, parts, patterns)
    idioms = inputs.inventory.table().lazy().select("idiom", key="pattern")
    for shard, stored in parts.items():
        rows = (
            stored.read(patterns, PART)
            .collect()
            .lazy()
            .with_columns(corpus=pl.lit(name), file=pl.lit(shard.name))
        )
        stage(inputs.staged, "corpus_files", rows.select("corpus", "file", "words", "sentences").head(1))
        hits = (
            rows.filter(pl.col("hits").list.len() > 0).explode("hits").unnest("hits").join(idioms, on="key")
        )
        stage(inputs.staged, "occurrences", _with_ids(hits.drop("key", "words", "sentences").collect()))
    stage_provenance(
        inputs.staged, "corpus", {f"{name}: {shard.name}": {"sha256": shard.identity} for shard in parts}
    )


def _search_missing(inputs: Inputs, parts: dict[Shard, Parts], patterns: dict[str, Pattern]) -> None:
    shards_by_need: dict[tuple[str, ...], list[Shard]] = defaultdict(list)
    for shard, stored in parts.items():
        if missing := tuple(stored.missing(patterns)):
            shards_by_need[missing].append(shard)
    for keys, shards in shards_by_need.items():
        wanted = [patterns[key] for key in keys]
        for shard, findings in search(shards, wanted, inputs.language, encoding=inputs.study.encoding):
            parts[shard].write(_part_rows(keys, findings))


def _part_rows(keys: tuple[str, ...], findings: Findings) -> pl.DataFrame:
    """A row for every pattern, so that one with no hits is not searched for again."""
    hits = findings.hits.group_by("pattern").agg(hits=pl.struct(list(_HIT_FIELDS)))
    searched = pl.DataFrame({"key": keys}).with_columns(pattern=pl.int_range(pl.len(), dtype=pl.Int32))
    rows = searched.join(hits, on="pattern", how="left").with_columns(
        words=findings.words, sentences=findings.sentences
    )
    return rows.select(PART.names()).cast(PART)


def _with_ids(hits: pl.DataFrame) -> pl.DataFrame:
    """An id that stays the same from run to run, as long as the use stays where it is."""
    places = hits.select("corpus", "file", "line", "sentence_id", "idiom", "match_start", "match_end")
    return hits.with_columns(
        occurrence_id=pl.Series([digest(*row)[:16] for row in places.iter_rows()], dtype=pl.String)
    )
