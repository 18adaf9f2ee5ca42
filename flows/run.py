"""The flow that takes a study from its files to its warehouse and report."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import ParamSpec

from filelock import FileLock, Timeout
from prefect import flow, task
from prefect.cache_policies import NO_CACHE

from idiometry.flows.corpora import stage_corpus
from idiometry.flows.counts import stage_index, stage_queries, stage_sketch_engine
from idiometry.flows.datasets import stage_datasets
from idiometry.flows.encodings import compute_encodings, stage_encodings
from idiometry.flows.inputs import Inputs
from idiometry.flows.profiles import stage_shapes, stage_vectors
from idiometry.flows.surprisals import stage_surprisals, stage_word_frequencies
from idiometry.flows.trajectories import compute_trajectories, stage_trajectories
from idiometry.progress import notify
from idiometry.warehouse import build

P = ParamSpec("P")


@flow(name="study")
def run_study(folder: Path) -> None:
    """Compute what the study in `folder` lacks, and rebuild its warehouse and report."""
    inputs = Inputs(folder)
    with _alone(inputs.out):
        _step("datasets", stage_datasets)(inputs)
        # Corpora come before models, so that a faulty corpus is found before the slowest work.
        for name in inputs.corpora:
            _step(f"corpus {name}", stage_corpus)(inputs, name)
        _step("slots", stage_shapes)(inputs)
        for corpus in inputs.study.corpora:
            if corpus.vectors and corpus.name in inputs.corpora:
                _step(f"vectors {corpus.name}", stage_vectors)(inputs, corpus.name)
            if corpus.sketch_engine:
                _step(f"Sketch Engine {corpus.name}", stage_sketch_engine)(inputs, corpus)
        _step("queries", stage_queries)(inputs)
        for index in inputs.study.indexes:
            _step(f"index {index.name}", stage_index)(inputs, index)
        if (pairs := inputs.pairs) is not None:
            for name, weights in inputs.weights.items():
                _step(f"encoder {name}", compute_encodings)(weights, pairs, inputs.study, inputs.parts)
                stage_encodings(weights, pairs, inputs.study, inputs.parts, inputs.staged)
            for name in inputs.causal_weights:
                _step(f"surprisal {name}", stage_surprisals)(inputs, name)
            for name in inputs.corpora if inputs.causal_weights else ():
                stage_word_frequencies(inputs, name)
            for section in inputs.study.checkpoints:
                listed = inputs.checkpoints[section.label]
                failures = _step(section.label, compute_trajectories)(section, listed, pairs, inputs.parts)
                stage_trajectories(section, listed, failures, pairs, inputs.parts, inputs.staged)
        notify("Building the warehouse")
        _step("load", build.load)(inputs.staged, inputs.out)
        for step in (build.transform, build.analyse, build.report, build.publish):
            _step(step.__name__, step)(inputs.out)


def _step(name: str, function: Callable[P, object]) -> Callable[P, object]:
    # The parts are the cache: Prefect's own would not see a file that was edited in place.
    return task(name=name, cache_policy=NO_CACHE, persist_result=False)(function)


@contextmanager
def _alone(out: Path) -> Iterator[None]:
    """Hold the study's lock, with an empty staging folder."""
    out.mkdir(exist_ok=True)
    lock = FileLock(out / ".lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        notify("Waiting for another run of this study to end")
        lock.acquire()
    try:
        shutil.rmtree(out / ".staged", ignore_errors=True)
        yield
    finally:
        shutil.rmtree(out / ".staged", ignore_errors=True)
        lock.release()
