from pathlib import Path

import pytest

from idiometry import InputError, find
from tests.corpus.trees import conllu, find_in

GERMAN = str(Path(__file__).parents[2] / "docs/examples/de.toml")
WATER = "Getta|gettare|VERB|0|root acqua||NOUN|1|obj 3-4=sul su||ADP|5|case il||DET|5|det fuoco||NOUN|1|obl"


def test_a_multiword_token_is_its_words(tmp_path):
    hits = find_in(tmp_path, "gettare acqua sul fuoco", WATER, language="it")
    assert hits.select("construction", "sentence").rows() == [("base", "Getta acqua sul fuoco")]


def test_a_multiword_token_that_lacks_a_word_is_an_error(tmp_path):
    lines = conllu(WATER).splitlines(keepends=True)
    (tmp_path / "it.conllu").write_text("".join(lines[:4] + lines[5:]))
    with pytest.raises(InputError, match=r"it.conllu:5"):
        find("gettare acqua sul fuoco", tmp_path, language="it")


@pytest.mark.parametrize("typed", "'’")
@pytest.mark.parametrize("written", "'’")
def test_either_apostrophe_matches(tmp_path, typed, written):
    sentence = f"Non||ADV|2|advmod vedo|vedere|VERB|0|root l{written}|il|DET|4|det ora||NOUN|2|obj"
    assert find_in(tmp_path, f"non vedere l{typed}ora", sentence, language="it").height == 1


def test_a_clitic_does_not_fill_the_object_slot(tmp_path):
    sentence = (
        "Vuole|volere|AUX|2|aux 2-3=tagliarsi tagliar|tagliare|VERB|0|root si||PRON|2|expl "
        "i|il|DET|5|det ponti|ponte|NOUN|2|obj"
    )
    assert find_in(tmp_path, "tagliare i ponti", sentence, language="it")["slot_fillers"].to_list() == [[]]
    assert find_in(tmp_path, "tagliare X", sentence, language="it")["slot_fillers"].to_list() == [["ponte"]]


def test_an_italian_slot_and_an_adjective_after_its_noun(tmp_path):
    sentence = (
        "Getta|gettare|VERB|0|root luce||NOUN|1|obj nuova|nuovo|ADJ|2|amod 4-5=sulla su||ADP|6|case "
        "la|il|DET|6|det vicenda||NOUN|1|obl"
    )
    hits = find_in(tmp_path, "gettare luce su X", sentence, language="it")
    assert hits.select("construction", "slot_fillers").rows() == [("adjective_insertion", ["vicenda"])]


def test_a_users_language_file_finds_separated_verbs(shared):
    hits = find("stattfinden", shared / "ud-de", language=GERMAN)
    assert set(hits["matched_words"]) == {"fand statt", "stattfindet"}


def test_english_is_never_parsed_in_place_of_another_language(tmp_path, parser):
    (tmp_path / "text.txt").write_text("Es findet heute statt.")
    with pytest.raises(InputError, match="no default parser"):
        find("stattfinden", tmp_path, language=GERMAN)
    with pytest.raises(InputError, match="is for 'en'"):
        find("stattfinden", tmp_path, language=GERMAN, parser=parser)
