"""A study with every stage, on tiny random models. Its ratings and labels are made up, and mean nothing."""

from itertools import product

import numpy as np
import polars as pl
from polars.testing import assert_frame_equal

import idiometry
from tests.lm.tiny import save_tiny_causal, save_tiny_encoder

SHARDS = 6
CAP = 8
STUDY = f"""
title = "Lab"
[pairs]
path = "pairs.csv"
[[norms]]
name = "made-up"
path = "norms.csv"
[[corpora]]
name = "c"
path = "corpus/"
[encoders]
models = ["encoder"]
[[checkpoints]]
path = "run"
[surprisal]
models = ["run/step1"]
[[indexes]]
name = "i"
corpus = "c"
[predictions]
models = ["encoder"]
[figurative]
path = "labelled.csv"
model = "encoder"
max_hits_per_idiom = {CAP}
[analysis]
min_frequency = 10
min_profile_frequency = 10
"""
AWKWARD = """=SUM(1) <b>"x"</b> {{ 7*7 }} 100% \\o '; drop table pairs; --"""
_VERBS = ("mend", "toss", "paint", "fold", "drag", "sell", "guard", "wash", "count", "tickle", "weigh")
_NOUNS = ("anchor", "biscuit", "curtain", "donkey", "elbow", "furnace", "goose", "hammock", "iceberg", "jug")


def write_study(folder):
    idiometry.init(folder)
    (folder / "study.toml").write_text(STUDY)
    sentences = (folder / "corpus.conllu").read_text(encoding="utf-8").strip().split("\n\n")
    (folder / "corpus").mkdir()
    for shard in range(SHARDS):
        (folder / f"corpus/{shard}.conllu").write_text(
            "\n\n".join(sentences[shard::SHARDS]), encoding="utf-8"
        )
    save_tiny_encoder(folder / "encoder")
    for step in range(1, 7):
        save_tiny_causal(folder / f"run/step{step}", seed=step)

    pairs = pl.read_csv(folder / "pairs.csv").with_columns(condition=pl.lit("plain"))
    primed = pairs.head(3).with_columns(
        sentence=AWKWARD + " " + pl.col("sentence"), condition=pl.lit("primed")
    )
    awkward = {
        "idiom": AWKWARD,
        "sentence": f"I {AWKWARD}",
        "span": AWKWARD,
        "gloss": "go",
        "condition": "plain",
    }
    pl.concat([pairs, primed, pl.DataFrame([awkward])], how="diagonal").write_csv(folder / "pairs.csv")

    random, phrases = (
        np.random.default_rng(0),
        [f"{verb} the {noun}" for verb, noun in product(_VERBS, _NOUNS)],
    )
    rated = [*pairs["idiom"].unique(maintain_order=True)[:25], *phrases]
    answers = [
        (idiom, f"p{person}", random.choice([1, 2, 3, 4, 5, None])) for idiom in rated for person in range(6)
    ]
    pl.DataFrame(answers, ["idiom", "participant", "decomposability"], orient="row").write_csv(
        folder / "norms.csv"
    )
    contexts = {"literal": "In the shed they {}.", "figurative": "Politicians always {} somehow."}
    uses = [
        (each, text.format(each), each, label) for each in phrases[:60] for label, text in contexts.items()
    ]
    pl.DataFrame(uses, ["idiom", "sentence", "span", "label"], orient="row").write_csv(
        folder / "labelled.csv"
    )
    return folder


def tables(folder):
    listing = (
        "select table_name from duckdb_tables() where schema_name = 'main' and table_name != 'provenance'"
    )
    names = idiometry.sql(folder, listing).to_series()
    return {name: idiometry.sql(folder, f"from {name} order by all") for name in names}


def assert_same_tables(folder, reference):
    """To within what batches of other sizes do to float32."""
    ours, theirs = tables(folder), tables(reference)
    assert ours.keys() == theirs.keys()
    for name, rows in theirs.items():
        try:
            assert_frame_equal(ours[name], rows, rel_tol=1e-3, abs_tol=1e-4)
        except AssertionError as error:
            raise AssertionError(f"{name} differs: {error}") from None


def parts(folder):
    return {path: path.stat().st_mtime_ns for path in (folder / "out/parts").rglob("*.parquet")}
