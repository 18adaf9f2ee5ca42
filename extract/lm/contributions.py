"""Token contributions: how much masking each token of the span changes the similarity to the paraphrase."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from idiometry.extract.lm.batches import on_device, run_in_batches, runs_within
from idiometry.extract.lm.items import Method
from idiometry.extract.lm.masking import Ids, Sequences
from idiometry.extract.lm.similarities import Summary, similarities, summarise

# Paraphrases are kept until their sentences have been read. More of them make fuller batches.
PARAPHRASE_BYTES = 256 * 2**20


class Version(NamedTuple):
    """An item's sentence: whole (`column` 0), or with the span's token number `column` masked."""

    item: int
    column: int
    ids: Ids


class Contributions:
    def __init__(self, model: Any, projections: Tensor, batch_tokens: int) -> None:
        self._body = model.base_model
        self._projections = projections
        self._batch_tokens = batch_tokens
        token_bytes = (model.config.num_hidden_layers + 1) * sum(projections.shape) * projections.itemsize
        self._paraphrase_tokens = PARAPHRASE_BYTES // token_bytes
        if projections.is_cuda:
            self._paraphrase_tokens = max(self._paraphrase_tokens, batch_tokens)

    def deltas(
        self, items: Mapping[int, Sequences], method: Method
    ) -> Iterator[tuple[int, NDArray[np.float32]]]:
        """(layers + 1, SIMILARITIES, positions) for each item with a paraphrase, as it becomes ready."""
        paraphrases = {index: item.paraphrase for index, item in items.items() if item.paraphrase}
        # Neighbours in length share batches.
        order = sorted(paraphrases, key=lambda index: len(items[index].sentence), reverse=True)
        for window in runs_within(order, lambda index: len(paraphrases[index]), self._paraphrase_tokens):
            yield from self._window(
                {index: items[index] for index in window},
                self._references({index: paraphrases[index] for index in window}, method),
                method,
            )

    def _references(self, paraphrases: Mapping[int, Ids], method: Method) -> dict[int, Summary]:
        def summarised(batch: Sequence[int]) -> Summary:
            return self._summarise([paraphrases[index] for index in batch], method)

        references = {}
        for batch, summary in run_in_batches(
            paraphrases, lambda i: len(paraphrases[i]), self._batch_tokens, summarised
        ):
            references.update({index: summary[row : row + 1] for row, index in enumerate(batch)})
        return references

    def _window(
        self, items: Mapping[int, Sequences], references: Mapping[int, Summary], method: Method
    ) -> Iterator[tuple[int, NDArray[np.float32]]]:
        versions = [
            Version(index, column, ids)
            for index, item in items.items()
            for column, ids in enumerate((item.sentence, *item.masked))
        ]
        columns: dict[int, dict[int, NDArray[np.float32]]] = {index: {} for index in items}
        compare = partial(self._compare, references=references, method=method)
        for batch, scores in run_in_batches(
            versions, lambda each: len(each.ids), self._batch_tokens, compare
        ):
            for row, (index, column, _) in enumerate(batch):
                columns[index][column] = scores[:, :, row]
                if len(columns[index]) > len(items[index].masked):
                    whole, *masked = (score for _, score in sorted(columns.pop(index).items()))
                    yield index, np.stack([whole - score for score in masked], axis=2)

    @torch.inference_mode()
    def _compare(
        self, batch: Sequence[Version], references: Mapping[int, Summary], method: Method
    ) -> NDArray[np.float32]:
        summary = self._summarise([version.ids for version in batch], method)
        scores = []
        for index, group in groupby(range(len(batch)), key=lambda row: batch[row].item):
            rows = list(group)
            scores.append(similarities(summary[rows[0] : rows[-1] + 1], references[index], method))
        # The batch's only copy back to the host.
        return torch.cat(scores, dim=2).cpu().numpy()

    @torch.inference_mode()
    def _summarise(self, batch: list[Ids], method: Method) -> Summary:
        ids = on_device(batch, self._projections.device)
        states = torch.stack(self._body(input_ids=ids, output_hidden_states=True).hidden_states)
        return summarise(states.float(), self._projections, method)
