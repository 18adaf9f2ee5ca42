"""Batched extraction against a one-sentence loop, on random weights of the BERT-large and OLMo-2 7B shapes.

It needs only torch and transformers, and no data: PYTHONPATH=src python benchmarks/gpu.py
`--tiny` checks on any machine that it runs.
"""

import argparse
import time
from collections.abc import Callable

import numpy as np
import torch
import transformers

from idiometry.extract.lm.batches import batch_budget
from idiometry.extract.lm.causal import Passes, Text
from idiometry.extract.lm.contributions import Contributions
from idiometry.extract.lm.loading import best_device
from idiometry.extract.lm.masking import Sequences
from idiometry.extract.lm.similarities import similarities, summarise, unit_projections

PAIRS, PLAIN_STEP, MASK = 527, 10, 1
BERT_LARGE = {
    "hidden_size": 1024,
    "num_hidden_layers": 24,
    "num_attention_heads": 16,
    "intermediate_size": 4096,
}
OLMO_7B = {
    "hidden_size": 4096,
    "num_hidden_layers": 32,
    "num_attention_heads": 32,
    "intermediate_size": 11008,
}
TINY = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}


def random_pairs() -> list[Sequences]:
    """With about the lengths of the IMPLI pairs."""
    random, pairs = np.random.default_rng(0), []
    for length in random.gamma(4, 8, PAIRS).astype(int) + 6:
        sentence, paraphrase = (
            tuple(random.integers(2, 999, size).tolist())
            for size in (length, length + random.integers(-2, 4))
        )
        masked = tuple((*sentence[:at], MASK, *sentence[at + 1 :]) for at in (2, 3, 4))
        pairs.append(Sequences(sentence, paraphrase, (2, 3, 4), masked, ()))
    return pairs


def compare(
    name: str, ours: Callable[[list[Sequences]], object], plain: Callable[[Sequences], object]
) -> None:
    pairs, times = random_pairs(), []
    ours(pairs[:8])
    plain(pairs[0])
    for work in (lambda: ours(pairs), lambda: [plain(pair) for pair in pairs[::PLAIN_STEP]]):
        started = time.perf_counter()
        work()  # Both end by copying their results to the host, which waits for the device.
        times.append(time.perf_counter() - started)
    loop = times[1] * len(pairs) / len(pairs[::PLAIN_STEP])
    print(f"{name}: {times[0]:.2f} s; the loop {loop:.1f} s; {loop / times[0]:.1f} times faster (target 10)")


@torch.inference_mode()
def encoder(shape: dict[str, int], device: str, precision: torch.dtype) -> None:
    model = transformers.BertForMaskedLM(transformers.BertConfig(**shape)).eval().to(device, precision)
    projections = unit_projections(shape["hidden_size"], 0).to(device)

    def layers(ids: tuple[int, ...]) -> list:
        states = model.bert(torch.tensor([ids], device=device), output_hidden_states=True).hidden_states
        return [summarise(layer[None].float().clone(), projections, "standard") for layer in states]

    def plain(pair: Sequences) -> object:
        meant = layers(pair.paraphrase)
        versions = (zip(layers(ids), meant, strict=True) for ids in (pair.sentence, *pair.masked))
        return [similarities(*both, "standard").tolist() for version in versions for both in version]

    contributions = Contributions(model, projections, batch_budget(model))
    compare("BERT-large", lambda pairs: list(contributions.deltas(dict(enumerate(pairs)), "standard")), plain)


@torch.inference_mode()
def decoder(shape: dict[str, int], device: str, precision: torch.dtype) -> None:
    config = transformers.Olmo2Config(vocab_size=1000 if shape is TINY else 100_352, eos_token_id=0, **shape)
    with torch.device(device):
        model = transformers.AutoModelForCausalLM.from_config(config, dtype=precision).eval()

    def plain(pair: Sequences) -> object:
        sentence, paraphrase = (
            torch.tensor([ids], device=device) for ids in (pair.sentence, pair.paraphrase)
        )
        states = (model.model(ids, output_hidden_states=True).hidden_states for ids in (sentence, paraphrase))
        cosines = [torch.cosine_similarity(x.mean(1), y.mean(1)).item() for x, y in zip(*states, strict=True)]
        return cosines, model(sentence).logits[0].log_softmax(1)[[1, 2, 3], sentence[0, 2:5]].mean().item()

    def ours(pairs: list[Sequences]) -> object:
        texts = [
            text for pair in pairs for text in (Text(pair.sentence, pair.positions), Text(pair.paraphrase))
        ]
        return Passes(model, batch_budget(model)).run(texts, with_states=True)

    compare("OLMo-2 7B", ours, plain)


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--tiny", action="store_true")
    options.add_argument("--precision", default="float32", choices=("float32", "bfloat16", "float16"))
    arguments = options.parse_args()
    for run, full in ((encoder, BERT_LARGE), (decoder, OLMO_7B)):
        run(TINY if arguments.tiny else full, best_device(), getattr(torch, arguments.precision))
