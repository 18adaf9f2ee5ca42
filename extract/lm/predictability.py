"""Predictability: the mean log probability of the pieces of the span's last word."""

from collections import defaultdict
from collections.abc import Mapping
from statistics import fmean
from typing import Any

import torch
from torch import Tensor

from idiometry.extract.lm.batches import on_device, run_in_batches
from idiometry.extract.lm.masking import Cloze, Sequences


def mean_log_probs(model: Any, items: Mapping[int, Sequences], batch_tokens: int) -> dict[int, float]:
    """Natural-log probabilities, for each item whose span holds a word."""
    clozes = [(index, cloze) for index, item in items.items() for cloze in item.clozes]
    pieces = defaultdict(list)
    for batch, log_probs in run_in_batches(
        clozes,
        lambda entry: len(entry[1].ids),
        batch_tokens,
        lambda entries: _log_probs(model, [cloze for _, cloze in entries]),
    ):
        for (index, _), log_prob in zip(batch, log_probs, strict=True):
            pieces[index].append(log_prob)
    return {index: fmean(log_probs) for index, log_probs in pieces.items()}


@torch.inference_mode()
def _log_probs(model: Any, clozes: list[Cloze]) -> list[float]:
    ids = on_device([cloze.ids for cloze in clozes], model.device)
    positions = on_device([cloze.position for cloze in clozes], model.device)
    targets = on_device([cloze.target for cloze in clozes], model.device)
    rows = torch.arange(len(clozes), device=model.device)

    # Every architecture names its head differently, but all feed it the body's output. Narrowing that
    # spares the head, a quarter of BERT's cost, at every position but one.
    def keep_masked_position(_body: object, _inputs: object, output: Any) -> None:
        output.last_hidden_state = output.last_hidden_state[rows, positions].unsqueeze(1)

    with model.base_model.register_forward_hook(keep_masked_position):
        logits: Tensor = model(input_ids=ids).logits
    return logits.squeeze(1).float().log_softmax(dim=1)[rows, targets].tolist()
