"""Kernel ridge regression that sets its own penalty, and the groups that its validation keeps together."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz, process
from scipy.sparse.csgraph import connected_components

from idiometry.warehouse.analysis.resampling import Floats

_PENALTIES = np.geomspace(0.03, 30, 13)
_ALIKE_SPELLING, _ALIKE_VECTORS = 85, 0.9


def cosines(vectors: Sequence[Floats], known: int) -> Floats:
    """(all, known): the mean over models of the cosine about the centre of the first `known` rows."""
    centred = (each - each[:known].mean(axis=0) for each in vectors)
    units = [each / np.linalg.norm(each, axis=1, keepdims=True).clip(min=1e-12) for each in centred]
    total: Floats = np.zeros((len(units[0]), known))
    for each in units:
        total += each @ each[:known].T
    return total / len(units)


def predict(known: Floats, values: Floats, new: Floats) -> Floats:
    """From the cosines among the known rows, and those of the new rows with them."""
    sizes, axes = np.linalg.eigh(_kernel(known))
    rotated = axes.T @ (values - values.mean())
    inverse = 1 / (sizes[:, None] + _PENALTIES)
    weights = axes @ (rotated[:, None] * inverse)
    left_out_errors = weights / (axes**2 @ inverse)
    predictions: Floats = _kernel(new) @ weights[:, (left_out_errors**2).sum(axis=0).argmin()] + values.mean()
    return predictions.clip(values.min(), values.max())


def near_duplicates(idioms: Sequence[str], alike: Floats) -> NDArray[np.int32]:
    """A group for each idiom: *hit the sack* shares one with *hit the sacks*, and with their neighbours."""
    words = [" ".join(re.findall(r"\w+", idiom.lower())) for idiom in idioms]
    spelling = process.cdist(words, words, scorer=fuzz.token_sort_ratio, score_cutoff=_ALIKE_SPELLING)
    groups: NDArray[np.int32] = connected_components(
        (spelling > 0) | (alike >= _ALIKE_VECTORS), directed=False
    )[1]
    return groups


def _kernel(cosine: Floats) -> Floats:
    """Gaussian, as the vectors have unit length."""
    return 2 * np.exp(cosine - 1)
