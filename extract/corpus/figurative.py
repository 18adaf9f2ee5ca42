"""Tells figurative uses from literal ones, by the vectors of span, context and citation form."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

VERSION = 1
# Shares of the encoder's depth. The idiom's own vectors are taken from the upper middle ones.
DEPTHS = (0, 2 / 6, 3 / 6, 4 / 6, 5 / 6, 1)
_SPAN_LAYERS = slice(2, 5)
_COSINES = 3 * len(DEPTHS)
# A few cosines stand beside thousands of coordinates, so they are penalised less.
_COSINE_WEIGHT = 4
_PENALTY = 1 / 3
_BEFORE, _AFTER = re.compile(r"\S*(?:\s+\S+){0,12}\s*"), re.compile(r"\S*(?:\s+\S+){0,10}")
_MOST_CHARACTERS = 200
FOLDS = 5

Features = NDArray[np.float32]


def window(sentence: str, start: int, end: int) -> tuple[str, tuple[int, int]]:
    """The idiom with 12 words before it and 10 after, and its place in them."""
    before = _BEFORE.findall(sentence[:start][::-1][:_MOST_CHARACTERS])[0][::-1].lstrip()
    after = _AFTER.findall(sentence[end:][:_MOST_CHARACTERS])[0]
    return before + sentence[start:end] + after, (len(before), len(before) + end - start)


def features(in_context: Features, alone: Features) -> Features:
    """From the (uses, 2, DEPTHS, hidden) means of span and context, and the (uses, DEPTHS, hidden) idiom."""
    span, context, idiom = (
        each / np.linalg.norm(each, axis=2, keepdims=True).clip(min=1e-9)
        for each in (in_context[:, 0], in_context[:, 1], alone)
    )
    cosines = [(one * other).sum(axis=2) for one, other in ((span, context), (span, idiom), (context, idiom))]
    return np.concatenate([span[:, _SPAN_LAYERS].reshape(len(span), -1), *cosines], axis=1)


class Classifier:
    """A logistic regression. It has no term for any one idiom, so it serves idioms that it has not seen."""

    def __init__(self, examples: Features, is_figurative: NDArray[np.bool_]) -> None:
        from sklearn.linear_model import LogisticRegression

        self._centre, self._scale = examples.mean(axis=0), 1 / examples.std(axis=0).clip(min=1e-6)
        self._scale[-_COSINES:] *= _COSINE_WEIGHT
        self._model: Any = LogisticRegression(C=1 / (_PENALTY * examples.shape[1]), max_iter=1000)
        self._model.fit((examples - self._centre) * self._scale, is_figurative)

    def probabilities(self, uses: Features) -> NDArray[np.float64]:
        return np.asarray(self._model.predict_proba((uses - self._centre) * self._scale)[:, 1], np.float64)


def held_out_probabilities(
    examples: Features, is_figurative: NDArray[np.bool_], idioms: Sequence[str], seed: int
) -> NDArray[np.float64]:
    """Each example's probability from a classifier that saw no use of its idiom."""
    from sklearn.model_selection import StratifiedGroupKFold

    probabilities = np.empty(len(examples))
    folds = StratifiedGroupKFold(FOLDS, shuffle=True, random_state=seed)
    for train, test in folds.split(examples, is_figurative, idioms):
        probabilities[test] = Classifier(examples[train], is_figurative[train]).probabilities(examples[test])
    return probabilities
