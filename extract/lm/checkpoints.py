"""A causal model's checkpoints: listing and sampling them, and fetching each while the last is in use."""

import re
import shutil
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from idiometry.errors import Fault, InputError
from idiometry.extract.lm import weights as files
from idiometry.extract.lm.weights import Weights

_STAGE = re.compile(r"stage[-_]?(\d+)")
_STEP = re.compile(r"(?:step|checkpoint|ckpt|iter)[-_]?(\d+)|^(\d+)$")


@dataclass(frozen=True)
class Checkpoint:
    """`source` is a Hub repository, with `identity` one of its commits, or else a folder."""

    name: str
    step: int
    source: str
    identity: str
    is_local: bool


def branches(repository: str) -> dict[str, str]:
    """The commit of each branch."""
    from huggingface_hub import list_repo_refs

    return {branch.name: branch.target_commit for branch in list_repo_refs(repository).branches}


def choose(names: Sequence[str], stage: int, count: int) -> dict[str, int]:
    """The steps of `count` checkpoints of one stage, in order.

    Names without a step, such as main, are none.
    """
    stages = {name: int(found[1]) if (found := _STAGE.search(name)) else 1 for name in names}
    steps = {
        name: int(found[1] or found[2])
        for name in names
        if stages[name] == stage and (found := _STEP.search(name))
    }
    if not steps:
        seen = ", ".join(sorted(names)[:5]) or "nothing"
        raise InputError(Fault(f"no checkpoint of stage {stage} is named like step1000; there is {seen}"))
    ordered = sorted(steps, key=lambda name: (steps[name], name))
    for first, second in pairwise(ordered):
        if steps[first] == steps[second]:
            raise InputError(
                Fault(f"{first} and {second} have the same step; narrow the choice with `branches`")
            )
    if len(ordered) > count:
        # The gaps grow evenly, since most of what a model learns comes early.
        spare = len(ordered) - count
        ordered = [ordered[rank + round(spare * (rank / (count - 1)) ** 2)] for rank in range(count)]
    return {name: steps[name] for name in ordered}


def in_turn(
    checkpoints: Sequence[Checkpoint], scratch: Path
) -> Generator[tuple[Checkpoint, Weights | Exception], None, None]:
    """Each checkpoint's files, or why they could not be had. Downloads live in `scratch`, two at a time."""
    shutil.rmtree(scratch, ignore_errors=True)
    try:
        with ThreadPoolExecutor(1) as downloader:
            coming = [downloader.submit(_fetch, each, scratch) for each in checkpoints[:1]]
            for index, checkpoint in enumerate(checkpoints):
                fetched = coming.pop().result()
                coming += [
                    downloader.submit(_fetch, each, scratch) for each in checkpoints[index + 1 : index + 2]
                ]
                yield checkpoint, fetched
                shutil.rmtree(scratch / str(checkpoint.step), ignore_errors=True)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _fetch(checkpoint: Checkpoint, scratch: Path) -> Weights | Exception:
    try:
        if checkpoint.is_local:
            return files.locate(checkpoint.source)
        # What the user has cached is read where it is. Ours stays out of that cache, which we never clear.
        folder = files.cached(checkpoint.source, checkpoint.identity) or files.download(
            checkpoint.source, checkpoint.identity, scratch / str(checkpoint.step)
        )
        return Weights(f"{checkpoint.source}@{checkpoint.name}", folder, checkpoint.identity)
    except Exception as error:  # Whatever went wrong, the other checkpoints are still wanted.
        return error
