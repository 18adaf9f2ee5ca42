"""What goes into an encoder and what comes out. Cheap to import: no torch, no transformers."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Method = Literal["standard", "published"]
Precision = Literal["float32", "bfloat16", "float16"]

SIMILARITIES = ("cosine", "cka", "wasserstein")

# Stored results are keyed by these. Raise one when its results change, and only then.
VERSION = 1
CAUSAL_VERSION = 1


@dataclass(frozen=True)
class Item:
    """A sentence whose idiom is `sentence[span_start:span_end]`, and the same sentence said literally."""

    sentence: str
    span_start: int
    span_end: int
    paraphrase: str | None


@dataclass(frozen=True)
class Encoding:
    """One item's results. Token counts leave out special tokens; `positions` count [CLS] as 0.

    `log_prob` is the mean natural-log probability of the pieces of the span's last word, or None if the
    span holds no word. `deltas` is `sim(sentence, paraphrase) - sim(masked, paraphrase)`, shaped
    (layers + 1, SIMILARITIES, positions), NaN where undefined, or None without a paraphrase.
    """

    sentence_tokens: int
    paraphrase_tokens: int | None
    span_tokens: int
    log_prob: float | None
    positions: tuple[int, ...]
    tokens: tuple[str, ...]
    deltas: NDArray[np.float32] | None


@dataclass(frozen=True)
class Reading:
    """Mean surprisal over the span, and the cosine at each layer: NaN without a paraphrase."""

    surprisal_bits: float
    cosines: tuple[float, ...]


class Unreadable(Exception):  # noqa: N818
    """The model cannot read some items. `causes` says why, by index."""

    def __init__(self, causes: dict[int, str]) -> None:
        super().__init__(causes)
        self.causes = causes
