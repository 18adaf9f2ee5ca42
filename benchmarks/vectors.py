"""The PPMI and PLMI spaces: their cost on text-en, and their agreement with a full parse on its speeches."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
from scipy.stats import spearmanr

from benchmarks.measuring import SHARED, command_cost, show
from idiometry.flows.corpora import stage_corpus
from idiometry.flows.inputs import Inputs
from idiometry.flows.profiles import stage_vectors
from idiometry.flows.staging import staged_rows


def write_study(folder: Path, corpus: str, parse: str = "candidates") -> None:
    path = (SHARED / "text-en" / corpus).as_posix()
    study = f'[pairs]\ndataset = "impli"\n[[corpora]]\nname = "c"\npath = "{path}"\nparse = "{parse}"\n'
    (folder / "study.toml").write_text(study, encoding="utf-8")


def cost(folder: Path) -> None:
    write_study(folder, "*.zst")
    call = f"from benchmarks.vectors import *; {{}}(Inputs(Path({str(folder)!r})), 'c')"
    finding, vectors = (
        command_cost(["-c", call.format(stage)]) for stage in ("stage_corpus", "stage_vectors")
    )
    show("finding the idioms in 46.6M words, s", finding.seconds)
    show("both spaces, s", vectors.seconds)
    show("  ratio", vectors.seconds / finding.seconds, at_most=1)
    show("  peak memory, GB", vectors.peak_gb, at_most=6)


def agreement(folder: Path) -> None:
    results = []
    for parse in ("candidates", "all"):
        write_study(folder, "speeches-*.zst", parse)
        inputs = Inputs(folder)
        inputs.staged = folder / parse
        stage_corpus(inputs, "c")
        stage_vectors(inputs, "c")
        cosines = (
            staged_rows(inputs.staged, "constituent_similarities")
            .group_by("idiom")
            .agg(pl.mean("ppmi", "plmi"))
        )
        uses = staged_rows(inputs.staged, "occurrences").group_by("idiom").len()
        results.append(
            cosines.join(uses, on="idiom").join(staged_rows(inputs.staged, "head_frequencies"), on="idiom")
        )
    both = results[0].join(results[1], on="idiom")
    for least in (1, 30):
        for name in ("ppmi", "plmi", "head_frequency"):
            pairs = both.filter(pl.col("len") >= least).select(name, f"{name}_right").drop_nulls()
            rho = spearmanr(pairs.to_numpy()).statistic
            show(
                f"{name}: Spearman with a full parse, {len(pairs)} idioms of {least}+ uses", rho, at_least=0.9
            )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (cost, agreement)}
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("part", choices=parts)
    options.add_argument("--folder", type=Path, help="keeps the parses between runs")
    arguments = options.parse_args()
    with TemporaryDirectory() as temporary:
        parts[arguments.part](arguments.folder or Path(temporary))
