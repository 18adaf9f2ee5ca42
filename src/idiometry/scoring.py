"""Scores one sentence, without a study."""

import unicodedata
from functools import lru_cache
from typing import TYPE_CHECKING

import polars as pl
from pydantic import ValidationError

from idiometry.errors import Fault, InputError
from idiometry.extract.datasets.spans import locate_span
from idiometry.extract.datasets.spelling import straighten
from idiometry.extract.lm.items import Item, Method
from idiometry.extract.lm.weights import Weights, locate
from idiometry.flows.encodings import part_rows, raw_tables
from idiometry.flows.study import Aggregation, HeadlineSection, Similarity
from idiometry.warehouse.inline import evaluate_each

if TYPE_CHECKING:
    from idiometry.extract.lm.encoder import Encoder

DEFAULT_MODEL = "google-bert/bert-base-uncased"


def score(
    sentence: str,
    span: str,
    gloss: str,
    *,
    model: str = DEFAULT_MODEL,
    method: Method = "standard",
    layer: int | None = None,
    similarity: Similarity = "wasserstein",
    aggregation: Aggregation = "sum",
    occurrence: int | None = None,
) -> pl.DataFrame:
    """One row: the decomposability `score`, the predictability `log_prob`, and each token's contribution.

    `gloss` says the meaning of `span` in words that fit its place. `layer` defaults to the one before the
    last. `occurrence` counts from 1, and says which is meant if the span is there more than once.
    """
    try:
        chosen = HeadlineSection(method=method, layer=layer, similarity=similarity, aggregation=aggregation)
    except ValidationError as error:
        raise InputError(*(Fault(f"{each['loc'][0]}: {each['msg']}") for each in error.errors())) from None
    sentence, span, gloss = (
        straighten(unicodedata.normalize("NFC", text).strip()) for text in (sentence, span, gloss)
    )
    start, end = locate_span(sentence, span, occurrence)
    if not gloss:
        raise InputError(Fault("the gloss is empty"))
    item = Item(sentence, start, end, sentence[:start] + gloss + sentence[end:])
    pair = pl.DataFrame(
        {"pair_id": "", "sentence": sentence, "span": sentence[start:end], "paraphrase": item.paraphrase}
    )
    settings = pl.DataFrame([{f"headline_{key}": value for key, value in chosen.model_dump().items()}])
    raw = _encode(item, model, method) | {"pairs": pair, "settings": settings}

    models = ("int_headline_layers", "decomposability", "token_contributions", "predictability")
    headline, all_scores, all_tokens, predictability = evaluate_each(models, raw)
    scores = all_scores.join(headline, on=headline.columns)
    if scores.is_empty():
        raise InputError(Fault(f"{model} has no layer {layer}"))
    tokens = all_tokens.join(headline, on=["layer", "similarity"]).sort("position")
    return pl.concat(
        [
            pair.drop("pair_id"),
            scores.drop("pair_id", "idiom", "normalised_score"),
            predictability.select("log_prob"),
            tokens.select(tokens=pl.struct("position", "token", "delta").implode()),
        ],
        how="horizontal",
    )


@lru_cache(maxsize=1)
def _encoder(weights: Weights) -> "Encoder":
    """Kept, so that scoring in a loop loads the model once."""
    from idiometry.extract.lm.encoder import Encoder

    return Encoder(weights, tuned=False)


def _encode(item: Item, model: str, method: Method) -> dict[str, pl.DataFrame]:
    encoder = _encoder(locate(model))
    if cause := encoder.fault(item, method):
        raise InputError(Fault(cause))
    rows = part_rows([("", encoding) for _, encoding in encoder.encode([item], method)], encoder.device)
    return raw_tables(rows.with_columns(pair_id=pl.lit(""), model=pl.lit(model), method=pl.lit(method)))
