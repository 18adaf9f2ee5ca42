"""Learns from labelled uses, and stages the probability that each hit in a corpus is figurative."""

from functools import partial

import polars as pl

from idiometry.extract.corpus import figurative
from idiometry.extract.parts import Parts, digest
from idiometry.flows.corpora import accepted_uses
from idiometry.flows.embedded.store import Store
from idiometry.flows.inputs import Inputs
from idiometry.flows.staging import stage
from idiometry.flows.work import Work

# Of each label: enough for every fold to learn from several idioms.
MIN_USES, MIN_IDIOMS = 50, 10


def stage_figurative(inputs: Inputs, model: str) -> None:
    store, examples = Store(inputs, model), _examples(inputs)
    if reason := _shortage(examples):
        needs = f"{MIN_USES} figurative and {MIN_USES} literal uses, each of at least {MIN_IDIOMS} idioms"
        stage(
            inputs.staged,
            "refusals",
            pl.DataFrame([{"analysis": "figurative_uses", "reason": reason, "needs": needs}]),
        )
        return
    labels, seed = examples["is_figurative"].to_numpy(), inputs.study.seed
    known = store.completed(_parts(store), examples, partial(_features, store), "use")["features"].to_numpy()
    held_out = figurative.held_out_probabilities(known, labels, examples["idiom"].to_list(), seed)
    validation = examples.select("idiom", "is_figurative", p_figurative=held_out).with_row_index("example")
    stage(inputs.staged, "figurative_validation", validation)
    classifier = figurative.Classifier(known, labels)

    def judge(rows: pl.DataFrame) -> pl.DataFrame:
        features = _features(store, rows)["features"].to_numpy()
        return pl.DataFrame({"p_figurative": classifier.probabilities(features)})

    judged = store.parts("figurative", examples["key", "is_figurative"].rows(), figurative.VERSION)
    for corpus in inputs.corpora:
        if len(hits := _hits(inputs, corpus)):
            scored = store.completed(judged, hits, judge, "use")
            stage(
                inputs.staged,
                "figurative_probabilities",
                scored.select("corpus", "occurrence_id", "p_figurative"),
            )
    store.record("figurative")


def plan_figurative(inputs: Inputs, model: str) -> Work:
    """The hits come on top, and are not known before the search."""
    store, examples = Store(inputs, model), _examples(inputs)
    return store.work(
        "figurative", _parts(store), [] if _shortage(examples) else examples["key"], "labelled uses"
    )


def _examples(inputs: Inputs) -> pl.DataFrame:
    """Drawn evenly over idioms, since what is learned must serve others."""
    assert inputs.labelled_uses is not None and inputs.study.figurative is not None
    uses = _keyed(inputs.labelled_uses).sort("key", "is_figurative")
    return uses.sort(pl.int_range(pl.len()).over("idiom"), maintain_order=True).head(
        inputs.study.figurative.max_examples
    )


def _shortage(examples: pl.DataFrame) -> str | None:
    for label, name in ((True, "figurative"), (False, "literal")):
        idioms = examples.filter(is_figurative=label)["idiom"]
        if len(idioms) < MIN_USES or idioms.n_unique() < MIN_IDIOMS:
            return f"the labelled uses hold only {len(idioms)} {name} one(s), of {idioms.n_unique()} idiom(s)"
    return None


def _hits(inputs: Inputs, corpus: str) -> pl.DataFrame:
    """Within the cap, constructions take turns, so that the rare ones are judged too.

    Ids are in random order.
    """
    assert inputs.study.figurative is not None
    turn = pl.col("occurrence_id").rank("ordinal").over("idiom", "construction")
    uses = accepted_uses(inputs, corpus).sort(turn, "occurrence_id")
    within_cap = uses.filter(
        pl.int_range(pl.len()).over("idiom") < inputs.study.figurative.max_hits_per_idiom
    )
    return _keyed(
        within_cap.select(
            "corpus", "occurrence_id", "idiom", "sentence", start="match_start", end="match_end"
        )
    )


def _keyed(uses: pl.DataFrame) -> pl.DataFrame:
    keys = [digest(*row) for row in uses.select("idiom", "sentence", "start", "end").rows()]
    return uses.with_columns(key=pl.Series(keys, dtype=pl.String))


def _features(store: Store, uses: pl.DataFrame) -> pl.DataFrame:
    windows = [figurative.window(*row) for row in uses.select("sentence", "start", "end").rows()]
    means = partial(store.embedder.means, depths=figurative.DEPTHS)
    idioms = uses["idiom"].unique().sort()
    alone = means(idioms.str.to_lowercase().to_list())[idioms.search_sorted(uses["idiom"]).to_numpy(), 0]
    in_context = means([text for text, _ in windows], [span for _, span in windows])
    return pl.DataFrame({"features": figurative.features(in_context, alone)})


def _parts(store: Store) -> Parts:
    return store.parts("use_features", figurative.VERSION)
