"""Accuracy of what is learned: `norms` or `figurative`."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
from scipy.stats import spearmanr
from sklearn.metrics import f1_score

import idiometry
from benchmarks.measuring import SHARED, run_study, show
from benchmarks.recall import magpie
from idiometry.extract.datasets.norms import read_norms
from idiometry.extract.languages import load_language

NORMS = f'[[norms]]\nname = "b"\nformat = "bulkes-tanner"\npath = "{SHARED}/bulkes-tanner"\n'
TARGETS = {"decomposability": 0.6, "literal_plausibility": 0.55, "familiarity": 0.55}
HELD_OUT_USES = 4000


def norms(folder: Path) -> None:
    cost = run_study(folder, f"{NORMS}[predictions]\n")
    for row in idiometry.sql(folder, "from prediction_accuracy").to_dicts():
        name = f"{row['measure']}, n = {row['n']}, {row['ci_low']:.2f} to {row['ci_high']:.2f}"
        show(name, row["spearman"], at_least=TARGETS.get(row["measure"]))
        show("  covered by the 90% interval", row["coverage"], at_most=0.95)
    show("Seconds for the whole run", cost.seconds)

    # As a user meets it: a fifth of the idioms lose their ratings, and are predicted.
    rated = read_norms([SHARED / "bulkes-tanner"], load_language("en"), format="bulkes-tanner")
    table = rated.pivot("measure", index="norm_idiom", values="value").rename({"norm_idiom": "idiom"})
    table = table.sample(fraction=1, shuffle=True, seed=0)
    unrated, known = table.head(len(table) // 5), table.tail(-(len(table) // 5))
    unrated.select("idiom").write_csv(folder / "idioms.csv")
    known.write_csv(folder / "norms.csv")
    run_study(
        folder, '[idioms]\npath = "idioms.csv"\n[[norms]]\nname = "b"\npath = "norms.csv"\n[predictions]\n'
    )
    for measure in TARGETS:
        both = idiometry.sql(folder, "from predicted_norms").filter(measure=measure).join(unrated, on="idiom")
        show(f"{measure} of {len(both)} unrated idioms", spearmanr(both["value"], both[measure]).statistic)
        show("  covered by the 90% interval", both[measure].is_between(both["low"], both["high"]).mean())


def figurative(folder: Path) -> None:
    """Learns from the development half of MAGPIE's idioms, and finds and judges uses of the other half."""
    uses = magpie()
    uses.filter("is_development").write_csv(folder / "labelled.csv")
    unseen = uses.filter(~pl.col("is_development")).sample(HELD_OUT_USES, seed=0)
    unseen.select("id", text="sentence").write_ndjson(folder / "corpus.jsonl")
    unseen.select("idiom").unique().write_csv(folder / "idioms.csv")
    corpus = '[[corpora]]\nname = "a"\npath = "corpus.jsonl"\nvectors = false\n'
    cost = run_study(folder, f'[idioms]\npath = "idioms.csv"\n{corpus}[figurative]\npath = "labelled.csv"\n')
    hits = idiometry.sql(folder, "select idiom, sentence_id::uinteger as id, p_figurative from occurrences")
    judged = unseen.join(hits.unique(["idiom", "id"], keep="none"), on=["idiom", "id"]).drop_nulls(
        "p_figurative"
    )
    truth, p = (judged["label"] == "figurative").to_numpy(), judged["p_figurative"].to_numpy()
    show(
        f"Macro-F1 on {len(judged)} uses of unseen idioms",
        f1_score(truth, p >= 0.5, average="macro"),
        at_least=0.8,
    )
    gaps = np.bincount(np.minimum(10 * p, 9).astype(int), weights=p - truth)
    show("  expected calibration error, over tenths", np.abs(gaps).sum() / len(p))
    show("  Brier score", np.mean((p - truth) ** 2))
    for name, value in idiometry.sql(folder, "from figurative_accuracy").row(0, named=True).items():
        show(f"The report's own cross-validation: {name}", value)
    show("Seconds for the whole run", cost.seconds)
    show("Peak memory, GB", cost.peak_gb)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        job = {"norms": norms, "figurative": figurative}[sys.argv[1]]
        job(Path(scratch))
