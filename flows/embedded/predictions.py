"""Stages the vectors of idioms, rated and unrated, from which norms are predicted."""

import polars as pl

from idiometry.extract.parts import Parts
from idiometry.flows.embedded.store import Store
from idiometry.flows.inputs import Inputs
from idiometry.flows.staging import stage
from idiometry.flows.work import Work

VERSION = 1
# Low layers know the words, and high ones what they mean together.
_DEPTHS = (0, 1 / 3, 2 / 3, 1)


def stage_idiom_vectors(inputs: Inputs, model: str) -> None:
    store = Store(inputs, model)

    def embed(rows: pl.DataFrame) -> pl.DataFrame:
        return pl.DataFrame({"vectors": store.embedder.means(rows["key"].to_list(), depths=_DEPTHS)[:, 0]})

    stored = store.completed(_parts(store), _texts(inputs), embed, "idiom")
    for depth in range(len(_DEPTHS)):
        vector = pl.col("vectors").arr.get(depth).arr.to_list()
        stage(
            inputs.staged,
            "idiom_vectors",
            stored.select("text", model=pl.lit(f"{model} {depth}"), vector=vector),
        )
    store.record("predictions")


def plan_idiom_vectors(inputs: Inputs, model: str) -> Work:
    store = Store(inputs, model)
    return store.work("predictions", _parts(store), _texts(inputs)["key"], "idioms")


def _texts(inputs: Inputs) -> pl.DataFrame:
    """The key is what the model reads: whether a list capitalises its entries must not matter."""
    rated = (idiom for norms in inputs.norms.values() for idiom in norms["norm_idiom"])
    texts = pl.DataFrame({"text": list(dict.fromkeys([*inputs.inventory.patterns, *rated]))})
    return texts.with_columns(key=pl.col("text").str.to_lowercase().str.replace_all("’", "'"))


def _parts(store: Store) -> Parts:
    return store.parts("idiom_vectors", VERSION)
