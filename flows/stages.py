"""The stages of a study, as Prefect tasks. Each stores what is missing, and stages its rows."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from prefect import task
from prefect.cache_policies import NO_CACHE

from idiometry.flows import cluster
from idiometry.flows.corpora import stage_corpus
from idiometry.flows.counts import stage_index, stage_queries, stage_sketch_engine
from idiometry.flows.embedded.figurative import stage_figurative
from idiometry.flows.embedded.predictions import stage_idiom_vectors
from idiometry.flows.encodings import compute_encodings, stage_encodings
from idiometry.flows.inputs import Inputs
from idiometry.flows.profiles import stage_shapes, stage_vectors
from idiometry.flows.surprisals import stage_surprisals, stage_word_frequencies
from idiometry.flows.trajectories import compute_trajectories, stage_trajectories

P = ParamSpec("P")
R = TypeVar("R")


def step(name: str, function: Callable[P, R]) -> Callable[P, R]:
    # The parts are the cache: Prefect's own would not see a file that was edited in place.
    return task(name=name, cache_policy=NO_CACHE, persist_result=False)(function)


def corpora(inputs: Inputs) -> None:
    if inputs.study.cluster:
        step("shards on the cluster", cluster.search_shards)(inputs)
    for name in inputs.corpora:
        step(f"corpus {name}", stage_corpus)(inputs, name)
    stage_shapes(inputs)
    for section in inputs.study.corpora:
        if section.is_searched and section.vectors:
            step(f"vectors {section.name}", stage_vectors)(inputs, section.name)
    for model in inputs.study.sentence_encoders("figurative"):
        step("figurative uses", stage_figurative)(inputs, model)


def counts(inputs: Inputs) -> None:
    stage_queries(inputs)
    for corpus in inputs.study.corpora:
        if corpus.sketch_engine:
            step(f"Sketch Engine {corpus.name}", stage_sketch_engine)(inputs, corpus)
    for index in inputs.study.indexes:
        step(f"index {index.name}", stage_index)(inputs, index)


def encoders(inputs: Inputs) -> None:
    for model in inputs.study.sentence_encoders("predictions"):
        step(f"idiom vectors {model}", stage_idiom_vectors)(inputs, model)
    if (pairs := inputs.pairs) is None:
        return
    if inputs.study.cluster:
        step("encoders on the cluster", cluster.encode_chunks)(inputs)
    for name, weights in inputs.weights.items():
        step(f"encoder {name}", compute_encodings)(weights, pairs, inputs.study, inputs.parts)
        stage_encodings(weights, pairs, inputs.study, inputs.parts, inputs.staged)
    for name in inputs.causal_weights:
        step(f"surprisal {name}", stage_surprisals)(inputs, name)
    for name in inputs.corpora if inputs.causal_weights else ():
        stage_word_frequencies(inputs, name)


def checkpoints(inputs: Inputs) -> None:
    for section in inputs.study.checkpoints:
        assert inputs.pairs is not None
        name, listed = f"checkpoints {section.label}", inputs.checkpoints[section.label]
        if inputs.study.cluster:
            failures = step(name, cluster.read_checkpoints)(inputs, section)
        else:
            failures = step(name, compute_trajectories)(section, listed, inputs.pairs, inputs.parts)
        stage_trajectories(section, listed, failures, inputs.pairs, inputs.parts, inputs.staged)


# Corpora come first, so that a faulty one is found before the slowest work.
STAGES = (corpora, counts, encoders, checkpoints)
