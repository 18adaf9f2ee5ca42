"""Loads a masked language model quietly, and refuses any other kind."""

from collections.abc import Iterator
from contextlib import contextmanager
from logging import ERROR
from typing import Any

import torch
import transformers
from safetensors import SafetensorError
from transformers.utils import logging

from idiometry.errors import Fault, InputError
from idiometry.extract.lm.items import PRECISION
from idiometry.extract.lm.masking import Masker
from idiometry.extract.lm.matmul import speed_up_linear_layers
from idiometry.extract.lm.weights import Weights

ARCHITECTURES_WITH_HEAD = ("ForMaskedLM", "ForPreTraining", "WithLMHeadModel")


def best_device() -> str:
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def load_masker(weights: Weights) -> Masker:
    """Read the configuration and the tokenizer, but not the weights."""
    with _reading(weights):
        config = transformers.AutoConfig.from_pretrained(weights.path, trust_remote_code=False)
        if not _is_masked_model(config):
            kind = ", ".join(config.architectures or [config.model_type])
            raise _not_masked(weights, f"it is a {kind}")
        tokenizer: Any = transformers.AutoTokenizer.from_pretrained(weights.path, trust_remote_code=False)
    if tokenizer.mask_token is None:
        raise _not_masked(weights, "its tokenizer has no mask token")
    if not tokenizer.is_fast:
        raise InputError(Fault(f"model {weights.name!r} cannot be used: its tokenizer gives no offsets"))
    limit = min(tokenizer.model_max_length, getattr(config, "max_position_embeddings", float("inf")))
    return Masker(tokenizer, int(limit))


def load_model(weights: Weights, device: str) -> Any:
    with _reading(weights):
        model, report = transformers.AutoModelForMaskedLM.from_pretrained(
            weights.path, dtype=PRECISION, trust_remote_code=False, output_loading_info=True
        )
    # transformers fills in what is missing at random, which would give plausible nonsense.
    if missing := report["missing_keys"]:
        raise _not_masked(weights, f"its weights lack {min(missing)}")
    model.eval().requires_grad_(False).to(device)
    speed_up_linear_layers(model.base_model)
    # One weight left in the mapped file would keep all of it resident, beside the rearranged copies.
    for tensor in (*model.parameters(), *model.buffers()):
        tensor.data = tensor.data.clone()
    return model


def _is_masked_model(config: Any) -> bool:
    return (
        type(config) in transformers.MODEL_FOR_MASKED_LM_MAPPING
        and not config.is_encoder_decoder
        and not getattr(config, "is_decoder", False)
        and all(name.endswith(ARCHITECTURES_WITH_HEAD) for name in config.architectures or [])
    )


def _not_masked(weights: Weights, reason: str) -> InputError:
    return InputError(Fault(f"model {weights.name!r} is not a masked language model: {reason}"))


@contextmanager
def _reading(weights: Weights) -> Iterator[None]:
    """Hold back transformers' reports and bars, and turn a damaged file into a fault."""
    switches: Any = logging  # They have no type annotations.
    verbosity, had_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity(ERROR)
    switches.disable_progress_bar()
    try:
        yield
    except (OSError, ValueError, SafetensorError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise InputError(Fault(f"model {weights.name!r} cannot be read: {cause}")) from error
    finally:
        logging.set_verbosity(verbosity)
        if had_bars:
            switches.enable_progress_bar()
