"""Surprisal, and the similarity of sentence and paraphrase at every layer, from a causal language model."""

import math
import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor

from idiometry.extract.lm.batches import batch_budget, on_device, run_in_batches
from idiometry.extract.lm.items import Item, Precision, Reading, Unreadable
from idiometry.extract.lm.loading import best_device, load_causal_model, load_causal_tokenizer
from idiometry.extract.lm.masking import Ids, overlapping
from idiometry.extract.lm.weights import Weights


@dataclass(frozen=True)
class Text:
    """Token ids, the first of them the beginning of text, and the positions whose surprisal is wanted."""

    ids: Ids
    wanted: tuple[int, ...] = ()


class CausalModel:
    def __init__(
        self,
        weights: Weights,
        *,
        device: str | None = None,
        precision: Precision = "float32",
        batch_tokens: int | None = None,
    ) -> None:
        self.device = device or best_device()
        self._tokenizer, self._beginning, self._limit = load_causal_tokenizer(weights)
        model = load_causal_model(weights, self.device, precision)
        self._passes = Passes(model, batch_tokens or batch_budget(model))

    def read(self, items: Sequence[Item]) -> list[Reading]:
        """One pass over each sentence and each paraphrase."""
        sentences = self._tokenise([item.sentence for item in items])
        paraphrases = self._tokenise([item.paraphrase or "" for item in items])
        self._check(sentences, paraphrases)
        pairs = [
            (
                Text(ids, overlapping(offsets, item.span_start, item.span_end)),
                Text(other) if item.paraphrase else None,
            )
            for item, (ids, offsets), (other, _) in zip(items, sentences, paraphrases, strict=True)
        ]
        directions, bits = self._passes.run(
            [text for pair in pairs for text in pair if text], with_states=True
        )
        cosines = torch.stack(
            [(directions[sentence] * directions[other or sentence]).sum(dim=1) for sentence, other in pairs]
        )
        return [
            Reading(float(np.mean(bits[sentence])), tuple(row) if other else (math.nan,) * len(row))
            for (sentence, other), row in zip(pairs, cosines.tolist(), strict=True)
        ]

    def word_surprisals(self, sentences: Sequence[str]) -> list[list[tuple[int, int, float]]]:
        """The start, the end and the surprisal in bits of each word. A word is what stands between spaces."""
        tokenised = self._tokenise(sentences)
        self._check(tokenised)
        texts = [Text(ids, tuple(range(1, len(ids)))) for ids, _ in tokenised]
        _, bits = self._passes.run(texts, with_states=False)
        results = []
        for sentence, text, (_, offsets) in zip(sentences, texts, tokenised, strict=True):
            words = [word.span() for word in re.finditer(r"\S+", sentence)]
            ends, totals = [end for _, end in words], [0.0] * len(words)
            # A space belongs to the word that follows it, as it does in the tokenizer.
            for (start, _), surprisal in zip(filter(None, offsets), bits[text], strict=True):
                totals[min(bisect_right(ends, start), len(words) - 1)] += surprisal
            results.append([(*word, total) for word, total in zip(words, totals, strict=True)])
        return results

    def _tokenise(self, texts: Sequence[str]) -> list[tuple[Ids, list[tuple[int, int] | None]]]:
        options = {"add_special_tokens": False, "split_special_tokens": True, "return_offsets_mapping": True}
        encoded = self._tokenizer(list(texts), verbose=False, **options)
        pairs = zip(encoded["input_ids"], encoded["offset_mapping"], strict=True)
        return [((self._beginning, *ids), [None, *offsets]) for ids, offsets in pairs]

    def _check(self, *columns: Sequence[tuple[Ids, object]]) -> None:
        causes = {
            index: f"the text has {len(ids)} tokens, over the model's limit of {self._limit}"
            for column in columns
            for index, (ids, _) in enumerate(column)
            if len(ids) > self._limit
        }
        if causes:
            raise Unreadable(causes)


class Passes:
    """Runs a loaded model on token ids."""

    def __init__(self, model: Any, batch_tokens: int) -> None:
        self._model, self._batch_tokens = model, batch_tokens

    def run(
        self, texts: Sequence[Text], *, with_states: bool
    ) -> tuple[dict[Text, Tensor], dict[Text, list[float]]]:
        """Each text's mean state at unit length, (layers + 1, hidden), and its wanted surprisals."""
        directions, order, surprisals = dict[Text, Tensor](), list[Text](), []
        run = partial(self._pass, with_states=with_states)
        for batch, (means, bits) in run_in_batches(
            dict.fromkeys(texts), lambda text: len(text.ids), self._batch_tokens, run
        ):
            directions.update(zip(batch, means, strict=False))
            order += batch
            surprisals.append(bits)
        values = iter(torch.cat(surprisals).tolist())  # The only copy back to the host
        return directions, {text: [next(values) for _ in text.wanted] for text in order}

    @torch.inference_mode()
    def _pass(self, texts: Sequence[Text], with_states: bool) -> tuple[Sequence[Tensor], Tensor]:
        ids = on_device([text.ids for text in texts], self._model.device)
        places = [(row, position) for row, text in enumerate(texts) for position in text.wanted]
        rows, positions = on_device(places, ids.device).view(-1, 2).T

        # The head costs as much as several layers, so it sees only the states that predict a wanted token.
        def narrow(_head: object, inputs: tuple[Tensor, ...]) -> Tensor:
            return inputs[0][rows, positions - 1].unsqueeze(0)

        options: dict[str, Any] = {"input_ids": ids, "output_hidden_states": with_states, "use_cache": False}
        if places:
            with self._model.get_output_embeddings().register_forward_pre_hook(narrow):
                output = self._model(**options)
            nats = torch.nn.functional.cross_entropy(
                output.logits[0].float(), ids[rows, positions], reduction="none"
            )
        else:
            output, nats = self._model.base_model(**options), torch.empty(0, device=ids.device)
        if not with_states:
            return (), nats / math.log(2)
        # The beginning of text has the same state in every sentence, and so large a one that it would
        # decide the mean.
        means = torch.stack(
            [layer[:, 1:].mean(dim=1, dtype=torch.float32) for layer in output.hidden_states], dim=1
        )
        return torch.nn.functional.normalize(means, dim=2).unbind(), nats / math.log(2)
