"""Token contributions for the 527 IMPLI pairs with bert-base-uncased: speed, memory and the seed's effect."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
import torch
from scipy.stats import spearmanr

from benchmarks.measuring import command_cost, run_study, seconds, show
from idiometry.extract.datasets.pairs import read_impli
from idiometry.extract.languages import load_language
from idiometry.extract.lm.encoder import Encoder
from idiometry.extract.lm.items import SIMILARITIES, Item
from idiometry.extract.lm.loading import load_masker
from idiometry.extract.lm.matmul import PackedLinear, uses_onednn
from idiometry.extract.lm.weights import locate
from idiometry.flows.encodings import items_of
from tests.lm.plain import PlainEncoder

MODEL = "google-bert/bert-base-uncased"
PLAIN_SAMPLE_STEP = 20
EXTRACT = """
import sys, polars as pl
from idiometry.extract.lm.encoder import Encoder
from idiometry.extract.lm.weights import locate
from idiometry.flows.encodings import items_of
for _ in Encoder(locate(sys.argv[1])).encode(items_of(pl.read_parquet(sys.argv[2])), "standard"): pass
"""


def multiplication_rates() -> dict[str, float]:
    """Float32 operations a second, by torch's own product and by the faster one that the encoder uses."""
    size = 2048
    inputs, layer = torch.randn(size, size), torch.nn.Linear(size, size, bias=False).requires_grad_(False)
    routes = {"torch.matmul": lambda: inputs @ layer.weight}
    if uses_onednn(inputs):
        packed = PackedLinear(layer)
        routes["oneDNN"] = lambda: packed(inputs)
    return {name: 2 * size**3 / seconds(route, repeats=10) for name, route in routes.items()}


def tokens_read(items: list[Item]) -> int:
    masker = load_masker(locate(MODEL))
    sequences = [masker.sequences(item, "standard") for item in items]
    return sum(len(ids) for each in sequences for ids in (each.sentence, each.paraphrase, *each.masked))


def headline_scores(encoder: Encoder, items: list[Item]) -> list[float]:
    deltas = dict(encoder.deltas(items, "standard"))
    return [np.abs(deltas[index][-2, SIMILARITIES.index("wasserstein")]).sum() for index in range(len(items))]


def main() -> None:
    pairs = read_impli(load_language("en"))
    items, weights = items_of(pairs), locate(MODEL)
    plain = PlainEncoder(weights.path)
    parameters = sum(each.numel() for each in plain.model.base_model.encoder.parameters())
    tokens = tokens_read(items)
    show("tokens", tokens)

    encoder, scores = Encoder(weights), []
    ours = seconds(lambda: scores.append(headline_scores(encoder, items)))
    show("extraction, s", ours)
    for route, rate in multiplication_rates().items():
        floor = 2 * parameters * tokens / rate
        show(f"floor by {route} ({rate / 1e9:.0f} GFLOP/s), s", floor)
        show("  extraction / floor", ours / floor, at_most=1.3 if route == "torch.matmul" else None)
    sample = items[::PLAIN_SAMPLE_STEP]
    plain_time = seconds(lambda: [plain.deltas(item, "standard") for item in sample])
    show(
        f"plain implementation, scaled from {len(sample)} pairs, s", plain_time * tokens / tokens_read(sample)
    )
    other_seed = headline_scores(Encoder(weights, seed=1), items)
    show("Spearman between two seeds", spearmanr(scores[0], other_seed).statistic, at_least=0.98)

    with TemporaryDirectory() as folder:
        study = f'[pairs]\ndataset = "impli"\n[encoders]\nmodels = ["{MODEL}"]\n'
        first, again = (run_study(Path(folder), study) for _ in range(2))
        show("whole command, s", first.seconds)
        show("  peak memory with Prefect's server, GB", first.peak_gb, at_most=3)
        show("rerun with nothing changed, s", again.seconds)
        for copies in (1, 3):
            pl.concat([pairs] * copies).write_parquet(file := Path(folder) / "pairs.parquet")
            cost = command_cost(["-c", EXTRACT, MODEL, file])
            show(f"peak memory of extraction for {copies * len(items)} pairs, GB", cost.peak_gb, at_most=3)


if __name__ == "__main__":
    main()
