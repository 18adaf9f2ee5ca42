import json
import subprocess
import sys

import numpy as np
import pytest
from transformers import BertModel, GPT2Config, GPT2LMHeadModel

from idiometry.errors import InputError
from idiometry.extract.lm.encoder import Encoder, check
from idiometry.extract.lm.items import Item
from idiometry.extract.lm.weights import locate
from tests.lm.examples import BEANS, BERT, MODERNBERT, encode, item

SHEBANG = item("It was the whole shebang.", "the whole shebang")
TOO_LONG = item("very " * 600 + "He spilled the beans.", "spilled the beans", "told")


@pytest.mark.parametrize(("model", "log_prob"), [(BERT, -0.6454), (MODERNBERT, -2.3434)])
def test_probability_of_beans(load, model, log_prob):
    assert encode(load(model), [BEANS])[0].log_prob == pytest.approx(log_prob, abs=1e-4)


@pytest.mark.parametrize(("method", "log_prob"), [("standard", -5.28), ("published", -1.07)])
def test_probability_of_a_word_in_pieces(load, method, log_prob):
    assert encode(load(BERT), [SHEBANG], method)[0].log_prob == pytest.approx(log_prob, abs=0.005)


def test_the_cloze_ignores_what_follows_the_last_word(load):
    items = [item("He spilled the beans! Again.", span) for span in ("the beans", "the beans!", "beans! ")]
    assert [result.log_prob for result in encode(load(BERT), items)] == pytest.approx([-0.6454] * 3, abs=1e-4)


def test_counts_and_shapes(load):
    items = [item("He spilled the beans.", "spilled the beans", "told"), SHEBANG, item("Well ?!", "?!")]
    paired, alone, wordless = encode(load(BERT), items)
    assert (paired.sentence_tokens, paired.paraphrase_tokens, paired.span_tokens) == (5, 3, 3)
    assert paired.deltas.shape == (13, 3, 3)
    assert (alone.paraphrase_tokens, alone.deltas) == (None, None)
    assert (alone.positions, alone.tokens) == ((3, 4, 5, 6), ("the", "whole", "she", "##bang"))
    assert wordless.log_prob is None


def test_the_seed_changes_only_wasserstein(save_tiny):
    weights = locate(str(save_tiny()))
    first, again, other = (encode(Encoder(weights, seed=seed), [BEANS])[0].deltas for seed in (0, 0, 1))
    np.testing.assert_array_equal(first, again)
    np.testing.assert_array_equal(first[:, :2], other[:, :2])
    assert (first[:, 2] != other[:, 2]).all()


def test_a_sentence_over_the_limit_is_named_and_never_scored(load):
    causes = check(locate(BERT), [BEANS, TOO_LONG], ["standard"])
    assert causes == {1: "the sentence has 607 tokens, over the model's limit of 512"}
    with pytest.raises(InputError, match=r"item 1: .* limit of 512"):
        encode(load(BERT), [BEANS, TOO_LONG])


def test_check_counts_every_sequence_that_a_method_reads():
    fits_exactly = item("very " * 505 + "He spilled the beans.", "spilled the beans", "told")
    needs_full_stop = item("very " * 506 + "He spilled the beans", "spilled the beans")
    long_paraphrase = item("He spilled the beans.", "spilled the beans", "told " * 600)
    items = [fits_exactly, needs_full_stop, long_paraphrase]
    standard, published = (check(locate(BERT), items, [method]) for method in ("standard", "published"))
    assert (list(standard), list(published)) == ([1, 2], [0, 2])
    assert "masked sentence has 514" in published[0]
    assert "full stop has 513" in standard[1]
    assert "paraphrase" in standard[2]


def test_check_finds_text_without_tokens():
    items = [item("He \u200b left.", "\u200b"), Item("He left.", 3, 7, " ")]
    causes = check(locate(BERT), items, ["standard"])
    assert causes == {0: "the span has no tokens", 1: "the paraphrase has no tokens"}


def test_check_does_not_read_the_weights_and_loading_reports_damage(save_tiny):
    folder = save_tiny(max_position_embeddings=6)
    (folder / "model.safetensors").write_bytes(b"damaged")
    weights = locate(str(folder))
    assert "limit of 6" in check(weights, [BEANS], ["standard"])[0]
    with pytest.raises(InputError, match="cannot be read"):
        Encoder(weights)


@pytest.mark.parametrize("classes", [(GPT2LMHeadModel, GPT2Config), (BertModel,)])
def test_other_kinds_of_model_are_refused(save_tiny, classes):
    with pytest.raises(InputError, match=f"not a masked language model: it is a {classes[0].__name__}"):
        check(locate(str(save_tiny(*classes))), [BEANS], ["standard"])


def test_a_missing_head_is_not_filled_in_at_random(save_tiny):
    config = save_tiny(BertModel) / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"architectures": ["BertForMaskedLM"]}))
    with pytest.raises(InputError, match="its weights lack cls"):
        Encoder(locate(str(config.parent)))


def test_loading_is_silent_and_needs_no_warehouse():
    script = f"""
import sys
from idiometry.extract.lm import items, weights
found = weights.locate({BERT!r})
assert not {{"torch", "transformers"}} & set(sys.modules)
from idiometry.extract.lm.encoder import Encoder
Encoder(found)
assert not {{"prefect", "dbt", "duckdb", "polars", "idiometry.warehouse"}} & set(sys.modules)
"""
    locate(BERT)  # A download may show its progress.
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (run.returncode, run.stdout, run.stderr) == (0, "", "")
