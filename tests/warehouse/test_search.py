"""The corrected search, in seeded simulations."""

import numpy as np
import pytest
from scipy import stats

from idiometry.warehouse.analysis.search_statistics import Search


def scores(random, units=60, configurations=100):
    """Related to each other, as neighbouring layers are."""
    return random.normal(size=(units, 10)) @ random.normal(size=(10, configurations)) + random.normal(
        size=(units, configurations)
    )


def test_each_configuration_equals_scipys_also_with_ties_and_gaps():
    random = np.random.default_rng(0)
    x, y = scores(random, configurations=6).round(), random.normal(size=60).round(1)
    x[:7, 1], x[:, 2], x[10:, 3] = np.nan, 4, np.nan
    search = Search(y, x)
    for column in (0, 1, 4, 5):
        expected = stats.spearmanr(x[:, column], y, nan_policy="omit")
        assert (search.estimates[column], search.p_values()[column]) == pytest.approx(tuple(expected))
    assert np.isnan(search.adjusted_p_values(0, 200)).tolist() == [False, False, True, True, False, False]


@pytest.mark.parametrize("is_confounded", [False, True])
def test_without_an_effect_one_search_in_twenty_finds_one(is_confounded):
    random, corrected, uncorrected, held_out = np.random.default_rng(1), [], [], []
    for seed in range(400):
        length = random.normal(size=(60, 1)) * is_confounded
        x, y = scores(random) + 2 * length, random.normal(size=60) + 0.7 * length[:, 0]
        search = Search(y, x, [length] * 100)
        corrected.append(search.adjusted_p_values(seed, 400).min() < 0.05)
        uncorrected.append(search.p_values().min() < 0.05)
        held_out += [abs(search.cross_validated(seed)) / np.abs(search.estimates).max()] if seed < 30 else []
    assert 0.025 <= np.mean(corrected) <= 0.08
    assert np.mean(uncorrected) > 0.5
    assert np.mean(held_out) < 0.6


def test_a_planted_effect_is_found_and_holds_up():
    random = np.random.default_rng(2)
    x = scores(random, units=150)
    search = Search(random.normal(size=150) - 0.8 * x[:, 37] / x[:, 37].std(), x)
    assert np.abs(search.estimates).argmax() == 37
    assert search.adjusted_p_values(0)[37] < 0.001
    assert search.cross_validated(0) == pytest.approx(search.estimates[37], abs=0.1)
