"""Cosine, linear CKA and sliced Wasserstein similarity of token states, for all layers at once.

Shapes: L layers, B sequences, N (or M) tokens, H hidden units, P projections.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import torch
from torch import Tensor
from torch.linalg import vector_norm

from idiometry.extract.lm.items import Method
from idiometry.extract.lm.matmul import linear

PROJECTIONS = 512


def unit_projections(hidden_size: int, seed: int) -> Tensor:
    """(P, H) directions, uniform on the sphere. NumPy draws them, so that every device gets the same."""
    directions = np.random.default_rng(seed).standard_normal((PROJECTIONS, hidden_size))
    return torch.from_numpy(directions / np.linalg.norm(directions, axis=1, keepdims=True)).float()


@dataclass(frozen=True)
class Summary:
    """What the similarities need of sequences of one length, computed once per sequence."""

    direction: Tensor  # (L, B, H): the mean token vector, at unit length
    states: Tensor  # (L, B, N, H): under `standard`, each token vector is centred
    gram_norm: Tensor  # (L, B): ‖XXᵀ‖ of those states
    quantiles: Tensor  # (P, L, B, N): the projected tokens, sorted

    def __getitem__(self, rows: slice) -> "Summary":
        return Summary(
            self.direction[:, rows], self.states[:, rows], self.gram_norm[:, rows], self.quantiles[:, :, rows]
        )


def summarise(states: Tensor, projections: Tensor, method: Method) -> Summary:
    """Summarise (L, B, N, H) hidden states, which are overwritten."""
    mean = states.mean(dim=2)
    direction = mean / vector_norm(mean, dim=2, keepdim=True)
    # With the projections on the left, a sequence's tokens lie side by side, ready to be sorted.
    projected = linear(projections, states.flatten(end_dim=2)).view(-1, *states.shape[:3])
    if method == "standard":
        states -= states.mean(dim=3, keepdim=True)
    return Summary(direction, states, _squared_norm(states @ states.mT).sqrt(), _sorted(projected))


def similarities(sequences: Summary, reference: Summary, method: Method) -> Tensor:
    """(L, SIMILARITIES, B): each sequence against a single reference sequence. NaN where undefined."""
    cosine = (sequences.direction * reference.direction).sum(dim=2)
    if method == "standard":
        cka = _cka_over_units(sequences, reference)
        squared_distances = _exact_squared_w2(sequences.quantiles, reference.quantiles)
    else:
        cka = _cka_over_tokens(sequences.states, reference.states)
        squared_distances = _cut_squared_w2(sequences.quantiles, reference.quantiles)
    return torch.stack([cosine, cka, 1 / (1 + squared_distances.sqrt().mean(dim=0))], dim=1)


def _sorted(values: Tensor) -> Tensor:
    if values.device.type != "cpu":
        return values.sort(dim=-1).values
    # NumPy's vectorised sort is many times faster than torch's on short rows.
    values.numpy().sort(axis=-1)
    return values


def _squared_norm(matrices: Tensor) -> Tensor:
    return matrices.square().sum(dim=(-2, -1))


def _cka_over_units(x: Summary, y: Summary) -> Tensor:
    """‖XYᵀ‖² / (‖XXᵀ‖ ‖YYᵀ‖), for centred token vectors."""
    cross = (x.states.flatten(1, 2) @ y.states[:, 0].mT).view(*x.states.shape[:3], -1)
    return _squared_norm(cross) / (x.gram_norm * y.gram_norm)


def _cka_over_tokens(x: Tensor, y: Tensor) -> Tensor:
    """‖XᵀY‖² / (‖XᵀX‖ ‖YᵀY‖), from the token Gram matrices, which are far smaller than H by H."""
    shorter = min(x.shape[2], y.shape[2])
    x, y = (cut - cut.mean(dim=2, keepdim=True) for cut in (x[:, :, :shorter], y[:, :, :shorter]))
    x_gram, y_gram = x @ x.mT, y @ y.mT
    return (x_gram * y_gram).sum(dim=(2, 3)) / (_squared_norm(x_gram).sqrt() * _squared_norm(y_gram).sqrt())


def _cut_squared_w2(x: Tensor, y: Tensor) -> Tensor:
    shorter = min(x.shape[3], y.shape[3])
    return (x[..., :shorter] - y[..., :shorter]).square_().mean(dim=3)


def _exact_squared_w2(x: Tensor, y: Tensor) -> Tensor:
    """(P, L, B): the integral of the squared difference between two quantile functions.

    x is constant on each of its N steps, so the integral splits into x's distance from y's mean on each
    step, and y's spread around those means. The second part serves all B sequences, and neither part
    subtracts large sums, which float32 could not afford.
    """
    step_means, deviations = _step_tables(x.shape[3], y.shape[3], x.device)
    y = y.contiguous()
    spread = linear(y, deviations).square_().sum(dim=3)
    return (x - linear(y, step_means)).square_().mean(dim=3) + spread


@lru_cache(maxsize=256)
def _step_tables(n: int, m: int, device: torch.device) -> tuple[Tensor, Tensor]:
    """Linear maps from M sorted values to their means on N equal steps, and to their weighted deviations."""
    edges = np.union1d(np.arange(n + 1) * m, np.arange(m + 1) * n)
    step, value, share = edges[:-1] // m, edges[:-1] // n, np.diff(edges) / (n * m)
    step_means = np.zeros((n, m))
    step_means[step, value] = share * n
    deviations = (np.eye(m)[value] - step_means[step]) * np.sqrt(share)[:, None]
    return (
        torch.from_numpy(step_means).float().to(device, non_blocking=True),
        torch.from_numpy(deviations).float().to(device, non_blocking=True),
    )
