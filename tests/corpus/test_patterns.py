from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from idiometry import InputError
from idiometry.extract.corpus.citation import derive_pattern
from idiometry.extract.corpus.idiom_types import idiom_type
from idiometry.extract.corpus.matcher import Matcher
from idiometry.extract.corpus.patterns import parse_pattern
from idiometry.extract.corpus.untagged import untagged
from idiometry.extract.languages import load_language

ENGLISH = load_language("en")
VOCABULARY = "spill break the a in of and someone's something heart beans cold (as) lip/lips"
WORDS = st.sampled_from(VOCABULARY.split())
FILLER = st.lists(st.sampled_from(["they", "often", ",", "then", "said", "beans"]), max_size=5).map(" ".join)


@pytest.mark.parametrize(
    ("code", "citation", "pattern", "kind"),
    [
        ("en", "spill the beans", "~spill the beans", "VP"),
        ("en", "Break someone’s heart", "~break <possessor> heart", "VP"),
        ("en", "pull sb's leg", "~pull <possessor> leg", "VP"),
        ("en", "zip one's lip/lips", "~zip <possessor> lip/lips", "VP"),
        ("en", "(as) right as rain", "(as) right as rain", "ADJP"),
        ("en", "fit as a fiddle", "fit as a fiddle", "ADJP"),
        ("en", "follow suit", "~follow suit", "VP"),
        ("en", "get the better of someone", "~get the better of <object>", "VP"),
        ("en", "under the weather", "under the weather", "PP"),
        ("en", "devil's advocate", "devil 's advocate", "NP"),
        ("en", "lame duck", "lame duck", "NP"),
        ("en", "all hell breaks loose", "all hell ~breaks loose", "S"),
        ("it", "gettare acqua sul fuoco", "~gettare acqua su il fuoco", "VP"),
        ("it", "gettare luce su X", "~gettare luce su <object>", "VP"),
    ],
)
def test_derived_patterns(code, citation, pattern, kind):
    language = load_language(code)
    derived = derive_pattern(citation, language)
    assert (str(derived), idiom_type(derived, language)) == (pattern, kind)


@given(st.lists(WORDS, min_size=1, max_size=6).map(" ".join))
def test_a_shown_pattern_reads_back_as_itself(citation):
    with suppress(InputError):
        pattern = derive_pattern(citation, ENGLISH)
        assert parse_pattern(str(pattern), ENGLISH) == pattern


@given(FILLER, st.sampled_from(["spill the beans", "once in a blue moon", "cost an arm and a leg"]), FILLER)
def test_a_citation_form_is_found_once_in_any_surroundings(before, idiom, after):
    sentence = f"{before} {idiom} {after}"
    (hit,) = Matcher([derive_pattern(idiom, ENGLISH)], ENGLISH).find(untagged(sentence, ENGLISH))
    assert sentence[hit.start : hit.end] == idiom


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("~go <objet>", "did you mean 'object'"),
        ("(as right", "brackets"),
        ("<object>", "no fixed word"),
        ("go " * 30, "at most 24"),
    ],
)
def test_a_faulty_pattern_names_its_cause(pattern, cause):
    with pytest.raises(InputError, match=cause):
        parse_pattern(pattern, ENGLISH)
