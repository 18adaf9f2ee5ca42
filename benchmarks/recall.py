"""How many of MAGPIE's figurative uses are found, and how well IMPLI's spans and idioms are inferred.

The matcher was tuned on the idioms of the development half only. `--misses` prints those that it loses there.
"""

import argparse
import hashlib
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from benchmarks.measuring import SHARED, show
from idiometry.errors import Faults
from idiometry.extract.corpus.citation import derive_pattern
from idiometry.extract.corpus.parsing import Parser, locate_parser
from idiometry.extract.corpus.scanning import Reading
from idiometry.extract.corpus.search import search
from idiometry.extract.corpus.shards import list_shards
from idiometry.extract.corpus.span_finder import Found, Query
from idiometry.extract.datasets.pairs import read_impli, read_pairs
from idiometry.extract.languages import load_language
from idiometry.flows.inventory import complete_pairs

TRIVIAL_VARIANTS = ("identical", "inflection", "case", "dashes")
ENGLISH = load_language("en")


def magpie() -> pl.DataFrame:
    uses = pl.read_csv(SHARED / "magpie/instances.csv.gz").with_row_index("id")
    is_development = {idiom: hashlib.sha256(idiom.encode()).digest()[0] % 2 == 0 for idiom in uses["idiom"]}
    return uses.with_columns(is_development=pl.col("idiom").replace_strict(is_development))


def with_findings(uses: pl.DataFrame, parser: Parser, folder: Path) -> pl.DataFrame:
    """Search the sentences as a raw corpus, and add each use's construction: NULL if it was missed."""
    uses.select("id", text="sentence").write_ndjson(folder / "magpie.jsonl")
    idioms = uses["idiom"].unique(maintain_order=True)
    patterns = [derive_pattern(idiom, ENGLISH) for idiom in idioms]
    ((_, findings),) = search(
        list_shards(["magpie.jsonl"], folder), patterns, Reading(ENGLISH, parser=parser)
    )
    hits = findings.hits.select(
        "construction",
        id=pl.col("sentence_id").cast(pl.UInt32),
        idiom=idioms.gather(findings.hits["pattern"]),
    )
    return uses.join(hits.unique(["id", "idiom"], keep="first"), on=["id", "idiom"], how="left")


def report_recall(uses: pl.DataFrame) -> None:
    found = pl.col("construction").is_not_null()
    for name, is_development in (("development", True), ("held-out", False)):
        half = uses.filter(is_development=is_development)
        varied = half.filter(~pl.col("variant").is_in(TRIVIAL_VARIANTS))
        show(f"{name} half: recall of {len(half):,} uses", half.select(found.mean()).item(), at_least=0.97)
        show(f"  of {len(varied):,} that vary", varied.select(found.mean()).item(), at_least=0.85)
    for variant, count, recall in half.group_by("variant").agg(pl.len(), found.mean()).sort("variant").rows():
        show(f"    {variant} ({count})", recall)


def core_words(span: str) -> list[str]:
    """Without articles and pronouns at the edges."""
    words = [part for word in span.split() for part in ENGLISH.split(word) if part.isalnum()]
    edge = ENGLISH.articles | ENGLISH.pronouns | ENGLISH.possessives | ENGLISH.reflexives
    kept = [index for index, word in enumerate(words) if word not in edge] or [0]
    return words[kept[0] : kept[-1] + 1]


def report_spans(parser: Parser, *, show_misses: bool) -> None:
    pairs = read_impli(ENGLISH)
    queries = [Query(*row) for row in pairs.select("sentence", "idiom", "paraphrase").rows()]
    answers, agreeing = complete_pairs(None, ENGLISH, lambda: parser, queries), 0
    for query, span, answer in zip(queries, pairs["span"], answers, strict=True):
        ours = query.sentence[answer.start : answer.end] if isinstance(answer, Found) else None
        agrees = ours is not None and core_words(ours) == core_words(span)
        agreeing += agrees
        if show_misses and not agrees:
            print(f"{query.idiom} | theirs: {span} | ours: {ours}")
    show("inferred spans that agree with the authors'", agreeing / len(pairs), at_least=0.95)
    show("  rows that get a message", sum(isinstance(answer, str) for answer in answers))
    finder = partial(complete_pairs, pairs.select("idiom", "file", "line"), ENGLISH, lambda: parser)
    own = read_pairs([SHARED / "impli/manual_e.tsv"], ENGLISH, finder, unmatched=Faults())
    both = own.join(pairs, on="sentence")
    show("rows of IMPLI's own file that get an idiom from the list", len(own))
    show("  share with the authors' idiom", (both["idiom"] == both["idiom_right"]).mean())


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--misses", action="store_true")
    options.add_argument("--parses", type=Path, help="a folder that keeps the parses between runs")
    arguments = options.parse_args()
    parser = locate_parser(None, ENGLISH, store=arguments.parses)
    with TemporaryDirectory() as folder:
        uses = with_findings(magpie().filter(label="figurative"), parser, Path(folder))
    if arguments.misses:
        for use in uses.filter("is_development", pl.col("construction").is_null()).sort("idiom").to_dicts():
            marked = [index for index, mark in enumerate(use["mask"].split()) if mark == "1"] or [0]
            context = " ".join(use["sentence"].split()[max(0, marked[0] - 3) : marked[-1] + 3])
            print(f"{derive_pattern(use['idiom'], ENGLISH)} | {use['variant'][:14]} | {context}")
    report_recall(uses)
    report_spans(parser, show_misses=arguments.misses)


if __name__ == "__main__":
    main()
