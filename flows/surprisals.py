"""Stages word-by-word surprisal, and the corpus counts of those words."""

from collections import Counter

import polars as pl

from idiometry.errors import InputError
from idiometry.extract.corpus.segmentation import WORD
from idiometry.extract.languages import fold
from idiometry.extract.lm.items import CAUSAL_VERSION, Unreadable
from idiometry.extract.parts import Parts, digest
from idiometry.flows.encodings import items_of, unreadable_rows
from idiometry.flows.inputs import Inputs
from idiometry.flows.profiles import word_counts
from idiometry.flows.staging import stage, stage_provenance
from idiometry.flows.work import Work

_WORD = pl.Struct({"word_start": pl.Int32, "word_end": pl.Int32, "surprisal_bits": pl.Float64})
PART = pl.Schema({"key": pl.String(), "words": pl.List(_WORD)})


def stage_surprisals(inputs: Inputs, model: str) -> None:
    assert inputs.pairs is not None and inputs.study.surprisal is not None
    weights, parts = inputs.causal_weights[model], _parts(inputs, model)
    items = {digest(item.sentence): item for item in items_of(inputs.pairs)}
    if missing := parts.missing(items):
        from idiometry.extract.lm.causal import CausalModel

        reader = CausalModel(weights, device=inputs.study.surprisal.device)
        try:
            words = reader.word_surprisals([items[key].sentence for key in missing])
        except Unreadable as error:
            raise InputError(
                *unreadable_rows(error.causes, [items[key] for key in missing], inputs.pairs)
            ) from None
        rows = [[dict(zip(_WORD.to_schema(), word, strict=True)) for word in each] for each in words]
        parts.write(pl.DataFrame({"key": missing, "words": rows}, schema=PART))
    keys = inputs.pairs.select(
        "pair_id", "sentence", key=pl.Series(map(digest, inputs.pairs["sentence"]), dtype=pl.String)
    )
    stored = keys.join(parts.read(list(items), PART).collect(), on="key").explode("words").unnest("words")
    word = pl.col("sentence").str.slice("word_start", pl.col("word_end") - pl.col("word_start"))
    found = stored.with_columns(word=word, model=pl.lit(model)).with_columns(form=_form(pl.col("word")))
    stage(inputs.staged, "word_surprisals", found.drop("key", "sentence", "word_end"))
    stage_provenance(inputs.staged, "model", {model: {"revision": weights.identity}})


def stage_word_frequencies(inputs: Inputs, corpus: str) -> None:
    assert inputs.pairs is not None
    shards, reading = inputs.corpora[corpus]
    counts: Counter[str] = Counter()
    for form, count in (
        word_counts(inputs, shards, reading).filter(~pl.col("is_sample")).select("form", "count").rows()
    ):
        if any(map(str.isalnum, form)):
            counts[fold(form).lstrip("'")] += count
    forms = inputs.pairs.select(
        _form(pl.col("sentence").str.split(" ").explode()).drop_nulls().unique()
    ).to_series()
    # A parser takes *don't* apart, so such a form's absence from parsed text says nothing.
    is_split = reading.parse_all or any(shard.is_parsed for shard in shards)
    known = [form for form in forms if counts[form] or not is_split or len(inputs.language.split(form)) == 1]
    rows = pl.DataFrame(
        {"form": known, "count": [counts[form] for form in known]}, {"form": pl.String, "count": pl.Int64}
    )
    stage(
        inputs.staged,
        "word_frequencies",
        rows.with_columns(corpus=pl.lit(corpus), tokens=counts.total(), types=len(counts)),
    )


def plan_surprisals(inputs: Inputs, model: str) -> Work:
    assert inputs.pairs is not None
    keys = set(map(digest, inputs.pairs["sentence"]))
    return Work("surprisal", model, "sentences", len(_parts(inputs, model).missing(keys)), len(keys))


def _form(word: pl.Expr) -> pl.Expr:
    return word.str.extract(WORD, 0).str.to_lowercase().str.strip_chars_start("'")


def _parts(inputs: Inputs, model: str) -> Parts:
    return Parts(inputs.parts, "word_surprisals", inputs.causal_weights[model].identity, CAUSAL_VERSION)
