import polars as pl
import pytest

from idiometry.extract.datasets.links import link_norms
from idiometry.extract.datasets.norms import read_norms
from idiometry.extract.datasets.pairs import read_impli
from idiometry.extract.datasets.spelling import idiom_key


@pytest.mark.parametrize(
    ("one", "other", "rule"),
    [
        ("see red", "see red", "exact"),
        ("see red", "See red", "case"),
        ("lose your cool", "Lose one's cool", "spelling"),
        ("in a pickle", "Be in a pickle", "light_verb"),
        ("on the fly", "Do something on the fly", "light_verb"),
        ("red flag", "Be a red flag", "article+light_verb"),
        ("in hot water", "Be/get in hot water", "alternative+light_verb"),
        ("hold the fort", "hold (down) the fort", "alternative"),
        ("keep tabs on", "Keep tabs on someone", "object"),
        ("come to terms", "Come to terms with something", "complement"),
        ("bat an eye", "Not bat an eye", "negation"),
        ("turn heads", "Turn some heads", "quantifier"),
        ("see red", "To see red", "infinitive"),
    ],
)
def test_each_rule_links_in_both_directions(english, one, other, rule):
    assert link_norms([one], [other], english).links.rows() == [(one, other, rule)]
    assert link_norms([other], [one], english).links.rows() == [(other, one, rule)]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("see the light", "see the light of day"),
        ("in the running", "be out of the running"),
        ("get off the ground", "go to ground"),
        ("make a move", "make the first move"),
        ("get the green light", "give someone the green light"),
        ("have an eye for something", "have an eye on something"),
        ("be nuts", "be nuts about something"),
        ("be all over", "be all over someone"),
        ("get a move on", "get a move"),
        ("the trick", "do the trick"),
        ("at all", "not at all"),
        ("out of question", "out of the question"),
        ("on the back", "on the back of something"),
    ],
)
def test_different_idioms_are_not_linked(english, one, other):
    assert link_norms([one], [other], english).links.is_empty()
    assert link_norms([other], [one], english).links.is_empty()


def test_a_tie_is_offered_and_a_closer_match_ends_it(english):
    tied = ["Be on board", "Get on board"]
    result = link_norms(["on board"], tied, english)
    assert (result.links.height, result.near_misses["norm_idiom"].to_list()) == (0, tied)
    assert link_norms(["on board"], [*tied, "On board"], english).links["norm_idiom"].to_list() == [
        "On board"
    ]


def test_near_misses_are_alike_or_hold_the_idiom(english):
    norms = ["Test the waters", "Greet someone warmly with open arms", "See red"]
    near = link_norms(["test the water", "open arms", "old hat"], norms, english).near_misses
    assert near.drop("similarity").rows() == [("test the water", norms[0]), ("open arms", norms[1])]


def test_the_link_file_adds_and_forbids(write, english):
    path = write("idiom,norm_idiom\nTest the water,test the waters\nsee red,\n")
    result = link_norms(["test the water", "see red"], ["Test the waters", "See red"], english, path)
    assert result.links.rows() == [("test the water", "Test the waters", "user")]
    assert result.near_misses.is_empty()


def test_faults_of_a_link_file(write, english, faults):
    path = write("idiom,norm_idiom\nsee rad,old hat\nsee red,See red\nsee red,\n")
    assert faults(link_norms, ["see red"], ["See red"], english, path) == [
        "table.csv:2: 'see rad' is not an idiom of the study; did you mean 'see red'?",
        "table.csv:2: 'old hat' is not an idiom of these norms",
        "table.csv:4: 'see red' has another link on line 3; keep one",
    ]


def test_real_links_against_the_model_labelled_ones(shared, english, monkeypatch):
    monkeypatch.setenv("IDIOMETRY_MIRROR", str(shared))
    norms = read_norms([shared / "bulkes-tanner"], english, format="bulkes-tanner")
    result = link_norms(read_impli(english)["idiom"].to_list(), norms["norm_idiom"].to_list(), english)
    made = set(result.links.drop("rule").rows())
    labelled = set(pl.read_csv(shared / "published" / "norm_links_model_labelled.csv").rows())
    assert len(made & labelled) >= 75
    assert labelled - made <= set(result.near_misses.drop("similarity").rows())
    # The labels lack links that differ only by a list of placeholders, as in "someone/thing".
    for idiom, norm_idiom in made - labelled:
        assert idiom_key(idiom, english) == idiom_key(norm_idiom.partition("/")[0], english)
