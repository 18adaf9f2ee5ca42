"""Model-written sentences, from raw text through the real parser."""

import pytest

from idiometry import find
from tests.corpus.trees import find_in

HEART, BEANS = "break someone's heart", "spill the beans"


@pytest.mark.parametrize(
    ("idiom", "text", "expected"),
    [
        (HEART, "The girl's heart was broken.", ["passive"]),
        (HEART, "Do not break my heart.", ["base"]),
        (HEART, "It broke the old man’s heart.", ["base"]),
        (HEART, "The breaking of her heart took years.", ["nominalization"]),
        (BEANS, "He really spilled the beans.", ["adverb_insertion"]),
        (BEANS, "He finally spilled the political beans.", ["adjective_insertion"]),
        (BEANS, "He spilled some beans, and she spilt the beans.", ["other", "base"]),
        (BEANS, "They spill the. Beans are cheap.", []),
        (BEANS, "She spilled coffee on the beans.", []),
        (BEANS, "They spill the beansprouts.", []),
        (BEANS, 'Say "spill the beans" now.', ["base"]),
        ("pull strings", "The strings that she pulled got him the job.", ["other"]),
        ("wipe the slate clean", "The slate was wiped clean.", ["passive"]),
        ("zip one's lip/lips", "They zipped their lips.", ["base"]),
        ("(as) right as rain", "I feel right as rain.", ["base"]),
        ("across the board", "They want an across-the-board cut.", ["base"]),
        ("behind someone's back", "They talk behind our backs.", ["base"]),
        ("in the black", "The key is in the black box.", []),
        ("make someone's day", "She helped to make this day possible.", []),
        ("play with fire", "The cat was playing with the fire.", []),
        ("have a heart", "Emily's heart was heavy.", []),
        ("not lift a finger", "He lifted a finger. She did not lift a finger.", ["base"]),
    ],
)
def test_constructions(tmp_path, parser, idiom, text, expected):
    (tmp_path / "text.txt").write_text(text, encoding="utf-8")
    assert find(idiom, tmp_path)["construction"].to_list() == expected


def test_a_wrong_parse_does_not_lose_a_verbatim_use(tmp_path):
    slipped = "They||PRON|4|dep spill||NOUN|1|compound the||PRON|0|root beans|beans|VERB|3|advcl"
    assert find_in(tmp_path, BEANS, slipped)["construction"].to_list() == ["base"]


def test_fillers_are_kept_as_lemmas(tmp_path, parser):
    (tmp_path / "text.txt").write_text("He gave the children the creeps.")
    assert find("give someone the creeps", tmp_path)["slot_fillers"].to_list() == [["child"]]
