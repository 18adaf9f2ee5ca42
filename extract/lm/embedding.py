"""Vectors of texts and of parts of texts, from any encoder."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray

from idiometry.extract.lm.batches import batch_budget, on_device, run_in_batches
from idiometry.extract.lm.loading import best_device, load_body
from idiometry.extract.lm.masking import overlapping
from idiometry.extract.lm.weights import Weights

Span = tuple[int, int]


class Embedder:
    def __init__(self, weights: Weights, *, device: str | None = None) -> None:
        self._tokenizer, self._model = load_body(weights, device or best_device())
        self._limit = min(self._tokenizer.model_max_length, self._model.config.max_position_embeddings - 2)
        self.layers: int = self._model.config.num_hidden_layers

    def means(
        self, texts: Sequence[str], spans: Sequence[Span] | None = None, *, depths: Sequence[float] = (1,)
    ) -> NDArray[np.float32]:
        """(texts, 2, depths, hidden): the mean state of each span's tokens, and that of all other tokens.

        Without spans, the first is the mean of the whole text, as sentence-transformers takes it. A depth of
        0 is the embeddings, and 1 the last layer.
        """
        options = {"split_special_tokens": True, "return_offsets_mapping": True, "truncation": True}
        encoded = self._tokenizer(list(texts), max_length=self._limit, **options)
        ids, offsets = encoded["input_ids"], encoded["offset_mapping"]
        inside = [
            overlapping(offsets[i], *spans[i]) if spans else range(len(ids[i])) for i in range(len(ids))
        ]
        layers, device = [round(depth * self.layers) for depth in depths], self._model.device

        @torch.inference_mode()
        def pooled(batch: Sequence[int]) -> NDArray[np.float32]:
            tokens = on_device([ids[i] for i in batch], device)
            states = self._model(input_ids=tokens, output_hidden_states=True).hidden_states
            marks = on_device([[at in inside[i] for at in range(len(ids[i]))] for i in batch], device).float()
            shares = torch.nn.functional.normalize(torch.stack([marks, 1 - marks], dim=1), p=1, dim=2)
            return torch.stack([shares @ states[layer] for layer in layers], dim=2).cpu().numpy()

        means = np.empty((len(ids), 2, len(layers), self._model.config.hidden_size), np.float32)
        budget = batch_budget(self._model)
        for batch, rows in run_in_batches(range(len(ids)), lambda i: len(ids[i]), budget, pooled):
            means[list(batch)] = rows
        return means
