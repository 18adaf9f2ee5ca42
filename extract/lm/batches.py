"""Groups work into batches of bounded size."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import TypeVar

import torch
from torch import Tensor

T = TypeVar("T")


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
    return torch.tensor(ids, dtype=torch.long, device=device)
