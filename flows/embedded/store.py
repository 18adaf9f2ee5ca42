"""Results of a sentence encoder, computed in chunks and kept as parts."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING

import polars as pl

from idiometry.extract.parts import Parts
from idiometry.flows.inputs import Inputs
from idiometry.flows.staging import stage_provenance
from idiometry.flows.work import Work
from idiometry.progress import progress_bar

if TYPE_CHECKING:
    from idiometry.extract.lm.embedding import Embedder

# Some twenty seconds of work on a processor, which is the most that a crash can lose.
_CHUNK = 1024


class Store:
    """Loads the model only when something is missing. Rows to compute have a column `key`."""

    def __init__(self, inputs: Inputs, model: str) -> None:
        self._inputs, self._model, self._weights = inputs, model, inputs.embedders[model]

    @cached_property
    def embedder(self) -> "Embedder":
        from idiometry.extract.lm.embedding import Embedder

        return Embedder(self._weights)

    def parts(self, kind: str, *scope: object) -> Parts:
        return Parts(self._inputs.parts, kind, self._weights.identity, *scope)

    def completed(
        self, parts: Parts, rows: pl.DataFrame, compute: Callable[[pl.DataFrame], pl.DataFrame], unit: str
    ) -> pl.DataFrame:
        """`rows`, in their order, with the columns that `compute` gives for them."""
        if missing := parts.missing(rows["key"]):
            wanted = rows.filter(pl.col("key").is_in(missing) & pl.col("key").is_first_distinct())
            with progress_bar(self._model, len(wanted), unit) as bar:
                for chunk in wanted.iter_slices(_CHUNK):
                    parts.write(compute(chunk).with_columns(chunk["key"]))
                    bar.update(len(chunk))
        stored = parts.read(rows["key"], rows.select("key").schema)
        return rows.lazy().join(stored, on="key", maintain_order="left").collect()

    def work(self, stage: str, parts: Parts, keys: Iterable[str], unit: str) -> Work:
        distinct = set(keys)
        return Work(stage, self._model, unit, len(parts.missing(distinct)), len(distinct))

    def record(self, purpose: str) -> None:
        stage_provenance(self._inputs.staged, purpose, {self._model: {"revision": self._weights.identity}})
