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
from idiometry.flows.datasets import stage_datasets
from idiometry.flows.encodings import stage_encodings
from idiometry.flows.inputs import Inputs
from idiometry.flows.profiles import stage_shapes, stage_vectors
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
        for name, weights in inputs.weights.items():
            assert inputs.pairs is not None
            _step(f"encoder {name}", stage_encodings)(
                weights, inputs.pairs, inputs.study, inputs.parts, inputs.staged
            )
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
