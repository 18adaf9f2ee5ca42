"""The cosines against their definition, computed with loops and a dense SVD."""

from itertools import permutations

import numpy as np
import polars as pl
import pytest

from idiometry.extract.corpus import spaces
from idiometry.extract.corpus.citation import derive_pattern
from idiometry.extract.corpus.parsing import locate_parser
from idiometry.extract.corpus.scanning import Reading, scan
from idiometry.extract.corpus.search import search
from idiometry.extract.corpus.shards import list_shards
from idiometry.extract.corpus.vocabulary import Vocabulary, added_up, count_words
from idiometry.extract.languages import load_language
from tests.corpus.trees import BEANS, conllu

ENGLISH = load_language("en")


def vocabulary_of(shards, reading, step=1):
    blocks = (
        block
        for _, some in scan(shards, reading, lambda each: count_words(step, False, each), "")
        for block in some
    )
    return Vocabulary(added_up(blocks), ENGLISH)


def plain_cosine(bags, uses, word, contexts, dimensions, is_local):
    def row(sentences, excluded):
        return np.array([sum(c in bag and c not in excluded for bag in sentences) for c in contexts], float)

    def weigh(counts):
        with np.errstate(divide="ignore"):
            return np.maximum(np.log2(counts / counts.sum() / shares), 0) * (counts if is_local else 1)

    table = np.array([row([bag for bag in bags + uses if each in bag], {each}) for each in contexts])
    shares = table.sum(axis=0) / table.sum()
    axes = np.linalg.svd([weigh(counts) for counts in table]).Vh[:dimensions].T
    idiom = weigh(row(uses, {"spill", "bean"})) @ axes
    constituent = weigh(row([bag for bag in bags if word in bag], {word})) @ axes
    return idiom @ constituent / np.linalg.norm(idiom) / np.linalg.norm(constituent)


@pytest.mark.parametrize("dimensions", [5, 20], ids=["randomised SVD", "exact SVD"])
def test_cosines_follow_their_definition(tmp_path, monkeypatch, dimensions):
    monkeypatch.setattr(spaces, "CONTEXTS", 30)
    monkeypatch.setattr(spaces, "DIMENSIONS", dimensions)
    random, words = (
        np.random.default_rng(0),
        ["".join(each) for each in permutations("wxyz")] + list("bcdefghjk"),
    )
    bags = [set(random.choice([*words, "spill", "bean"], 4)) for _ in range(400)]
    around = [set(random.choice(words[:8], 3)) for _ in range(25)]
    uses = [bag | {"spill", "bean"} for bag in around]

    def nouns(bag):
        return " ".join(f"{word}||NOUN|0|dep .||PUNCT|0|punct" for word in sorted(bag))

    (tmp_path / "a.conllu").write_text(
        conllu(*map(nouns, bags), *(f"{BEANS} {nouns(bag)}" for bag in around))
    )
    shards, reading = list_shards(["a.conllu"], tmp_path), Reading(ENGLISH)
    ((_, found),) = search(shards, [derive_pattern("spill the beans", ENGLISH)], reading)
    hits = found.hits.with_columns(idiom=pl.lit("i"), file=pl.lit("a.conllu"))
    ours = spaces.constituent_similarities(hits, shards, reading, vocabulary_of(shards, reading), seed=0)

    contexts = sorted(
        {*words, "spill", "bean"}, key=lambda word: (-sum(word in bag for bag in bags + uses), word)
    )[:30]
    assert ours["word"].to_list() == ["bean", "spill"]
    for _, word, *cosines in ours.rows():
        expected = [
            plain_cosine(bags, uses, word, contexts, dimensions, is_local) for is_local in (False, True)
        ]
        assert cosines == pytest.approx(expected, abs=1e-3)


def test_a_sample_and_the_word_list_stand_in_for_a_full_parse(tmp_path, parser):
    sentences = ["They play a play.", "They play a play.", "The geese have flown to Paris.", "Mice swam."]
    (tmp_path / "a.txt").write_text(" ".join(sentences))
    reading = Reading(ENGLISH, parser=locate_parser(parser, ENGLISH))
    vocabulary = vocabulary_of(list_shards(["a.txt"], tmp_path), reading, step=2)
    assert dict(vocabulary.frequencies.rows()) == {"play": 4, "goose": 1, "fly": 1, "mouse": 1, "swim": 1}
    assert (vocabulary.verbs["play"], vocabulary.verbs["have"], vocabulary.verbs["swim"]) == (2, 1, 1)
