import numpy as np
import pytest
import torch

from idiometry.errors import InputError
from idiometry.extract.lm.batches import within_memory
from idiometry.extract.lm.causal import CausalModel
from idiometry.extract.lm.checkpoints import choose
from idiometry.extract.lm.items import Unreadable
from idiometry.extract.lm.weights import locate
from tests.lm.examples import BEANS, BERT, ITEMS, item
from tests.lm.plain_causal import PlainCausal
from tests.lm.tiny import DISTILGPT2, PYTHIA, save_tiny_causal


@pytest.fixture(scope="module")
def distilgpt2():
    return CausalModel(locate(DISTILGPT2))


@pytest.mark.parametrize("kind", ["olmo2", "olmo3", "gpt_neox", PYTHIA])
def test_agrees_with_the_plain_implementation(tmp_path, kind):
    weights = locate(kind if kind == PYTHIA else str(save_tiny_causal(tmp_path, kind)))
    plain = PlainCausal(weights.path)
    for batch_tokens in (1, None):
        for each, reading in zip(
            ITEMS, CausalModel(weights, batch_tokens=batch_tokens).read(ITEMS), strict=True
        ):
            # Pythia's logits are in the thousands, where float32 has only three or four decimals.
            assert reading.surprisal_bits == pytest.approx(
                plain.surprisal_bits(each), abs=5e-3 if kind == PYTHIA else 1e-4
            )
            assert reading.cosines == pytest.approx(plain.cosines(each), abs=1e-4 if kind == PYTHIA else 1e-5)


def test_surprisal_is_the_same_alone_and_in_a_batch(distilgpt2):
    for others in ([], [each.sentence for each in ITEMS[1:]]):
        words = distilgpt2.word_surprisals(["He spilled the beans", *others])[0]
        assert [bits for _, _, bits in words[1:]] == pytest.approx([15.4157, 2.6996, 0.6101], abs=1e-3)
    assert distilgpt2.read([BEANS])[0].surprisal_bits == pytest.approx(
        np.mean([15.4157, 2.6996, 0.6101]), abs=1e-3
    )


def test_the_first_word_has_a_surprisal_and_a_word_has_all_its_tokens(distilgpt2):
    sentence = "Spill the beansprouts, naïve Zoë 😀."
    (words,) = distilgpt2.word_surprisals([sentence])
    assert [sentence[start:end] for start, end, _ in words] == sentence.split()
    assert words[0][2] > 5
    whole = distilgpt2.read([item(sentence, sentence)])[0]
    tokens = len(distilgpt2._tokenizer.encode(sentence))
    assert sum(bits for _, _, bits in words) == pytest.approx(whole.surprisal_bits * tokens, rel=1e-5)
    assert np.isnan(whole.cosines).all()


def test_a_sentence_over_the_limit_is_named(distilgpt2):
    with pytest.raises(Unreadable) as refusal:
        distilgpt2.read([BEANS, item("very " * 1100 + "good", "good")])
    assert list(refusal.value.causes) == [1] and "1024" in refusal.value.causes[1]


def test_a_masked_model_is_refused():
    with pytest.raises(InputError, match="not a causal"):
        CausalModel(locate(BERT))


def test_a_batch_is_halved_until_it_fits():
    def run(batch):
        if len(batch) > 2:
            raise torch.OutOfMemoryError
        return sum(batch)

    assert list(within_memory([1, 2, 3, 4, 5], run)) == [([1, 2], 3), ([3], 3), ([4, 5], 9)]


@pytest.mark.parametrize(
    ("names", "stage", "steps"),
    [
        (["step10", "main", "step2", "step1"], 1, [1, 2, 10]),
        (
            ["stage1-step900-tokens4B", "stage1-step150-tokens1B", "stage2-ingredient1-step1000-tokens5B"],
            1,
            [150, 900],
        ),
        (["stage1-step1000", "stage2-step2000", "stage2-step1000"], 2, [1000, 2000]),
        (["checkpoint-500", "checkpoint-1000", "runs"], 1, [500, 1000]),
    ],
)
def test_checkpoints_are_ordered_by_step_within_a_stage(names, stage, steps):
    assert list(choose(names, stage, 100).values()) == steps


def test_the_sample_has_both_ends_and_is_denser_early():
    steps = list(choose([f"step{step}" for step in range(929)], 1, 100).values())
    assert (len(set(steps)), steps[0], steps[-1]) == (100, 0, 928)
    assert sum(step < 929 / 4 for step in steps) > 40


def test_two_checkpoints_of_one_step_are_not_guessed_between():
    with pytest.raises(InputError, match="same step"):
        choose(["stage2-ingredient1-step5", "stage2-ingredient2-step5"], 2, 100)
