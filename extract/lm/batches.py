"""Groups work into batches of bounded size."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, TypeVar

import torch
from torch import Tensor

T = TypeVar("T")
R = TypeVar("R")

# On a processor, larger batches only fall out of its cache.
CPU_BATCH_TOKENS = 768
MPS_BATCH_TOKENS = 4096
MOST_BATCH_TOKENS = 65_536


def batch_budget(model: Any) -> int:
    """Tokens in a batch. On CUDA, as many as half of the free memory holds."""
    if model.device.type != "cuda":
        return CPU_BATCH_TOKENS if model.device.type == "cpu" else MPS_BATCH_TOKENS
    free, _ = torch.cuda.mem_get_info(model.device)
    # Every layer's states are kept, and copied twice by the similarities; one layer's workings come on top.
    token_bytes = 4 * model.config.hidden_size * (3 * model.config.num_hidden_layers + 24)
    return int(min(max(free // 2 // token_bytes, 1), MOST_BATCH_TOKENS))


def run_in_batches(
    things: Iterable[T], length: Callable[[T], int], tokens: int, run: Callable[[Sequence[T]], R]
) -> Iterator[tuple[Sequence[T], R]]:
    """Each batch of equal lengths that the device had the memory for, with its result."""
    for batch in equal_length_batches(things, length, tokens):
        yield from within_memory(batch, run)


def within_memory(batch: Sequence[T], run: Callable[[Sequence[T]], R]) -> Iterator[tuple[Sequence[T], R]]:
    """Run a batch, or else its halves, for as long as the device runs out of memory."""
    try:
        result = run(batch)
    except torch.OutOfMemoryError:
        if len(batch) == 1:
            raise
    else:
        yield batch, result
        return
    # Only here, outside the handler, has the traceback let go of the failed attempt's tensors.
    yield from within_memory(batch[: len(batch) // 2], run)
    yield from within_memory(batch[len(batch) // 2 :], run)


def equal_length_batches(things: Iterable[T], length: Callable[[T], int], tokens: int) -> Iterator[list[T]]:
    """Batches of about `tokens` tokens at most, longest sequences first, otherwise in the given order.

    Nothing is padded, so no work is wasted and no sequence can depend on its neighbours.
    """
    for size, group in groupby(sorted(things, key=length, reverse=True), key=length):
        members = list(group)
        # Even shares, because a small last batch would be slow.
        batches = -(-len(members) // max(1, tokens // size))
        for batch in range(batches):
            yield members[batch * len(members) // batches : (batch + 1) * len(members) // batches]


def runs_within(things: Iterable[T], cost: Callable[[T], int], budget: int) -> Iterator[list[T]]:
    """Consecutive runs that cost at most `budget`, or hold a single thing."""
    run: list[T] = []
    spent = 0
    for thing in things:
        if run and spent + cost(thing) > budget:
            yield run
            run, spent = [], 0
        run.append(thing)
        spent += cost(thing)
    if run:
        yield run


def on_device(ids: Sequence[int] | Sequence[Sequence[int]], device: torch.device) -> Tensor:
    """From pinned memory, a copy to a GPU does not wait for the work before it."""
    return torch.tensor(ids, dtype=torch.long, pin_memory=device.type == "cuda").to(
        device, non_blocking=device.type == "cuda"
    )
