import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from idiometry.extract.lm.similarities import similarities, summarise, unit_projections
from tests.lm import plain

HIDDEN = 12
PROJECTIONS = unit_projections(HIDDEN, seed=0)

methods = st.sampled_from(["standard", "published"])
states = st.builds(
    lambda tokens, seed: np.random.default_rng(seed).normal(0.5, 2, (tokens, HIDDEN)),
    st.integers(2, 40),
    st.integers(0, 10_000),
)


def compare(x, y, method="standard", projections=PROJECTIONS):
    x, y = (summarise(torch.tensor(z, dtype=torch.float32)[None, None], projections, method) for z in (x, y))
    return similarities(x, y, method)[0, :, 0].numpy()


@given(states, states, methods)
def test_equal_the_definitions_and_are_symmetric(x, y, method):
    expected = plain.similarities(x, y, plain.draw_projections(HIDDEN, seed=0), method)
    assert compare(x, y, method) == pytest.approx(expected, abs=2e-6)
    assert compare(y, x, method) == pytest.approx(expected, abs=2e-6)


@given(states, st.integers(1, 3))
def test_standard_sees_tokens_as_a_distribution(x, copies):
    assert compare(x, np.tile(x[::-1], (copies, 1))) == pytest.approx([1, 1, 1], abs=2e-6)


@given(states, states, methods, st.floats(0.01, 1000))
def test_cosine_and_cka_ignore_scale(x, y, method, scale):
    assert compare(x * scale, y, method)[:2] == pytest.approx(compare(x, y, method)[:2], abs=2e-6)


def test_wasserstein_between_sets_of_different_size():
    # The quantile functions of {0, 6} and {0, 3, 6} differ by 3 on a third of the unit interval.
    x, y, first_unit = [[0, 1], [6, 1]], [[3, 1], [0, 1], [6, 1]], torch.tensor([[1.0, 0.0]])
    assert compare(x, y, "standard", first_unit)[2] == pytest.approx(1 / (1 + 3**0.5))
    assert compare(x, y, "published", first_unit)[2] == pytest.approx(1 / (1 + 4.5**0.5))


@pytest.mark.parametrize("method", ["standard", "published"])
def test_what_is_undefined_is_nan(method):
    cosine, cka, wasserstein = compare(np.zeros((3, HIDDEN)), np.eye(HIDDEN), method)
    assert np.isnan([cosine, cka]).all()
    assert 0 < wasserstein < 1


@pytest.mark.parametrize("method", ["standard", "published"])
def test_stay_on_the_device_in_float32(method):
    # The meta device has no data, so mixing in a host tensor or reading a value back fails.
    projections = PROJECTIONS.to("meta")
    x, y = (
        summarise(torch.empty(3, *size, HIDDEN, device="meta"), projections, method)
        for size in ((4, 7), (1, 5))
    )
    scores = similarities(x, y, method)
    assert (scores.shape, scores.dtype, scores.device.type) == ((3, 3, 4), torch.float32, "meta")
