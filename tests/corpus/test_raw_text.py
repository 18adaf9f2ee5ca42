import gzip
import json

import polars as pl
import pyarrow as pa
import pytest

from idiometry import InputError, find
from idiometry.extract.corpus import blocks, parsing
from idiometry.extract.corpus.citation import derive_pattern
from idiometry.extract.corpus.scanning import Reading
from idiometry.extract.corpus.search import search
from idiometry.extract.corpus.segmentation import MAX_SENTENCE_CHARACTERS, split_sentences
from idiometry.extract.corpus.shards import list_shards
from idiometry.extract.languages import load_language
from tests.corpus.trees import BEANS, conllu

IDIOM = "spill the beans"
TEXTS = ["Nothing here. Mr. Ó Sé spilled the beans!", "It rained.", "The beans were spilled at noon."]
FOUND = [("Mr. Ó Sé spilled the beans!", "base"), ("The beans were spilled at noon.", "passive")]
RECORDS = "".join(
    json.dumps({"id": number, "text": text}) + "\n" for number, text in enumerate(TEXTS)
).encode()

pytestmark = pytest.mark.usefixtures("parser")


def found(corpus, **options):
    return find(IDIOM, corpus, **options).select("sentence", "construction").rows()


def sentences(text):
    documents = pl.DataFrame({"line": 1, "id": "", "text": text})
    return split_sentences(documents, load_language("en"), count_lines=True).select("line", "text").rows()


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", "\n".join(TEXTS).encode()),
        ("a.txt", "\ufeff".encode() + "\r\n\r\n".join(TEXTS).replace("the b", "the\r\nb").encode()),
        ("a.txt", " ".join(TEXTS).replace("é", "e\u0301").replace("the b", "the\u00a0b").encode()),
        ("a.jsonl", RECORDS),
        ("a.json.gz", gzip.compress(RECORDS[:60]) + gzip.compress(RECORDS[60:])),
        ("a.jsonl.zst", pa.compress(RECORDS, "zstd", asbytes=True)),
    ],
    ids=["lines", "wrapped on Windows", "decomposed", "JSON Lines", "gzip in two members", "zstd"],
)
def test_every_format_gives_the_same_uses(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    assert found(tmp_path) == FOUND


def test_parquet_keeps_rows_and_ids(tmp_path):
    pl.DataFrame({"id": list("wxyz"), "body": [None, *TEXTS]}).write_parquet(tmp_path / "a.parquet")
    assert find(IDIOM, tmp_path, text_column="body").select("line", "sentence_id").rows() == [
        (2, "x"),
        (4, "z"),
    ]
    with pytest.raises(InputError, match="text_column"):
        find(IDIOM, tmp_path)


def test_another_encoding_must_be_named(tmp_path):
    (tmp_path / "a.txt").write_text("\n".join(TEXTS), encoding="cp1252")
    with pytest.raises(InputError, match=r"a.txt:1: .*encoding"):
        find(IDIOM, tmp_path)
    assert found(tmp_path, encoding="cp1252") == FOUND


def test_a_folder_counts_a_treebank_once(tmp_path):
    (tmp_path / "train.conllu").write_text(conllu(BEANS))
    for name in ("train.txt", "README.txt"):
        (tmp_path / name).write_text("He spilled the beans.")
    (tmp_path / "empty.txt").touch()
    assert len(found(tmp_path)) == 1


def test_worker_processes_give_the_same_uses_in_order(tmp_path, monkeypatch):
    (tmp_path / "a.jsonl").write_bytes(RECORDS * 20)
    monkeypatch.setitem(blocks.BLOCK_BYTES, "jsonl", 500)
    monkeypatch.setitem(blocks.BLOCK_BYTES, "text", 500)
    assert found(tmp_path) == FOUND * 20
    (tmp_path / "a.jsonl").write_bytes(RECORDS * 20 + b'{"text": "cut')
    with pytest.raises(InputError, match=r"a.jsonl:61: .*JSON"):
        find(IDIOM, tmp_path)


@pytest.mark.parametrize("name", ["a.jsonl.zst", "a.parquet"])
def test_a_truncated_file_is_an_error(tmp_path, name):
    pl.DataFrame({"text": TEXTS}).write_parquet(tmp_path / "a.parquet")
    (tmp_path / "a.jsonl.zst").write_bytes(pa.compress(RECORDS, "zstd", asbytes=True))
    (tmp_path / name).write_bytes((tmp_path / name).read_bytes()[:-5])
    with pytest.raises(InputError, match="truncated"):
        find(IDIOM, tmp_path / name)


@pytest.mark.parametrize(("parse", "count"), [("candidates", 2), ("all", 4)])
def test_only_candidates_are_parsed(tmp_path, monkeypatch, parse, count):
    parsed, serialised = [], parsing._serialised
    monkeypatch.setattr(parsing, "_serialised", lambda each: parsed.append(each) or serialised(each))
    (tmp_path / "a.jsonl").write_bytes(RECORDS)
    assert (found(tmp_path, parse=parse), len(parsed)) == (FOUND, count)


def test_a_stored_parse_needs_no_pipeline(tmp_path, monkeypatch):
    parser = parsing.locate_parser(None, load_language("en"), store=tmp_path)
    first = list(parser.parse(TEXTS))
    monkeypatch.setattr(parsing, "_load", lambda _: pytest.fail("the pipeline was loaded"))
    assert list(parser.parse(TEXTS[::-1])) == first[::-1]


def test_a_parser_that_cannot_be_fetched_gives_the_command(tmp_path, monkeypatch):
    commands = []
    monkeypatch.setattr(parsing.subprocess, "run", lambda command, **_: commands.append(command))
    (tmp_path / "a.txt").touch()
    with pytest.raises(InputError, match="-m spacy download en_core_web_absent"):
        find(IDIOM, tmp_path, parser="en_core_web_absent")
    assert commands[0][-2:] == ["download", "en_core_web_absent"]


def test_sentences_and_their_lines():
    text = 'Title\n\nDr. J. Doe came\nhome. "Why?" So did I. He\nleft.\n\nOne\nTwo\nThree\nFour'
    assert sentences(text) == [
        *[(1, "Title"), (3, "Dr. J. Doe came home."), (4, '"Why?"'), (4, "So did I."), (4, "He left.")],
        *[(7, "One"), (8, "Two"), (9, "Three"), (10, "Four")],
    ]


def test_text_without_sentence_ends_is_cut_and_none_is_lost():
    pieces = [text for _, text in sentences("word " * 2000)]
    assert max(map(len, pieces)) <= MAX_SENTENCE_CHARACTERS
    assert " ".join(pieces).split() == ["word"] * 2000


def test_a_word_that_an_idiom_has_twice_must_be_there_twice(parser, tmp_path):
    (tmp_path / "a.txt").write_text("He came, by the by. It is by-the-by. She came by the road.")
    english = load_language("en")
    reading = Reading(english, parser=parsing.locate_parser(parser, english))
    ((_, found),) = search(list_shards(["a.txt"], tmp_path), [derive_pattern("by the by", english)], reading)
    assert (len(found.hits), found.words - found.examined_words) == (2, 5)
