"""Correlates one target with very many scores, and corrects for having tried them all.

Shapes: N units, C configurations, K controls.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import betainc
from scipy.stats import rankdata

from idiometry.warehouse.analysis.resampling import Floats
from idiometry.warehouse.analysis.results import MIN_IDIOMS
from idiometry.warehouse.analysis.spearman import NEGLIGIBLE, without_rounding_error

PERMUTATIONS = 10_000
FOLDS, REPEATS = 5, 40
_BATCH = 2_000


@dataclass(frozen=True)
class Block:
    """Configurations that have the same units and controls, as residual ranks of unit length."""

    columns: NDArray[np.intp]
    units: NDArray[np.intp]
    scores: Floats
    target: Floats
    basis: Floats  # Orthonormal, of a constant and the controls' ranks


class Search:
    """Each result is (C,), and NaN for a configuration that is constant or has too few units."""

    def __init__(self, target: Floats, scores: Floats, controls: Sequence[Floats] | None = None) -> None:
        """`target` is (N,) and `scores` (N, C), with NaN where undefined.

        Each score has its (N, K) controls.
        """
        self._size = len(target)
        self._blocks = _blocks(target, scores, controls)
        self.estimates, self.units, self._freedom = np.full((3, scores.shape[1]), np.nan)
        for block in self._blocks:
            self.estimates[block.columns] = np.clip(block.target @ block.scores, -1, 1)
            self.units[block.columns] = len(block.units)
            self._freedom[block.columns] = len(block.units) - block.basis.shape[1] - 1

    def p_values(self) -> Floats:
        return np.asarray(betainc(self._freedom / 2, 0.5, 1 - self.estimates**2), np.float64)

    def intervals(self) -> tuple[Floats, Floats]:
        return fisher_interval(self.estimates, self._freedom + 2)

    def adjusted_p_values(self, seed: int, permutations: int = PERMUTATIONS) -> Floats:
        """How often the strongest of all configurations is as strong, when the target is shuffled."""
        random, maxima = np.random.default_rng(seed), []
        scores = [block.scores.astype(np.float32) for block in self._blocks]
        for done in range(0, permutations, _BATCH):
            keys = random.random((min(_BATCH, permutations - done), self._size), np.float32)
            orders = {
                units: keys[:, units].argsort(axis=1) for units in {tuple(b.units) for b in self._blocks}
            }
            strongest = np.zeros(len(keys))
            for block, columns in zip(self._blocks, scores, strict=True):
                # With controls, it is the target's residuals that are exchangeable (Freedman and Lane).
                shuffled = block.target[orders[tuple(block.units)]]
                left = np.sqrt(np.maximum(1 - ((shuffled @ block.basis) ** 2).sum(axis=1), NEGLIGIBLE))
                best = np.abs(shuffled.astype(np.float32) @ columns).max(axis=1) / left
                strongest = np.maximum(strongest, best)
            maxima.append(strongest)
        as_strong = permutations - np.searchsorted(
            np.sort(np.concatenate(maxima)), np.abs(self.estimates) - 1e-6
        )
        return np.where(np.isnan(self.estimates), np.nan, (1 + as_strong) / (1 + permutations))

    def cross_validated(self, seed: int) -> float:
        """The mean correlation, in held-out units, of the configuration and sign that the others favour."""
        random = np.random.default_rng(seed)
        folds = np.array([random.permutation(self._size) % FOLDS for _ in range(REPEATS)])
        held_out = np.concatenate([folds == fold for fold in range(FOLDS)])
        trained, tested = (
            np.concatenate(
                [_correlations_within(rows[:, block.units], block) for block in self._blocks], axis=1
            )
            for rows in (~held_out, held_out)
        )
        chosen = np.arange(len(trained)), np.abs(trained).argmax(axis=1)
        direction = np.sign(self.estimates[np.nanargmax(np.abs(self.estimates))])
        return float(direction * np.mean(np.sign(trained[chosen]) * tested[chosen]))


def fisher_interval(estimates: Floats, units: Floats) -> tuple[Floats, Floats]:
    """95%, with Bonett and Wright's standard error for a rank correlation."""
    centre = np.arctanh(np.clip(estimates, -1 + 1e-12, 1 - 1e-12))
    margin = 1.96 * np.sqrt((1 + estimates**2 / 2) / (units - 3))
    return np.tanh(centre - margin), np.tanh(centre + margin)


def _blocks(target: Floats, scores: Floats, controls: Sequence[Floats] | None) -> list[Block]:
    groups: dict[tuple[bytes, int], list[int]] = {}
    for column, is_defined in enumerate(~np.isnan(scores.T)):
        groups.setdefault((is_defined.tobytes(), id(controls[column]) if controls else 0), []).append(column)
    blocks = []
    for members in groups.values():
        units = np.flatnonzero(~np.isnan(scores[:, members[0]]))
        if len(units) < MIN_IDIOMS:
            continue
        held = _ranks(controls[members[0]][units]) if controls else np.empty((len(units), 0))
        left, sizes, _ = np.linalg.svd(np.column_stack([np.ones(len(units)), held]), full_matrices=False)
        basis = left[:, sizes > 1e-8 * sizes[0]]
        ranks = _ranks(np.column_stack([target[units], scores[np.ix_(units, np.array(members))]]))
        residuals = ranks - basis @ (basis.T @ ranks)
        lengths = np.linalg.norm(residuals, axis=0)
        varies = lengths**2 > NEGLIGIBLE * len(units) ** 3
        if varies[0] and varies[1:].any():
            unit_length = residuals[:, varies] / lengths[varies]
            blocks.append(
                Block(np.array(members)[varies[1:]], units, unit_length[:, 1:], unit_length[:, 0], basis)
            )
    return blocks


def _ranks(columns: Floats) -> Floats:
    return np.asarray(rankdata(without_rounding_error(columns), axis=0), np.float64)


def _correlations_within(rows: NDArray[np.bool_], block: Block) -> Floats:
    """(sets, C): Pearson's correlation of the ranks within each set of rows, or 0 where it is undefined."""
    weights = rows / np.maximum(rows.sum(axis=1, keepdims=True), 1)
    x, y = block.scores, block.target[:, None]
    mean_x, mean_y = weights @ x, weights @ y
    spread = (weights @ x**2 - mean_x**2) * (weights @ y**2 - mean_y**2)
    correlations: Floats = (weights @ (x * y) - mean_x * mean_y) / np.sqrt(
        np.where(spread > 1e-20, spread, np.inf)
    )
    return correlations
