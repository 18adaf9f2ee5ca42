"""Pretraining in small: trains a model of OLMo-2's architecture, and analyses its checkpoints."""

import argparse
import json
from pathlib import Path

import numpy as np
import pyarrow as pa
import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers
from transformers import Olmo2Config, Olmo2ForCausalLM, PreTrainedTokenizerFast

import idiometry
from benchmarks.measuring import SHARED, run_study, show

TEXT = SHARED / "text-en/speeches-0.jsonl.zst"
VOCABULARY, CONTEXT, BATCH = 2048, 64, 32
SAVED_STEPS = (0, 10, 20, 40, 70, 100, 150, 200, 300, 450, 600, 800, 1000, 1250, 1500)
STUDY = f"""
[pairs]
dataset = "impli"
[encoders]
models = ["google-bert/bert-base-uncased"]
[[corpora]]
name = "training"
path = "{TEXT.as_posix()}"
vectors = false
[[indexes]]
name = "training"
corpus = "training"
[[checkpoints]]
name = "tiny-olmo2"
path = "checkpoints"
"""


def train(folder: Path) -> None:
    texts = [json.loads(line)["text"] for line in pa.input_stream(TEXT).read().splitlines()]
    pieces = Tokenizer(models.BPE())
    pieces.pre_tokenizer, pieces.decoder = (
        pre_tokenizers.ByteLevel(add_prefix_space=False),
        decoders.ByteLevel(),
    )
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    pieces.train_from_iterator(
        texts, trainers.BpeTrainer(vocab_size=VOCABULARY, special_tokens=["<s>"], initial_alphabet=alphabet)
    )
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=pieces, bos_token="<s>", eos_token="<s>")
    ids = np.concatenate([each.ids for each in pieces.encode_batch_fast(texts)])
    rows = torch.from_numpy(ids[: len(ids) // CONTEXT * CONTEXT]).view(-1, CONTEXT)
    torch.manual_seed(0)
    shape = {"hidden_size": 96, "intermediate_size": 256, "num_hidden_layers": 3, "num_attention_heads": 3}
    model = Olmo2ForCausalLM(Olmo2Config(vocab_size=VOCABULARY, pad_token_id=None, eos_token_id=0, **shape))
    optimiser = torch.optim.AdamW(model.parameters(), lr=2e-3)
    for step, batch in zip(range(SAVED_STEPS[-1] + 1), torch.randperm(len(rows)).split(BATCH), strict=False):
        if step in SAVED_STEPS:
            model.save_pretrained(folder / f"step{step}")
            tokenizer.save_pretrained(folder / f"step{step}")
        inputs = torch.nn.functional.pad(rows[batch], (1, 0))  # 0 begins a text.
        model(input_ids=inputs, labels=inputs).loss.backward()
        optimiser.step()
        optimiser.zero_grad()


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("folder", type=Path, help="of the study, outside the checkout")
    study = options.parse_args().folder
    if not (study / f"checkpoints/step{SAVED_STEPS[-1]}").exists():
        train(study / "checkpoints")
    run_study(study, STUDY)
    bits = idiometry.sql(
        study, "select step, avg(surprisal_bits) from trajectories group by step order by step"
    ).rows()
    for step, mean in bits:
        show(f"surprisal at step {step}, bits", mean)
    show("last over first", bits[-1][1] / bits[0][1], at_most=0.9)
    print(
        idiometry.sql(
            study,
            "select unit, term, estimate, p_value from regressions where term like '%:%' and "
            "response = 'cosine'",
        )
    )
