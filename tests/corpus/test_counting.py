"""Surface forms, local indexes and CQL."""

import json
import re
import subprocess
import sys

import numpy as np
import pyarrow as pa
import pytest

from idiometry import InputError
from idiometry.extract.corpus.citation import derive_pattern
from idiometry.extract.corpus.counting import local_index
from idiometry.extract.corpus.counting.cql import queries
from idiometry.extract.corpus.counting.forms import surface_forms
from idiometry.extract.corpus.parsing import Parser
from idiometry.extract.corpus.patterns import parse_pattern
from idiometry.extract.corpus.scanning import Reading
from idiometry.extract.corpus.shards import list_shards
from idiometry.extract.languages import load_language
from idiometry.extract.lm.weights import locate, locate_tokenizer
from tests.lm.tiny import DISTILGPT2

ENGLISH = load_language("en")
DOCUMENTS = [
    "They spill the beans.",
    "Spill the beans!",
    'Say "spill the beans" now.',
    "They spill the beansprouts.",
    "Overspill the beans",
]
FORMS = ["spill the beans", "Spill the beans"]


def forms(idiom):
    return surface_forms(idiom, derive_pattern(idiom, ENGLISH), ENGLISH)


def built(tmp_path, texts):
    (tmp_path / "a.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in texts))
    folder = tmp_path / "my index; é"
    local_index.build_index(
        list_shards(["a.jsonl"], tmp_path), Reading(ENGLISH, parser=Parser("unused", "")), folder
    )
    return folder


def test_forms():
    heart = forms("break somebody's heart")
    assert len(heart) == len(set(heart)) == 2 * 70
    assert {"breaks its hearts", "Broke my heart"} <= set(heart)
    assert {"pulls faces", "pulled a face"} <= set(forms("pull a face")) and "pull a faces" not in forms(
        "pull a face"
    )
    assert "went Dutch with" in forms("go Dutch with someone")
    assert "devil's advocates" in forms("devil's advocate")
    assert not any(form.startswith("as") for form in forms("(as) right as rain"))


def test_too_many_forms_are_refused():
    pattern = parse_pattern("~give <possessor> dog <possessor> cat <possessor> hat <possessor> bat", ENGLISH)
    with pytest.raises(InputError, match="over the limit"):
        surface_forms("it", pattern, ENGLISH)


def test_a_built_index_respects_word_boundaries(tmp_path):
    assert local_index.count_in_built(built(tmp_path, DOCUMENTS), FORMS) == [2, 1]


def test_counts_equal_a_regular_expressions_on_real_text(tmp_path, shared):
    lines = pa.input_stream(shared / "text-en/speeches-0.jsonl.zst").read(3_000_000).split(b"\n")[:-1]
    texts = [json.loads(line)["text"] for line in lines]
    wanted = [
        form
        for idiom in ("make ends meet", "on board", "roll up one's sleeves", "take place", "of the")
        for form in forms(idiom)
    ]
    whole = "\0".join(texts)
    expected = [
        sum(
            not whole[hit.start() - 1].isalnum()
            for hit in re.finditer(r"\s+".join(form.split()) + r"\b", whole)
        )
        for form in wanted
    ]
    assert sum(expected) > 1000
    assert local_index.count_in_built(built(tmp_path, texts), wanted) == expected


@pytest.mark.parametrize("width", [1, 2])
def test_an_index_that_the_user_has_respects_them_too(tmp_path, width):
    tokenizer = locate_tokenizer(str(locate(DISTILGPT2).path), tmp_path) if width == 2 else None
    encoded = [
        np.array(tokenizer.encode(text), "<u2").tobytes() if tokenizer else text.encode()
        for text in DOCUMENTS * 20
    ]
    (tmp_path / "tokenized.0").write_bytes(b"".join(b"\xff" * width + each for each in encoded))
    np.cumsum([0] + [width + len(each) for each in encoded[:-1]], dtype="<u8").tofile(tmp_path / "offset.0")
    options = (
        f"--data_dir={tmp_path} --save_dir={tmp_path} --token_dtype=u{8 * width} --mem=1 --cpus=1 "
        f"--ulimit=256"
    )
    subprocess.run(
        [sys.executable, "-m", "infini_gram.indexing", *options.split()], check=True, capture_output=True
    )
    assert local_index.count_in_given(tmp_path, tokenizer, FORMS) == [40, 20]
    with pytest.raises(InputError, match="tokenizer"):
        local_index.token_bytes(tmp_path, has_tokenizer=not tokenizer)


def matches(query, tagged):
    """Whether a query finds something in `word/TAG/lemma ...`, by this test's reading of CQL."""
    tokens = [
        dict(zip(("lc", "tag", "lemma"), [*word.split("/"), ""], strict=False)) for word in tagged.split()
    ]

    def fitting(test):
        conditions = re.findall(r'(\w+)(!?)="((?:\\.|[^"])*)"', test[0])
        fits = [
            all(bool(re.fullmatch(value, token[key])) != bool(bang) for key, bang, value in conditions)
            for token in tokens
        ]
        return f"[#{''.join(chr(97 + index) for index, fit in enumerate(fits) if fit)}]"

    wanted, _, outer = re.sub(
        r'\[(?:"(?:\\.|[^"])*"|[^]"])*\]', fitting, query.removesuffix(" within <s/>")
    ).partition(" !within ")
    text = "".join(chr(97 + index) for index in range(len(tokens)))
    return bool(re.search(wanted + ")" * bool(outer), text)) and not (outer and re.search(outer[:-1], text))


@pytest.mark.parametrize(
    ("tagged", "construction"),
    [
        ("do/VV not/RB break/VV my/PPZ heart/NN", "base"),
        ("broke/VVD the/DT girl's/NNZ heart/NN", "base"),
        ("really/RB broke/VVD my/PPZ heart/NN", "adverb_insertion"),
        ("really/RB broke/VVD my/PPZ poor/JJ heart/NN", "adjective_insertion"),
        ("her/PPZ poor/JJ heart/NN has/VHZ been/VBN/be badly/RB broken/VVN", "passive"),
        ("the/DT breaking/NN of/IN her/PPZ heart/NN", "nominalization"),
        ("broke/VVD the/DT news/NN", None),
    ],
)
def test_a_use_matches_one_query(tagged, construction):
    found = queries(derive_pattern("break someone's heart", ENGLISH), ENGLISH)
    assert [name for name, query in found.items() if matches(query, tagged)] == [construction] * bool(
        construction
    )


def test_users_text_cannot_leave_its_string_in_cql():
    idiom = 'see "] [] within <doc/> {{ x }} u.s =red\\'
    for query in queries(derive_pattern(idiom, ENGLISH), ENGLISH).values():
        outside = re.sub(r'"(?:\\.|[^"\\])*"', "", query)
        assert "doc" not in outside and '"' not in outside and r"u\.s" in query
