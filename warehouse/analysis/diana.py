"""Divisive hierarchical clustering, after Kaufman and Rousseeuw's DIANA."""

from dataclasses import dataclass

import numpy as np

from idiometry.warehouse.analysis.resampling import Floats


@dataclass(frozen=True)
class Split:
    height: float
    """The diameter of the cluster that was split."""
    left: list[int]
    right: list[int]


def diana(distances: Floats) -> list[Split]:
    """The splits from the widest cluster down."""
    splits, waiting = [], [list(range(len(distances)))]
    while waiting:
        if len(members := waiting.pop()) > 1:
            left, right = sorted(_divide(distances, members))
            splits.append(Split(float(distances[np.ix_(members, members)].max()), left, right))
            waiting += [left, right]
    return sorted(splits, key=lambda split: -split.height)


def _divide(distances: Floats, members: list[int]) -> tuple[list[int], list[int]]:
    """The member furthest from the rest leaves, and others follow while they are nearer to those who left."""
    stay, gone = list(members), list[int]()
    while len(stay) > 1:
        pull = distances[np.ix_(stay, stay)].sum(axis=1) / (len(stay) - 1)
        if gone:
            pull -= distances[np.ix_(stay, gone)].mean(axis=1)
            if pull.max() <= 0:
                break
        gone.append(stay.pop(int(pull.argmax())))
    return stay, sorted(gone)
