"""A study of the paper's size against one ten times as large: 5,270 pairs, 3,800 idioms and all of text-en.

The sentences are MAGPIE's, with one made-up gloss. Idioms beyond the real ones get another's last noun.
Give a folder to keep both studies.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl

import idiometry
from benchmarks.measuring import SHARED, Cost, run_study, show
from idiometry.extract.datasets.labelled_uses import read_labelled_uses
from idiometry.extract.datasets.spans import locate_span
from idiometry.extract.languages import load_language
from idiometry.extract.languages.lexicon import load_lexicon

STUDY = f"""
[pairs]
path = "pairs.csv"
[idioms]
path = "idioms.csv"
[[norms]]
name = "b"
format = "bulkes-tanner"
path = "{SHARED}/bulkes-tanner"
[[corpora]]
name = "text"
path = "corpus/"
[encoders]
models = ["google-bert/bert-base-uncased"]
"""


def is_unambiguous(row: dict[str, str]) -> bool:
    try:
        return bool(locate_span(row["sentence"], row["span"]))
    except idiometry.InputError:
        return False


def study(folder: Path, tenths: int) -> Cost:
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    uses = read_labelled_uses([SHARED / "magpie/instances.csv.gz"]).sample(fraction=1, shuffle=True, seed=0)
    real = uses["idiom"].unique(maintain_order=True).to_list()
    span = pl.col("sentence").str.slice("start", pl.col("end") - pl.col("start"))
    pairs = uses.select("idiom", "sentence", span=span, gloss=pl.lit("did so"))
    pairs = pairs.filter(
        pl.col("sentence").str.len_chars() < 250, pl.col("idiom").is_in(real[: 115 * tenths])
    )
    pairs = pairs.filter(pl.Series(map(is_unambiguous, pairs.iter_rows(named=True)))).head(527 * tenths)
    pairs.write_csv(folder / "pairs.csv")
    random = np.random.default_rng(0)
    # Only a noun is exchanged: *on the it* would be in every other sentence, as no real idiom is.
    lexicon = load_lexicon(load_language("en"))
    nominal = [each for each in real if lexicon.categories(each.split()[-1]) in ({"noun"}, {"noun", "verb"})]
    nominal = [each for each in nominal if len(each.split()[-1]) > 3 and "some" not in each.split()[-1]]
    drawn = random.choice(nominal, (9000, 2))
    made_up = (f"{one.rpartition(' ')[0]} {other.split()[-1]}" for one, other in drawn)
    idioms = dict.fromkeys([*real[: 115 * tenths], *(each for each in made_up if each.count(" ") > 1)])
    pl.DataFrame({"idiom": list(idioms)[: 380 * tenths]}).write_csv(folder / "idioms.csv")
    for shard in (SHARED / "text-en").iterdir():
        texts = pl.read_ndjson(shard).with_columns(
            pl.col("text").str.head(pl.col("text").str.len_chars() * tenths // 10)
        )
        texts.write_ndjson(folder / "corpus" / shard.stem)
    return run_study(folder, STUDY)


def main(folder: Path) -> None:
    small, large = study(folder / "small", 1), study(folder / "large", 10)
    for name, cost in (("small", small), ("large", large)):
        for table in ("pairs", "idioms", "occurrences"):
            show(f"{name}: {table}", idiometry.sql(folder / name, f"select count(*) from {table}").item())
        show(f"{name}: seconds", cost.seconds)
        show(f"{name}: peak GB", cost.peak_gb)
    show("Time, large against small", large.seconds / small.seconds, at_most=10)
    show("Memory, large against small", large.peak_gb / small.peak_gb, at_most=10)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if sys.argv[1:] else scratch))
