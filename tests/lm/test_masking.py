import pytest

from idiometry.extract.lm.loading import load_masker
from idiometry.extract.lm.weights import locate
from tests.lm.examples import BERT, MODERNBERT, item


@pytest.fixture(scope="module", params=[BERT, MODERNBERT])
def masker(request):
    return load_masker(locate(request.param))


def words(masker, ids):
    return [token.removeprefix("Ġ") for token in masker.spell(ids)]


@pytest.mark.parametrize("span", ["spilled the beans", " spilled the beans "])
def test_the_span_holds_its_own_words_whatever_the_offsets_do_with_spaces(masker, span):
    sequences = masker.sequences(item("He spilled the beans today.", span), "standard")
    tokens = words(masker, sequences.sentence)
    assert [tokens[position] for position in sequences.positions] == ["spilled", "the", "beans"]


def test_the_same_words_outside_the_span_are_not_masked(masker):
    beans = item("Beans aside, he spilled the beans, not the beans tin.", "spilled the beans", "told")
    sequences = masker.sequences(beans, "standard")
    tokens = words(masker, sequences.sentence)
    first = tokens.index("spilled")
    assert [words(masker, ids) for ids in sequences.masked] == [
        [*tokens[:position], "[MASK]", *tokens[position + 1 :]] for position in range(first, first + 3)
    ]


@pytest.mark.parametrize(("method", "separators"), [("standard", 1), ("published", 2)])
def test_typed_special_tokens_stay_text(masker, method, separators):
    typed = item("He [MASK] spilled the beans [SEP] today.", "spilled the beans", "told")
    sequences = masker.sequences(typed, method)

    def specials(ids):
        return masker.spell(ids).count("[MASK]"), masker.spell(ids).count("[SEP]")

    assert specials(sequences.sentence) == specials(sequences.paraphrase) == (0, 1)
    assert [specials(ids) for ids in sequences.masked] == [(1, separators)] * 3
    assert [specials(cloze.ids) for cloze in sequences.clozes] == [(1, 1)]
