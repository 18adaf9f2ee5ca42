import json

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

from idiometry import InputError
from idiometry.extract.corpus import figurative
from idiometry.extract.datasets.labelled_uses import read_labelled_uses
from idiometry.extract.lm.embedding import Embedder
from idiometry.extract.lm.weights import locate
from tests.lm.examples import BERT


@given(st.text("ab ,"), st.text("ab ", min_size=1), st.text("ab ,"))
def test_a_window_holds_the_idiom_and_few_words(before, idiom, after):
    sentence = before * 9 + idiom + after * 9
    text, (start, end) = figurative.window(sentence, 9 * len(before), 9 * len(before) + len(idiom))
    assert text in sentence and text[start:end] == idiom
    assert len(text[:start].split()) <= 13 and len(text[end:].split()) <= 11


def test_real_uses_of_unseen_idioms_are_told_apart(shared):
    uses = read_labelled_uses([shared / "magpie/instances.csv.gz"]).sample(fraction=1, shuffle=True, seed=0)
    uses = uses.unique(["idiom", "is_figurative"], keep="first", maintain_order=True)
    uses = uses.filter(pl.int_range(pl.len()).over("is_figurative") < 120)
    windows = [figurative.window(*row) for row in uses["sentence", "start", "end"].rows()]
    embedder = Embedder(locate(BERT))
    in_context = embedder.means(*zip(*windows, strict=True), depths=figurative.DEPTHS)
    alone = embedder.means(uses["idiom"].to_list(), depths=figurative.DEPTHS)[:, 0]
    labels = uses["is_figurative"].to_numpy()
    held_out = figurative.held_out_probabilities(
        figurative.features(in_context, alone), labels, uses["idiom"], 0
    )
    assert roc_auc_score(labels, held_out) > 0.8


def test_three_layouts_give_the_same_uses(tmp_path):
    sentence = "He saw red didn't he"
    record = {"idiom": "see red", "context": ["", "", sentence, "", ""], "offsets": [[3, 6], [7, 10]]}
    files = {
        "span.csv": f"idiom,sentence,span,label\nsee red,{sentence},saw red,Literal",
        "curly.csv": "idiom,sentence,span,label\nsee red,He saw red didn’t he,saw red,l",
        "mask.tsv": f"idiom\tsentence\tmask\tlabel\nsee red\t{sentence}\t0 1 1 0 0\tliteral",
        "magpie.jsonl": "\n".join(json.dumps(record | {"label": label}) for label in "lf"),
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
        assert read_labelled_uses([tmp_path / name]).rows() == [("see red", sentence, 3, 10, False)]


def test_an_unknown_label_is_named(tmp_path):
    (tmp_path / "uses.csv").write_text("idiom,sentence,span,label\nsee red,I see red.,see red,1")
    with pytest.raises(InputError, match=r"uses.csv:2: the label '1' is neither"):
        read_labelled_uses([tmp_path / "uses.csv"])
