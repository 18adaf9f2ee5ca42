from functools import cache

import pytest
import torch
from transformers import AutoTokenizer, BertConfig, BertForMaskedLM

from idiometry.extract.lm.encoder import Encoder
from idiometry.extract.lm.weights import locate
from tests.lm.examples import BERT


@pytest.fixture(scope="module")
def load():
    """Gives a model's encoder, loaded once for the module."""
    return cache(lambda model: Encoder(locate(model)))


@pytest.fixture
def save_tiny(tmp_path):
    """Saves a small random model, with BERT's tokenizer, and gives its folder."""

    def save(model_class=BertForMaskedLM, config_class=BertConfig, **settings):
        tokenizer = AutoTokenizer.from_pretrained(locate(BERT).path)
        shape = {
            "hidden_size": 16,
            "num_hidden_layers": 2,
            "num_attention_heads": 2,
            "initializer_range": 0.3,
        }
        config = config_class(vocab_size=len(tokenizer), pad_token_id=0, **shape, **settings)
        with torch.random.fork_rng():
            torch.manual_seed(0)
            model_class(config).save_pretrained(tmp_path)
        tokenizer.save_pretrained(tmp_path)
        return tmp_path

    return save
