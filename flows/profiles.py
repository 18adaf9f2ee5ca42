"""Stages what variational profiles need besides the hits: slots, the language's states, and vectors."""

from functools import partial

import polars as pl

from idiometry.extract.corpus import spaces
from idiometry.extract.corpus.plans import Plan, make_plan
from idiometry.extract.corpus.scanning import Reading, scan
from idiometry.extract.corpus.shards import HUB_PREFIX, Shard
from idiometry.extract.corpus.slots import fixed_arguments, slots_of
from idiometry.extract.corpus.vocabulary import COUNTS, Vocabulary, added_up, count_words, sample_step
from idiometry.extract.parts import Parts, digest
from idiometry.flows.corpora import accepted_uses, plan_corpus, shard_scope
from idiometry.flows.inputs import Inputs
from idiometry.flows.staging import stage
from idiometry.flows.work import Work

_WORD_COUNTS = pl.Schema({"key": pl.String(), "counts": pl.List(pl.Struct(COUNTS))})
_SIMILARITIES = pl.Schema(
    {
        "key": pl.String(),
        "head_frequency": pl.Float64(),
        "words": pl.List(pl.Struct({name: spaces.SIMILARITY[name] for name in ("word", "ppmi", "plmi")})),
    }
)


def stage_shapes(inputs: Inputs) -> None:
    plans, language = _plans(inputs), inputs.language
    shapes = [(idiom, plan.verb is not None, fixed_arguments(plan)) for idiom, plan in plans.items()]
    slots = [
        (idiom, number, slot.label, slot.anchor is None, slot.is_argument)
        for idiom, plan in plans.items()
        for number, slot in enumerate(slots_of(plan, language), 1)
    ]
    for table, rows, columns in (
        ("idiom_shapes", shapes, ["idiom", "is_verbal", "fixed_arguments"]),
        ("idiom_slots", slots, ["idiom", "slot", "label", "is_free", "is_argument"]),
        ("language_states", language.inventory.states(), ["kind", "state_order", "features"]),
        ("language_auxiliaries", list(language.inventory.auxiliaries.items()), ["lemma", "meaning"]),
    ):
        if rows:
            stage(inputs.staged, table, pl.DataFrame(rows, columns, orient="row"))


def stage_vectors(inputs: Inputs, name: str) -> None:
    shards, reading = inputs.corpora[name]
    counted, count_keys = _word_count_parts(inputs, shards, reading)
    counted.missing(count_keys.values())  # Marks them as in use: the next new idiom will need them.
    uses = _uses(inputs, name)
    if uses.is_empty():
        return
    plans = _plans(inputs)
    keys = {
        idiom: digest(str(plans[idiom].pattern), ids)
        for idiom, ids in uses.group_by("idiom").agg(pl.col("occurrence_id").sort()).iter_rows()
    }
    scopes = sorted(shard_scope(shard, reading) for shard in shards)
    parts = Parts(inputs.parts, "similarities", scopes, inputs.study.seed, spaces.VERSION)
    if missing := set(parts.missing(keys.values())):
        wanted = {idiom: key for idiom, key in keys.items() if key in missing}
        vocabulary = Vocabulary(word_counts(inputs, shards, reading), inputs.language)
        their_uses = uses.filter(pl.col("idiom").is_in(list(wanted)))
        cosines = spaces.constituent_similarities(their_uses, shards, reading, vocabulary, inputs.study.seed)
        heads = [(idiom, key, _head_frequency(plans[idiom], vocabulary)) for idiom, key in wanted.items()]
        rows = pl.DataFrame(heads, ["idiom", "key", "head_frequency"], orient="row", infer_schema_length=None)
        by_idiom = cosines.group_by("idiom").agg(words=pl.struct("word", "ppmi", "plmi"))
        parts.write(rows.join(by_idiom, on="idiom", how="left").drop("idiom").cast(_SIMILARITIES))
    idioms = pl.LazyFrame({"corpus": name, "idiom": list(keys), "key": list(keys.values())})
    stored = idioms.join(parts.read(list(keys.values()), _SIMILARITIES), on="key").drop("key")
    stage(inputs.staged, "head_frequencies", stored.drop("words"))
    cosines_by_word = stored.drop("head_frequency").drop_nulls().explode("words").unnest("words")
    stage(inputs.staged, "constituent_similarities", cosines_by_word)


def plan_vectors(inputs: Inputs, name: str) -> Work:
    """New hits need one pass for their contexts, and new files another for their words."""
    shards, reading = inputs.corpora[name]
    parts, keys = _word_count_parts(inputs, shards, reading)
    missing = set(parts.missing(keys.values()))
    reads = [shard for shard in shards if keys[shard] in missing] + shards * bool(
        plan_corpus(inputs, name).to_do
    )
    streamed = sum(shard.size for shard in reads if shard.name.startswith(HUB_PREFIX))
    return Work("vectors", name, "files × passes", len(reads), 2 * len(shards), streamed)


def _word_count_parts(
    inputs: Inputs, shards: list[Shard], reading: Reading
) -> tuple[Parts, dict[Shard, str]]:
    step = sample_step(shards)
    keys = {shard: digest(shard_scope(shard, reading), shard.is_parsed or step) for shard in shards}
    return Parts(inputs.parts, "word_counts", spaces.VERSION), keys


def _plans(inputs: Inputs) -> dict[str, Plan]:
    return {
        idiom: make_plan(pattern, inputs.language) for idiom, pattern in inputs.inventory.patterns.items()
    }


def _uses(inputs: Inputs, corpus: str) -> pl.DataFrame:
    """One for each sentence and idiom."""
    first = pl.col("match_start").min().over("idiom", "file", "line", "sentence")
    return accepted_uses(inputs, corpus).filter(pl.col("match_start") == first)


def word_counts(inputs: Inputs, shards: list[Shard], reading: Reading) -> pl.DataFrame:
    step, (parts, keys) = sample_step(shards), _word_count_parts(inputs, shards, reading)
    missing = set(parts.missing(keys.values()))
    uncounted = [shard for shard in shards if keys[shard] in missing]
    for shard, blocks in scan(
        uncounted, reading, partial(count_words, step, reading.parse_all), "Counting words"
    ):
        parts.write(added_up(blocks).select(key=pl.lit(keys[shard]), counts=pl.struct(pl.all()).implode()))
    stored = (parts.read([key], _WORD_COUNTS).select("counts").collect() for key in keys.values())
    return added_up(rows.explode("counts").drop_nulls().unnest("counts") for rows in stored)


def _head_frequency(plan: Plan, vocabulary: Vocabulary) -> float | None:
    if plan.verb is None:
        return None
    return float(sum(vocabulary.verbs.get(lemma, 0) for lemma in plan.anchors[plan.verb].lemmas))
