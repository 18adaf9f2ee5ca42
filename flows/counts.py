"""Stages counts from n-gram indexes and from Sketch Engine."""

from pathlib import Path

import polars as pl

from idiometry.errors import Faults
from idiometry.extract.corpus.counting import local_index
from idiometry.extract.corpus.counting.cql import queries
from idiometry.extract.corpus.counting.forms import surface_forms
from idiometry.extract.corpus.counting.infini_gram_api import infini_gram
from idiometry.extract.corpus.counting.service import Answer, Service, count_all, stored_counts
from idiometry.extract.corpus.counting.sketch_engine import sketch_engine
from idiometry.extract.lm.weights import locate_tokenizer
from idiometry.extract.parts import Parts, digest, mark_used
from idiometry.flows.corpora import shard_scope
from idiometry.flows.inputs import Inputs
from idiometry.flows.staging import stage, stage_gap, stage_provenance
from idiometry.flows.study import CorpusSection, IndexSection
from idiometry.flows.work import Work

_COUNTS = pl.Schema({"key": pl.String(), "count": pl.Int64()})


def stage_index(inputs: Inputs, section: IndexSection) -> None:
    forms = _forms(inputs)
    wanted = forms["form"].unique(maintain_order=True).to_list()
    if section.remote:
        answers = count_all(infini_gram(section.remote, section.url), wanted, _answers(inputs))
    else:
        answers = _count_locally(inputs, section, wanted)
    counted = _with_answers(forms, "form", answers, inputs.staged, f"the index {section.name}")
    stage(inputs.staged, "ngram_counts", counted.with_columns(index_name=pl.lit(section.name)))
    stage_provenance(
        inputs.staged, "index", {section.name: section.model_dump(exclude_none=True, exclude={"name"})}
    )


def stage_queries(inputs: Inputs) -> None:
    stage(inputs.staged, "cql_queries", _queries(inputs))


def stage_sketch_engine(inputs: Inputs, section: CorpusSection) -> None:
    asked = _queries(inputs)
    answers = count_all(_sketch_engine(section), asked["cql"].to_list(), _answers(inputs))
    counted = _with_answers(asked, "cql", answers, inputs.staged, f"the corpus {section.name}")
    stage(
        inputs.staged,
        "given_counts",
        counted.select("idiom", "construction", "count", corpus=pl.lit(section.name)),
    )
    stage_provenance(inputs.staged, "corpus", {section.name: {"sketch_engine": section.sketch_engine}})


def plan_index(inputs: Inputs, section: IndexSection) -> Work:
    forms = set(_forms(inputs)["form"])
    if section.remote:
        missing = len(
            forms - stored_counts(infini_gram(section.remote, section.url), _answers(inputs)).keys()
        )
        return Work("index", section.name, "forms", missing, len(forms), requests=missing)
    missing, size = len(_local_counts(inputs, section).missing(forms)), 0
    if section.corpus and missing and not _built_index(inputs, section.corpus).exists():
        size = local_index.BYTES_PER_TEXT_BYTE * sum(
            shard.text_bytes for shard in inputs.corpora[section.corpus][0]
        )
    return Work("index", section.name, "forms", missing, len(forms), disk_bytes=size)


def plan_sketch_engine(inputs: Inputs, section: CorpusSection) -> Work:
    asked = set(_queries(inputs)["cql"])
    missing = len(asked - stored_counts(_sketch_engine(section), _answers(inputs)).keys())
    return Work("Sketch Engine", section.name, "queries", missing, len(asked), requests=missing)


def _forms(inputs: Inputs) -> pl.DataFrame:
    faults, rows = Faults(), []
    for idiom, pattern in inputs.inventory.patterns.items():
        with faults.gathering():
            rows += [(idiom, form) for form in surface_forms(idiom, pattern, inputs.language)]
    faults.raise_if_any()
    return pl.DataFrame(rows, dict.fromkeys(("idiom", "form"), pl.String), orient="row")


def _queries(inputs: Inputs) -> pl.DataFrame:
    patterns = inputs.inventory.patterns if inputs.language.code == "en" else {}
    rows = [
        (idiom, *each)
        for idiom, pattern in patterns.items()
        for each in queries(pattern, inputs.language).items()
    ]
    return pl.DataFrame(rows, dict.fromkeys(("idiom", "construction", "cql"), pl.String), orient="row")


def _with_answers(
    asked: pl.DataFrame, column: str, answers: dict[str, Answer], staged: Path, name: str
) -> pl.DataFrame:
    ours = [answers[query] for query in asked[column]]
    if failures := [answer.failure for answer in ours if answer.failure]:
        stage_gap(
            staged, name, f"{len(failures):,} of {len(ours):,} counts are missing; the first: {failures[0]}"
        )
    return asked.with_columns(
        count=pl.Series([answer.count for answer in ours], dtype=pl.Int64),
        failure=pl.Series([answer.failure for answer in ours], dtype=pl.String),
    )


def _count_locally(inputs: Inputs, section: IndexSection, forms: list[str]) -> dict[str, Answer]:
    parts = _local_counts(inputs, section)
    if section.corpus:
        mark_used(_built_index(inputs, section.corpus))
    if missing := parts.missing(forms):
        if section.corpus:
            if not (folder := _built_index(inputs, section.corpus)).exists():
                local_index.build_index(*inputs.corpora[section.corpus], folder)
            counts = local_index.count_in_built(folder, missing)
        else:
            tokenizer = locate_tokenizer(section.tokenizer, inputs.folder) if section.tokenizer else None
            counts = local_index.count_in_given(inputs.index_folders[section.name], tokenizer, missing)
        parts.write(pl.DataFrame({"key": missing, "count": counts}, schema=_COUNTS))
    return {form: Answer(count) for form, count in parts.read(forms, _COUNTS).collect().rows()}


def _local_counts(inputs: Inputs, section: IndexSection) -> Parts:
    if section.corpus:
        return Parts(inputs.parts, "ngram_counts", _built_index(inputs, section.corpus).name)
    # An index can have terabytes, which cannot be hashed.
    statuses = {file.name: file.stat() for file in inputs.index_folders[section.name].iterdir()}
    stamps = {name: (status.st_size, status.st_mtime_ns) for name, status in statuses.items()}
    return Parts(inputs.parts, "ngram_counts", stamps, section.tokenizer, local_index.VERSION)


def _built_index(inputs: Inputs, corpus: str) -> Path:
    shards, reading = inputs.corpora[corpus]
    return (
        inputs.parts
        / "indexes"
        / digest(sorted(shard_scope(each, reading) for each in shards), local_index.VERSION)
    )


def _sketch_engine(section: CorpusSection) -> Service:
    return sketch_engine(section.sketch_engine or "", section.url)


def _answers(inputs: Inputs) -> Path:
    return inputs.parts / "answers.sqlite"
