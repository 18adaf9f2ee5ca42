"""Paper D with its six encoders and both methods, beside the values that its authors stored.

It takes about an hour on two cores, and resumes. The figures of docs/replication.md come from its warehouse.
"""

import argparse
from pathlib import Path

import polars as pl
from scipy.stats import spearmanr

import idiometry
from benchmarks.measuring import SHARED, run_study, show

BEST = "google-bert/bert-large-uncased"
STUDY = f"""
[pairs]
dataset = "impli"
[[norms]]
name = "bulkes-tanner"
format = "bulkes-tanner"
path = "{SHARED.as_posix()}/bulkes-tanner"
[[corpora]]
name = "text-en"
path = "{SHARED.as_posix()}/text-en"
[encoders]
models = [
    "{BEST}", "google-bert/bert-base-uncased", "google-bert/bert-base-cased", "google-bert/bert-large-cased",
    "answerdotai/ModernBERT-base", "answerdotai/ModernBERT-large",
]
methods = ["standard", "published"]
"""
OURS = f"""
select source_line - 2 as row, method, score, log_prob, frequency
from pairs
join decomposability using (pair_id, idiom)
join predictability using (pair_id, idiom, model, method)
join flexibility using (idiom)
where model = '{BEST}' and layer = 23 and similarity = 'wasserstein' and aggregation = 'sum'
"""


def compare(folder: Path) -> None:
    scores = pl.read_csv(SHARED / "published/figure1_decomposability_527.csv")
    first_50 = pl.read_csv(SHARED / "published/sentences_first50.csv")
    for (method,), ours in idiometry.sql(folder, OURS).sort("method").group_by("method", maintain_order=True):
        for name, stored, column, theirs, target in (
            ("Figure 1 scores", scores, "score", "decomp_bert_large_uncased_l23_wasser_sum", 0.8),
            ("predictability", first_50, "log_prob", "log_prob_mean_bert_large_uncased", 0.95),
            ("enTenTen totals", first_50, "frequency", "ententen_total", None),
        ):
            both = ours.join(stored, on="row").select(column, theirs).drop_nulls()
            rho = spearmanr(both.to_numpy()).statistic
            show(
                f"{method}: Spearman with {len(both)} stored {name}",
                rho,
                at_least=target if method == "published" else None,
            )
    show("the report, MB", (folder / "out/report.html").stat().st_size / 1e6, at_most=15)


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("folder", type=Path, help="of the study, outside the checkout")
    folder = options.parse_args().folder
    run_study(folder, STUDY)
    compare(folder)
