"""The starter study, run and rerun as a user would."""

import shutil

import pytest

import idiometry
from idiometry.extract.lm.encoder import Encoder


@pytest.fixture(scope="module")
def starter(prefect_server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("starter")
    idiometry.init(folder)
    idiometry.run(folder)
    return folder


@pytest.fixture
def moved(starter, tmp_path):
    return shutil.copytree(starter, tmp_path / "étude deux")


def test_the_starter_measures_every_idiom_and_says_what_it_is(starter):
    measures = idiometry.sql(starter, "from idiom_measures")
    assert measures.height == 30
    assert measures.select("decomposability", "predictability", "entropy_bits").drop_nulls().height == 30
    assert measures["meets_threshold"].all()
    assert measures["human_decomposability"].is_null().all()
    report = (starter / "out/report.html").read_text(encoding="utf-8")
    assert "only illustrates" in report and "model-written" in report


def test_score_gives_what_the_study_gives(starter):
    query = (
        "from pairs join intermediate.int_sentence_scores using (pair_id) where is_headline order by pair_id"
    )
    pair = idiometry.sql(starter, query).row(0, named=True)
    after = len(pair["sentence"]) - pair["span_start"] - len(pair["span"])
    gloss = pair["paraphrase"][pair["span_start"] : len(pair["paraphrase"]) - after]
    scored = idiometry.score(pair["sentence"], pair["span"], gloss)
    assert scored["score"].item() == pytest.approx(pair["score"], abs=1e-5)


def test_a_rerun_loads_no_model_and_changes_nothing(starter, moved, monkeypatch):
    monkeypatch.setattr(Encoder, "__init__", lambda *_, **__: pytest.fail("a model was loaded"))
    assert idiometry.run(moved).equals(idiometry.sql(starter, "from idiom_measures"))


def test_edits_are_seen_and_cost_only_what_is_new(moved, monkeypatch):
    encoded, encode = [], Encoder.encode
    monkeypatch.setattr(
        Encoder, "encode", lambda self, items, method: encoded.extend(items) or encode(self, items, method)
    )
    header, removed, *kept = (moved / "pairs.csv").read_text(encoding="utf-8").splitlines()
    added = [f"go bananas,Fan {number} went bananas.,went bananas,became wild" for number in range(10)]
    (moved / "pairs.csv").write_text("\n".join([header, *added, *kept]), encoding="utf-8")
    measures = idiometry.run(moved)
    assert len(encoded) == 10
    assert measures.filter(idiom="go bananas").select("frequency", "entropy_bits").row(0) == (0, None)
    sentences = idiometry.sql(moved, "select sentence from pairs")["sentence"]
    assert len(sentences) == 69 and not any(sentence in removed for sentence in sentences)


def test_a_faulty_corpus_leaves_the_last_good_warehouse(moved):
    before = (moved / "out/warehouse.duckdb").read_bytes()
    (moved / "corpus.conllu").write_text("1\tbroken\n")
    with pytest.raises(idiometry.InputError, match=r"corpus.conllu:1"):
        idiometry.run(moved)
    assert (moved / "out/warehouse.duckdb").read_bytes() == before
