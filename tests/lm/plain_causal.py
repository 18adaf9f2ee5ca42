"""Trajectories and surprisal as defined: one sentence at a time, and a pass for each measure."""

import numpy as np
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer


class PlainCausal:
    def __init__(self, path):
        self.tokenizer = AutoTokenizer.from_pretrained(path)
        self.model = AutoModelForCausalLM.from_pretrained(path, dtype=torch.float32).eval()

    def ids(self, text):
        return torch.tensor(
            [[self.tokenizer.bos_token_id, *self.tokenizer.encode(text, add_special_tokens=False)]]
        )

    @torch.no_grad()
    def cosines(self, item):
        states = (
            self.model.base_model(self.ids(text), output_hidden_states=True).hidden_states
            for text in (item.sentence, item.paraphrase)
        )
        means = ([layer[0, 1:].double().mean(dim=0) for layer in layers] for layers in states)
        return [float(x @ y / x.norm() / y.norm()) for x, y in zip(*means, strict=True)]

    @torch.no_grad()
    def surprisal_bits(self, item):
        ids = self.ids(item.sentence)
        log_probs = self.model(ids).logits[0].log_softmax(dim=1)
        encoded = self.tokenizer(item.sentence, add_special_tokens=False)
        tokens = {encoded.char_to_token(at) for at in range(item.span_start, item.span_end)} - {None}
        return np.mean([-log_probs[token, ids[0, token + 1]].item() / np.log(2) for token in tokens])
