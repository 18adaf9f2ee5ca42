"""The encoder against the plain implementation, and against Paper D's stored results."""

import csv
from itertools import groupby

import numpy as np
import pytest
import transformers

from idiometry.extract.lm import contributions, encoder
from idiometry.extract.lm.encoder import Encoder
from idiometry.extract.lm.items import SIMILARITIES, Item
from idiometry.extract.lm.weights import locate
from tests.lm.examples import BERT, ITEMS, MODERNBERT, encode
from tests.lm.plain import PlainEncoder

# Doubled special tokens make ModernBERT amplify float32's rounding, in either implementation.
TOLERANCES = {"standard": 1e-5, "published": 1e-4}
METHODS = tuple(TOLERANCES)


def expect(plain):
    return {
        method: [(plain.deltas(item, method), plain.log_prob(item, method)) for item in ITEMS]
        for method in METHODS
    }


def assert_agrees(encoder, expected):
    for method in METHODS:
        for result, (deltas, log_prob) in zip(encode(encoder, ITEMS, method), expected[method], strict=True):
            np.testing.assert_allclose(
                result.deltas, deltas, rtol=0, atol=TOLERANCES[method], equal_nan=False
            )
            assert result.log_prob == pytest.approx(log_prob, rel=1e-5, abs=1e-5)


@pytest.fixture(scope="module", params=[BERT, MODERNBERT])
def reference(request):
    weights = locate(request.param)
    return weights, expect(PlainEncoder(weights.path))


@pytest.mark.parametrize("batch_tokens", [1, 24, None])
def test_agrees_with_the_plain_implementation_at_any_batch_size(reference, batch_tokens):
    weights, expected = reference
    assert_agrees(Encoder(weights, batch_tokens=batch_tokens), expected)


@pytest.mark.parametrize("family", ["Bert", "Roberta", "DistilBert", "Albert", "DebertaV2", "ConvBert"])
def test_a_folder_model_of_another_family_agrees(save_tiny, family):
    classes = (getattr(transformers, family + suffix) for suffix in ("ForMaskedLM", "Config"))
    folder = save_tiny(*classes, embedding_size=16)
    assert_agrees(Encoder(locate(str(folder)), seed=7), expect(PlainEncoder(folder, seed=7)))


def test_chunks_and_windows_do_not_change_results(save_tiny, monkeypatch):
    monkeypatch.setattr(encoder, "CHUNK_ITEMS", 3)
    monkeypatch.setattr(contributions, "PARAPHRASE_BYTES", 1)
    folder = save_tiny()
    assert_agrees(Encoder(locate(str(folder))), expect(PlainEncoder(folder)))


def test_published_gives_the_stored_token_deltas(shared, load):
    with (shared / "published" / "token_deltas_bert_base_uncased_l0_cos.csv").open(encoding="utf-8") as file:
        stored = [list(rows) for _, rows in groupby(csv.DictReader(file), key=lambda row: row["row"])]
    assert sum(map(len, stored)) == 27
    items = []
    for row, *_ in stored:
        start = row["premise"].index(row["extracted_idiom"])
        items.append(Item(row["premise"], start, start + len(row["extracted_idiom"]), row["hypothesis"]))

    for result, rows in zip(encode(load(BERT), items, "published"), stored, strict=True):
        assert result.positions == tuple(int(row["position"]) for row in rows)
        assert result.tokens == tuple(row["token"] for row in rows)
        deltas = [float(row["signed_delta"]) for row in rows]
        assert result.deltas[0, SIMILARITIES.index("cosine")] == pytest.approx(deltas, abs=1e-5)
