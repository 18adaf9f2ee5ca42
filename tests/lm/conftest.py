from functools import cache, partial

import pytest

from idiometry.extract.lm.encoder import Encoder
from idiometry.extract.lm.weights import locate
from tests.lm.tiny import save_tiny_encoder


@pytest.fixture(scope="module")
def load():
    """Gives a model's encoder, loaded once for the module."""
    return cache(lambda model: Encoder(locate(model)))


@pytest.fixture
def save_tiny(tmp_path):
    return partial(save_tiny_encoder, tmp_path)
