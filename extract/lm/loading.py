"""Loads a masked or a causal language model quietly, and refuses any other kind."""

from collections.abc import Iterator
from contextlib import contextmanager
from logging import ERROR
from typing import Any

import torch
import transformers
from safetensors import SafetensorError
from transformers.utils import logging

from idiometry.errors import Fault, InputError, first_line
from idiometry.extract.lm.items import Precision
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
            raise _not_of_kind(weights, "masked", f"it is a {kind}")
        tokenizer: Any = transformers.AutoTokenizer.from_pretrained(weights.path, trust_remote_code=False)
    if tokenizer.mask_token is None:
        raise _not_of_kind(weights, "masked", "its tokenizer has no mask token")
    if not tokenizer.is_fast:
        raise InputError(Fault(f"model {weights.name!r} cannot be used: its tokenizer gives no offsets"))
    limit = min(tokenizer.model_max_length, getattr(config, "max_position_embeddings", float("inf")))
    return Masker(tokenizer, int(limit))


def load_model(weights: Weights, device: str, precision: Precision = "float32", *, tuned: bool = True) -> Any:
    """Tuning takes half a second, which only some dozens of sentences repay."""
    model = _loaded(transformers.AutoModelForMaskedLM, weights, device, precision, "masked")
    return _tuned(model) if tuned else model


def load_body(weights: Weights, device: str) -> tuple[Any, Any]:
    """The tokenizer and the encoder, without any head."""
    with _reading(weights):
        tokenizer = transformers.AutoTokenizer.from_pretrained(weights.path, trust_remote_code=False)
    return tokenizer, _tuned(_loaded(transformers.AutoModel, weights, device, "float32", "complete"))


def load_causal_tokenizer(weights: Weights) -> tuple[Any, int, int]:
    """The tokenizer, the id that begins a text, and the longest sequence that the model accepts."""
    with _reading(weights):
        config = transformers.AutoConfig.from_pretrained(weights.path, trust_remote_code=False)
        tokenizer: Any = transformers.AutoTokenizer.from_pretrained(weights.path, trust_remote_code=False)
    # transformers would load BERT as a causal model too, and it would see the words that it predicts.
    sees_ahead = type(config) in transformers.MODEL_FOR_MASKED_LM_MAPPING and not getattr(
        config, "is_decoder", False
    )
    if (
        sees_ahead
        or config.is_encoder_decoder
        or type(config) not in transformers.MODEL_FOR_CAUSAL_LM_MAPPING
    ):
        raise _not_of_kind(weights, "causal", f"it is a {config.model_type}")
    beginning = tokenizer.eos_token_id if tokenizer.bos_token_id is None else tokenizer.bos_token_id
    if beginning is None or not tokenizer.is_fast:
        raise InputError(
            Fault(f"model {weights.name!r} needs a tokenizer with offsets and a beginning of text")
        )
    return (
        tokenizer,
        beginning,
        getattr(config, "max_position_embeddings", None) or tokenizer.model_max_length,
    )


def load_causal_model(weights: Weights, device: str, precision: Precision) -> Any:
    model = _tuned(_loaded(transformers.AutoModelForCausalLM, weights, device, precision, "causal"))
    speed_up_linear_layers(model)  # Its output head, too
    return model


def _loaded(loader: Any, weights: Weights, device: str, precision: Precision, kind: str) -> Any:
    with _reading(weights):
        model, report = loader.from_pretrained(
            weights.path, dtype=precision, trust_remote_code=False, output_loading_info=True
        )
    # transformers fills in what is missing at random, which would give plausible nonsense.
    if missing := [key for key in report["missing_keys"] if not key.startswith("pooler.")]:
        raise _not_of_kind(weights, kind, f"its weights lack {min(missing)}")
    return model.eval().requires_grad_(False).to(device)


def _tuned(model: Any) -> Any:
    speed_up_linear_layers(model.base_model)
    # One weight left in the mapped file would keep all of it resident, beside the rearranged copies.
    for tensor in (*model.parameters(), *model.buffers()) if model.device.type == "cpu" else ():
        tensor.data = tensor.data.clone()
    return model


def _is_masked_model(config: Any) -> bool:
    return (
        type(config) in transformers.MODEL_FOR_MASKED_LM_MAPPING
        and not config.is_encoder_decoder
        and not getattr(config, "is_decoder", False)
        and all(name.endswith(ARCHITECTURES_WITH_HEAD) for name in config.architectures or [])
    )


def _not_of_kind(weights: Weights, kind: str, reason: str) -> InputError:
    return InputError(Fault(f"model {weights.name!r} is not a {kind} language model: {reason}"))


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
        raise InputError(Fault(f"model {weights.name!r} cannot be read: {first_line(error)}")) from error
    finally:
        logging.set_verbosity(verbosity)
        if had_bars:
            switches.enable_progress_bar()
