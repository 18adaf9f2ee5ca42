"""Predicted norms, on made-up vectors and values."""

import numpy as np
import pytest
from sklearn.metrics import f1_score

from idiometry.warehouse.analysis.figurative_accuracy import macro_f1
from idiometry.warehouse.analysis.norm_prediction import learn
from idiometry.warehouse.analysis.results import CannotRunError


def names(count, random):
    return ["".join(random.choice(list("abcdefghijklmnop"), 16)) for _ in range(count)]


def test_new_idioms_get_the_accuracy_and_coverage_that_is_reported():
    random = np.random.default_rng(0)
    vectors = random.normal(size=(1400, 30))
    values = vectors[:, :3].sum(axis=1) + random.normal(size=1400)
    accuracy, predictions = learn(names(400, random), values[:400], [vectors], 0)
    value, low, high = np.array([[each[name] for each in predictions] for name in ("value", "low", "high")])
    assert accuracy["ci_low"] < np.corrcoef(value, values[400:])[0, 1] < accuracy["ci_high"]
    assert accuracy["spearman"] > 0.75
    assert np.mean((low <= values[400:]) & (values[400:] <= high)) == pytest.approx(0.9, abs=0.04)


def test_copies_of_an_idiom_do_not_flatter_the_accuracy():
    random = np.random.default_rng(0)
    idioms = [f"{name}{ending}" for name in names(150, random) for ending in ("", "s")]
    vectors = np.repeat(random.normal(size=(150, 200)), 2, axis=0) + random.normal(size=(300, 200))
    accuracy, _ = learn(idioms, np.repeat(random.normal(size=150), 2), [vectors], 0)
    assert accuracy["groups"] == 150 and abs(accuracy["spearman"]) < 0.25


@pytest.mark.parametrize(("count", "cause"), [(99, "only 99 idioms"), (120, "the same rating")])
def test_what_cannot_be_learned_is_refused(count, cause):
    random = np.random.default_rng(0)
    with pytest.raises(CannotRunError, match=cause):
        learn(names(count, random), np.ones(count), [random.normal(size=(count, 50))], 0)


def test_macro_f1():
    truth, answers = [1] * 9 + [0] * 4, [1] * 7 + [0] * 5 + [1]
    assert macro_f1(np.array([7.0, 3, 3])) == pytest.approx(f1_score(truth, answers, average="macro"))
