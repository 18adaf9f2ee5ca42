"""Spreads long work over a Dask cluster. Workers only write parts, which the run then finds stored."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from idiometry.errors import Fault, InputError
from idiometry.flows.corpora import search_jobs
from idiometry.flows.encodings import compute_encodings, unencoded_pairs
from idiometry.flows.inputs import Inputs
from idiometry.flows.study import CheckpointsSection
from idiometry.flows.trajectories import compute_trajectories, unfinished
from idiometry.progress import progress_bar

R = TypeVar("R")

# Enough to outweigh loading the model, or to keep a download running beside the reading.
PAIRS_PER_JOB = 256
CHECKPOINTS_PER_JOB = 4
GPU = "GPU"


def search_shards(inputs: Inputs) -> None:
    _spread(
        inputs,
        [job for name in inputs.corpora for job in search_jobs(inputs, name)],
        "shard",
        needs_gpu=False,
    )


def encode_chunks(inputs: Inputs) -> None:
    assert inputs.pairs is not None
    jobs = [
        partial(compute_encodings, weights, chunk, inputs.study, inputs.parts)
        for weights in inputs.weights.values()
        for chunk in unencoded_pairs(weights, inputs.pairs, inputs.study, inputs.parts).iter_slices(
            PAIRS_PER_JOB
        )
    ]
    _spread(inputs, jobs, "chunk", needs_gpu=True)


def read_checkpoints(inputs: Inputs, section: CheckpointsSection) -> dict[str, str]:
    """`compute_trajectories`, on the cluster."""
    assert inputs.pairs is not None
    wanted = unfinished(section, inputs.checkpoints[section.label], inputs.pairs, inputs.parts)
    groups = (
        wanted[first : first + CHECKPOINTS_PER_JOB] for first in range(0, len(wanted), CHECKPOINTS_PER_JOB)
    )
    jobs = [partial(compute_trajectories, section, group, inputs.pairs, inputs.parts) for group in groups]
    failures = _spread(inputs, jobs, "group", needs_gpu=True)
    return {name: cause for some in failures for name, cause in some.items()}


def _spread(inputs: Inputs, jobs: Sequence[Callable[[], R]], unit: str, *, needs_gpu: bool) -> list[R]:
    """Dask gives the jobs of a worker that dies to the others."""
    if not jobs:
        return []
    assert inputs.study.cluster is not None
    try:
        from distributed import as_completed
        from prefect_dask.client import PrefectDaskClient
    except ImportError:
        raise InputError(Fault("[cluster] needs Dask: install idiometry with its `cluster` extra")) from None
    # Plain jobs, and not Prefect tasks, so that a worker needs no way to the Prefect server.
    connect: Any = PrefectDaskClient
    with connect(inputs.study.cluster.address, set_as_default=False) as client:
        client.wait_for_workers(1)
        if blind := [worker for worker, sees in client.run(inputs.parts.parent.is_dir).items() if not sees]:
            raise InputError(
                Fault(
                    f"the worker {blind[0]} cannot see this folder; put it on shared storage", inputs.folder
                )
            )
        workers = client.scheduler_info(n_workers=-1)["workers"].values()
        resources = {GPU: 1} if needs_gpu and any(GPU in each["resources"] for each in workers) else None
        futures = [client.submit(_call, job, key=None, pure=False, resources=resources) for job in jobs]
        results = []
        with progress_bar("On the cluster", len(jobs), unit) as bar:
            for future in as_completed(futures, loop=client.loop):  # type: ignore[no-untyped-call]
                results.append(future.result())
                bar.update()
    return results


def _call(job: Callable[[], R]) -> R:
    return job()
