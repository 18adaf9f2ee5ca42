"""Token contributions and predictability from a masked language model."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from idiometry.errors import Fault, InputError
from idiometry.extract.lm.batches import batch_budget
from idiometry.extract.lm.contributions import Contributions
from idiometry.extract.lm.items import Encoding, Item, Method, Precision
from idiometry.extract.lm.loading import best_device, load_masker, load_model
from idiometry.extract.lm.masking import Sequences
from idiometry.extract.lm.predictability import mean_log_probs
from idiometry.extract.lm.similarities import unit_projections
from idiometry.extract.lm.weights import Weights

# Items are tokenised this many at a time: enough to find sequences of equal length, yet bounded.
CHUNK_ITEMS = 1024


def check(weights: Weights, items: Sequence[Item], methods: Iterable[Method]) -> dict[int, str]:
    """The cause for each item, by index, that the model cannot read. Does not load the weights."""
    masker = load_masker(weights)
    causes: dict[int, str] = {}
    for method in methods:
        for index, item in enumerate(items):
            if cause := masker.fault(masker.sequences(item, method)):
                causes.setdefault(index, cause)
    return dict(sorted(causes.items()))


class Encoder:
    """A loaded model. `seed` fixes the Wasserstein projections; the later options affect only speed."""

    def __init__(
        self,
        weights: Weights,
        *,
        device: str | None = None,
        seed: int = 0,
        precision: Precision = "float32",
        batch_tokens: int | None = None,
        tuned: bool = True,
    ) -> None:
        self.device = device or best_device()
        self._masker = load_masker(weights)
        self._model = load_model(weights, self.device, precision, tuned=tuned)
        self._batch_tokens = batch_tokens or batch_budget(self._model)
        projections = unit_projections(self._model.config.hidden_size, seed).to(self.device)
        self._contributions = Contributions(self._model, projections, self._batch_tokens)

    def fault(self, item: Item, method: Method) -> str | None:
        """Why the model cannot read the item, if it cannot."""
        return self._masker.fault(self._masker.sequences(item, method))

    def encode(self, items: Sequence[Item], method: Method) -> Iterator[tuple[int, Encoding]]:
        """Each item's index and results, in the order in which they become ready."""
        for chunk in self._chunks(items, method):
            log_probs = mean_log_probs(self._model, chunk, self._batch_tokens)
            for index, sequences in chunk.items():
                if sequences.paraphrase is None:
                    yield index, self._encoding(sequences, log_probs.get(index), None)
            for index, deltas in self._contributions.deltas(chunk, method):
                yield index, self._encoding(chunk[index], log_probs.get(index), deltas)

    def deltas(self, items: Sequence[Item], method: Method) -> Iterator[tuple[int, NDArray[np.float32]]]:
        """`Encoding.deltas` alone, for the items that have a paraphrase."""
        for chunk in self._chunks(items, method):
            yield from self._contributions.deltas(chunk, method)

    def _chunks(self, items: Sequence[Item], method: Method) -> Iterator[dict[int, Sequences]]:
        for first in range(0, len(items), CHUNK_ITEMS):
            indices = range(first, min(first + CHUNK_ITEMS, len(items)))
            chunk = {index: self._masker.sequences(items[index], method) for index in indices}
            for index, sequences in chunk.items():
                if cause := self._masker.fault(sequences):
                    raise InputError(Fault(f"item {index}: {cause}"))
            yield chunk

    def _encoding(
        self, sequences: Sequences, log_prob: float | None, deltas: NDArray[np.float32] | None
    ) -> Encoding:
        count = self._masker.count
        return Encoding(
            sentence_tokens=count(sequences.sentence),
            paraphrase_tokens=None if sequences.paraphrase is None else count(sequences.paraphrase),
            span_tokens=len(sequences.positions),
            log_prob=log_prob,
            positions=sequences.positions,
            tokens=self._masker.spell(tuple(sequences.sentence[at] for at in sequences.positions)),
            deltas=deltas,
        )
