import gzip

import pytest

from idiometry import InputError, find
from idiometry.extract.corpus import blocks
from idiometry.extract.corpus.citation import derive_pattern
from idiometry.extract.corpus.scanning import Reading
from idiometry.extract.corpus.search import search
from idiometry.extract.corpus.shards import list_shards
from idiometry.extract.languages import load_language
from tests.corpus.trees import BEANS, conllu, find_in


def test_a_hit_keeps_its_place_and_words(tmp_path):
    hits = find_in(tmp_path, "spill the beans", "Hello||INTJ|0|root", BEANS)
    (hit,) = hits.to_dicts()
    assert (hit["line"], hit["construction"], hit["matched_words"]) == (3, "base", "spilled the beans")
    assert hit["sentence"][hit["match_start"] : hit["match_end"]] == "spilled the beans"


def test_an_empty_node_is_not_a_word(tmp_path):
    gapped = f"{BEANS} she||PRON|2|conj 6.1=spilled the||DET|8|det beans|bean|NOUN|6|orphan"
    assert find_in(tmp_path, "spill the beans", gapped).height == 1


def test_awkward_tokens_are_kept_as_written(tmp_path):
    awkward = " ".join(f"{token}||X|2|dep" for token in ('"', "#", "null", "NA"))
    hits = find_in(tmp_path, "spill the beans", *["Word||X|0|root"] * 11_000, f"{BEANS} {awkward}")
    assert hits["sentence"].to_list() == ['He spilled the beans . " # null NA']


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\n", b"\r"),
        lambda data: data.replace(b"\n\n", b"\n   \n"),
        lambda data: b"\xef\xbb\xbf" + data,
        bytes.rstrip,
    ],
    ids=[
        "Windows line ends",
        "old Mac line ends",
        "spaces in blank lines",
        "byte-order mark",
        "no last newline",
    ],
)
def test_a_resaved_file_gives_the_same_hits(tmp_path, resave):
    path = tmp_path / "corpus.conllu"
    # If its end were not seen, the comment would swallow the whole file.
    path.write_text("# a comment\n" + conllu(BEANS, BEANS))
    clean = find("spill the beans", path)
    path.write_bytes(resave(path.read_bytes()))
    assert clean.height == 2
    assert find("spill the beans", path).equals(clean)


def test_block_size_does_not_change_the_hits(tmp_path, monkeypatch):
    whole = find_in(tmp_path, "spill the beans", *[BEANS] * 9)
    monkeypatch.setattr(blocks, "BLOCK_BYTES", dict.fromkeys(blocks.BLOCK_BYTES, 100))
    assert find("spill the beans", tmp_path).equals(whole)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("3\tthe\tthe\tDET\t_\t_\t4\tdet\t_\t_\n", "", 3, "does not follow"),
        ("\t4\tdet\t_\t_", "\t4\tdet", 3, "10 tab-separated columns"),
        ("\t2\tobj", "\t9\tobj", 4, "HEAD"),
        ("1\tHe", "one\tHe", 1, "not a number"),
        ("1\tHe", "\tx" + "\t_" * 8 + "\n1\tHe", 1, "not a number"),
    ],
)
def test_a_malformed_line_is_named(tmp_path, old, new, line, cause):
    (tmp_path / "bad.conllu").write_text(conllu(BEANS).replace(old, new))
    with pytest.raises(InputError, match=rf"bad.conllu:{line}: .*{cause}"):
        find("spill the beans", tmp_path)


def test_a_truncated_archive_is_an_error(tmp_path):
    (tmp_path / "cut.conllu.gz").write_bytes(gzip.compress(conllu(*[BEANS] * 500).encode())[:-20])
    with pytest.raises(InputError, match="truncated"):
        find("spill the beans", tmp_path)


def test_a_chain_of_a_parse_gives_small_records_and_a_longer_one_is_refused(tmp_path):
    def chain(words):
        return " ".join(f"{('spilled', 'the', 'beans')[n % 3]}||X|{n}|dep" for n in range(words))

    (tmp_path / "chain.conllu").write_text(conllu(chain(300)))
    english = load_language("en")
    ((_, found),) = search(
        list_shards(["."], tmp_path), [derive_pattern("spill the beans", english)], Reading(english)
    )
    assert len(found.hits) == 100 and found.hits["record"].list.len().max() == 13
    with pytest.raises(InputError, match=":5001: a sentence has at most 5,000 words"):
        find_in(tmp_path, "spill the beans", chain(5001))
