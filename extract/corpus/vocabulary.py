"""Lemmas for a corpus of which only a sample is parsed.

The sample shows how each form is read in this corpus, and the language's word list stands in for the forms
that it lacks. A parsed corpus needs neither.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import polars as pl

from idiometry.extract.corpus.conllu import ConlluBlock
from idiometry.extract.corpus.scanning import Passage
from idiometry.extract.corpus.sentences import CONTENT_TAGS, Sentence
from idiometry.extract.corpus.shards import Shard
from idiometry.extract.languages import Language, fold
from idiometry.extract.languages.lexicon import Category, load_lexicon

SAMPLE_BYTES = 2 << 20
"""Of raw text: some 350,000 words."""
VERB_TAGS = ("VERB", "AUX")

# A row is a parsed word, a word of the sample (`is_sample`), or a raw word (with neither lemma nor tag).
COUNTS = pl.Schema(
    {
        "form": pl.String(),
        "lemma": pl.String(),
        "upos": pl.String(),
        "is_sample": pl.Boolean(),
        "count": pl.Int64(),
    }
)
_TAGS: dict[Category, str] = {"noun": "NOUN", "verb": "VERB", "adj": "ADJ", "adv": "ADV"}


def sample_step(shards: Sequence[Shard]) -> int:
    """One sentence in this many is parsed: a power of two, so that it seldom changes with the corpus."""
    raw_bytes = sum(shard.text_bytes for shard in shards if not shard.is_parsed)
    return int(2 ** max(0, round(math.log2(max(1, raw_bytes) / SAMPLE_BYTES))))


def parsed_words(passage: Passage, parse_all: bool) -> pl.DataFrame | None:
    """`sentence`, `lemma` and `upos` of every word, unless the passage stays raw."""
    if isinstance(passage, ConlluBlock):
        return passage.tagged_words()
    return (
        _words_of(passage.sentences(passage.tokens["sentence"].unique().sort().to_list()))
        if parse_all
        else None
    )


def count_words(step: int, parse_all: bool, passage: Passage) -> pl.DataFrame:
    """The columns of COUNTS."""
    if (words := parsed_words(passage, parse_all)) is not None:
        rows = [words.select("form", "lemma", "upos", is_sample=False)]
    else:
        sampled = passage.tokens["sentence"].unique().sort().gather_every(step).to_list()
        sample = _words_of(passage.sentences(sampled)).drop("sentence").with_columns(is_sample=True)
        rows = [passage.tokens.select("form", is_sample=False), sample]
    every = pl.concat([pl.DataFrame(schema=COUNTS).drop("count"), *rows], how="diagonal_relaxed")
    return every.group_by(every.columns).agg(count=pl.len().cast(pl.Int64))


def added_up(counts: Iterable[pl.DataFrame]) -> pl.DataFrame:
    total = pl.DataFrame(schema=COUNTS)
    for each in counts:
        total = pl.concat([total, each]).group_by(pl.exclude("count")).sum()
    return total


class Vocabulary:
    """`frequencies` of content lemmas, those of `verbs`, and the content `lemmas` of raw forms."""

    def __init__(self, counts: pl.DataFrame, language: Language) -> None:
        self._language = language
        self._seen: dict[tuple[str, bool], Counter[tuple[str, str]]] = defaultdict(Counter)
        for form, lemma, upos, _, count in (
            counts.filter("is_sample").sort("form", "lemma", "upos").iter_rows()
        ):
            if len(parts := language.split(form)) == 1:
                self._seen[parts[0], form[:1].isupper()][lemma, upos] += count
        self.verbs: dict[str, float] = defaultdict(float)
        lemmas = []
        raw = counts.filter(pl.col("lemma").is_null())
        for form, count in raw.select("form", "count").iter_rows():
            for word in language.split(form.lstrip("'")):
                readings = self._readings(word, is_capitalised=form[:1].isupper())
                content: dict[str, float] = defaultdict(float)
                for (lemma, upos), share in readings.items():
                    if upos in VERB_TAGS:
                        self.verbs[lemma] += share * count
                    if upos in CONTENT_TAGS:
                        content[lemma] += share
                if sum(content.values()) >= 0.5:
                    lemmas.append((form, max(content, key=content.__getitem__), count))
        read = pl.DataFrame(lemmas, {name: COUNTS[name] for name in ("form", "lemma", "count")}, orient="row")
        self.lemmas = read.drop("count")
        parsed = counts.filter(~pl.col("is_sample"), pl.col("lemma").is_not_null())
        for lemma, count in (
            parsed.filter(pl.col("upos").is_in(VERB_TAGS)).select("lemma", "count").iter_rows()
        ):
            self.verbs[lemma] += count
        every = pl.concat([read, parsed.filter(pl.col("upos").is_in(CONTENT_TAGS))], how="diagonal")
        totals = every.group_by("lemma").agg(pl.col("count").sum())
        self.frequencies = totals.sort("count", "lemma", descending=[True, False])

    def _readings(self, word: str, *, is_capitalised: bool) -> dict[tuple[str, str], float]:
        """The share of each lemma and tag among the uses of a word."""
        # Capitals tell *Justice* the title from *justice*, which may be rarer.
        if seen := self._seen.get((word, is_capitalised)) or self._seen.get((word, False)):
            return {reading: count / seen.total() for reading, count in seen.items()}
        lexicon = load_lexicon(self._language)
        listed = [
            (lemma, tag)
            for category, tag in _TAGS.items()
            for lemma in sorted(lexicon.lemmas(word, category))
        ]
        if not listed and word.isalpha() and not is_capitalised:
            listed = [(word, "NOUN")]
        return dict.fromkeys(listed, 1 / max(1, len(listed)))


def _words_of(sentences: Iterable[tuple[int, str | None, Sentence]]) -> pl.DataFrame:
    rows = [
        (number, token.form, fold(token.lemma), token.upos)
        for number, (_, _, sentence) in enumerate(sentences)
        for token in sentence.tokens
    ]
    schema = {"sentence": pl.UInt32, "form": pl.String, "lemma": pl.String, "upos": pl.String}
    return pl.DataFrame(rows, schema, orient="row")
