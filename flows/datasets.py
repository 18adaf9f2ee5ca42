"""Stages the settings, idioms, pairs and norms of a study."""

import platform
from importlib.metadata import version
from pathlib import Path

import polars as pl

from idiometry.extract.datasets import idioms, pairs
from idiometry.extract.paths import shown
from idiometry.flows.inputs import Inputs
from idiometry.flows.staging import stage, stage_provenance
from idiometry.progress import notify

LIBRARIES = (
    *("idiometry", "duckdb", "polars", "torch", "transformers", "spacy", "lemminflect", "simplemma"),
    *("scipy", "statsmodels", "dbt-core", "dbt-duckdb", "prefect"),
)


def stage_datasets(inputs: Inputs) -> None:
    staged = inputs.staged
    stage(staged, "settings", _settings(inputs))
    stage(staged, "idioms", inputs.inventory.table())
    if (listed := inputs.inventory.listed) is not None:
        stage(staged, "idiom_extras", listed.select("idiom", pl.exclude(idioms.SCHEMA.names())))
    if inputs.pairs is not None:
        names = {file: shown(Path(file), inputs.folder) for file in inputs.pairs["file"].unique()}
        stage(
            staged,
            "pairs",
            inputs.pairs.select(*pairs.SCHEMA.names(), condition=pairs.conditions(inputs.pairs)).with_columns(
                pl.col("file").replace(names)
            ),
        )
        stage(staged, "pair_extras", inputs.pairs.select("pair_id", pl.exclude(pairs.SCHEMA.names())))
    for order, (name, norms) in enumerate(inputs.norms.items()):
        source = pl.lit(name).alias("source")
        stage(staged, "norms", norms.with_columns(source, source_order=order))
        stage(staged, "norm_links", inputs.links[name].links.with_columns(source))
        stage(staged, "norm_near_misses", inputs.links[name].near_misses.with_columns(source))
    if inputs.condition and inputs.study.headline.condition is None:
        notify(
            f"Measures of idioms are of the condition {inputs.condition!r}; "
            f"`headline.condition` chooses another"
        )
    _stage_corpus_tables(inputs)
    _stage_left_out(inputs)
    _stage_origins(inputs)


def _stage_corpus_tables(inputs: Inputs) -> None:
    rows = [(each.name, each.name in inputs.corpora, each.words) for each in inputs.study.corpora]
    schema = {"corpus": pl.String, "is_searched": pl.Boolean, "words": pl.Int64}
    stage(inputs.staged, "corpora", pl.DataFrame(rows, schema, orient="row"))
    for table, frames in (("given_counts", inputs.counts), ("corrections", inputs.corrections)):
        for name, frame in frames.items():
            stage(inputs.staged, table, frame.with_columns(corpus=pl.lit(name)))


def _stage_left_out(inputs: Inputs) -> None:
    if found := inputs.left_out.found:
        rows = [(shown(Path(str(each.file)), inputs.folder), each.line, each.cause) for each in found]
        stage(inputs.staged, "left_out_rows", pl.DataFrame(rows, ["file", "line", "reason"], orient="row"))
        notify(f"{len(rows)} input row(s) were left out, as the report lists. The first: {found[0]}")


def _settings(inputs: Inputs) -> pl.DataFrame:
    study, headline = inputs.study, inputs.study.headline
    row = {
        "title": study.title or inputs.folder.name,
        "notice": study.notice,
        "language": inputs.language.code,
        "headline_model": headline.model or next(iter(inputs.weights), None),
        "headline_method": headline.method or next(iter(study.methods), "standard"),
        "headline_layer": headline.layer,
        "headline_similarity": headline.similarity,
        "headline_aggregation": headline.aggregation,
        "headline_corpus": headline.corpus or next(iter(study.corpus_names), None),
        "headline_index": next((each.name for each in study.indexes), None),
        "headline_condition": inputs.condition,
        "seed": study.seed,
    }
    return pl.DataFrame([row | study.analysis.model_dump()])


def library_versions() -> dict[str, str]:
    return {"python": platform.python_version()} | {name: version(name) for name in LIBRARIES}


def _stage_origins(inputs: Inputs) -> None:
    stage_provenance(inputs.staged, "input", {name: {"sha256": each} for name, each in inputs.hashes.items()})
    stage_provenance(
        inputs.staged, "library", {name: {"version": each} for name, each in library_versions().items()}
    )
    stage_provenance(inputs.staged, "study", {"study": {"seed": inputs.study.seed}})
