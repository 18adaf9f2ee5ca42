"""The methods as their definitions read: one sentence at a time, similarities in float64.

It shares no code with the product, which is tested and timed against it.
"""

import re

import numpy as np
import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer


def draw_projections(hidden_size, seed):
    rows = np.random.default_rng(seed).standard_normal((512, hidden_size))
    return np.array([row / np.linalg.norm(row) for row in rows])


def cosine(x, y):
    x, y = x.mean(axis=0), y.mean(axis=0)
    return x @ y / (np.linalg.norm(x) * np.linalg.norm(y))


def cka(x, y, method):
    """Linear CKA of two matrices whose rows are paired samples."""
    if method == "standard":
        x, y = x.T, y.T
    else:
        x, y = x[: len(y)], y[: len(x)]
    x, y = x - x.mean(axis=0), y - y.mean(axis=0)
    return np.linalg.norm(x.T @ y) ** 2 / (np.linalg.norm(x.T @ x) * np.linalg.norm(y.T @ y))


def wasserstein(x, y, projections, method):
    x, y = np.sort(x @ projections.T, axis=0), np.sort(y @ projections.T, axis=0)
    if method == "standard":
        # Both quantile functions are constant between these levels.
        levels = np.union1d(np.linspace(0, 1, len(x) + 1), np.linspace(0, 1, len(y) + 1))
        middles = (levels[:-1] + levels[1:]) / 2
        gaps = x[(middles * len(x)).astype(int)] - y[(middles * len(y)).astype(int)]
        squared = np.diff(levels) @ gaps**2
    else:
        squared = ((x[: len(y)] - y[: len(x)]) ** 2).mean(axis=0)
    return 1 / (1 + np.sqrt(squared).mean())


def similarities(x, y, projections, method):
    return [cosine(x, y), cka(x, y, method), wasserstein(x, y, projections, method)]


class PlainEncoder:
    def __init__(self, path, seed=0):
        self.tokenizer = AutoTokenizer.from_pretrained(path)
        self.model = AutoModelForMaskedLM.from_pretrained(path, dtype=torch.float32).eval()
        self.projections = draw_projections(self.model.config.hidden_size, seed)

    def tokens_within(self, text, start, end):
        """The ids of `text`, and the positions of those that hold one of the given characters."""
        encoded = self.tokenizer(text)
        positions = {encoded.char_to_token(at) for at in range(start, end)} - {None}
        return encoded["input_ids"], sorted(positions)

    @torch.no_grad()
    def states(self, ids):
        output = self.model.base_model(torch.tensor([ids]), output_hidden_states=True)
        return [layer[0].double().numpy() for layer in output.hidden_states]

    def deltas(self, item, method):
        ids, positions = self.tokens_within(item.sentence, item.span_start, item.span_end)
        paraphrase = self.states(self.tokenizer(item.paraphrase)["input_ids"])

        def compare(ids):
            layers = zip(self.states(ids), paraphrase, strict=True)
            return np.array([similarities(x, y, self.projections, method) for x, y in layers])

        whole = compare(ids)
        deltas = []
        for position in positions:
            masked = list(ids)
            masked[position] = self.tokenizer.mask_token_id
            if method == "published":
                text = self.tokenizer.convert_tokens_to_string(self.tokenizer.convert_ids_to_tokens(masked))
                masked = self.tokenizer(text)["input_ids"]
            deltas.append(whole - compare(masked))
        return np.stack(deltas, axis=-1)

    @torch.no_grad()
    def log_prob(self, item, method):
        """For spans that end in a letter."""
        through_span = item.sentence[: item.span_end]
        start = max(item.span_start, re.search(r"\S+$", through_span).start())
        text = through_span + "." if method == "standard" else item.sentence
        ids, pieces = self.tokens_within(text, start, item.span_end)
        log_probs = []
        for piece in pieces:
            masked = torch.tensor([ids])
            masked[0, piece : (pieces[-1] if method == "standard" else piece) + 1] = (
                self.tokenizer.mask_token_id
            )
            log_probs.append(self.model(masked).logits[0, piece].double().log_softmax(0)[ids[piece]].item())
        return np.mean(log_probs)
