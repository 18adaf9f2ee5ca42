import pytest
from hypothesis import given
from hypothesis import strategies as st

from idiometry.extract.datasets.idioms import merge_spellings, read_idioms
from idiometry.extract.datasets.spelling import idiom_key


@pytest.mark.parametrize(
    "spellings",
    [
        [
            f"break {owner} heart"
            for owner in ("someone's", "one’s", "sb's", "sb.'s", "your", "ones", "Somebody 's")
        ],
        ["in someone else's shoes", "in someone's shoes"],
        ["give someone a break", "Give  sb. a break!", "give s.o. a break"],
        ["take something as read", "take sth as read"],
        ["at one's wit's end", "at one's wits' end", "at ones wits end"],
        ["catch someone red-handed", "catch sb red handed"],
        ["easy come, easy go", "Easy come easy go."],
    ],
)
def test_spellings_of_one_idiom_merge_into_the_first(english, spellings):
    assert merge_spellings(spellings, english) == dict.fromkeys(spellings, spellings[0])


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("see someone through", "see something through"),
        ("take a part", "take apart"),
        ("out of the question", "out of question"),
        ("pull a face", "pull faces"),
    ],
)
def test_other_differences_keep_idioms_apart(english, one, other):
    assert idiom_key(one, english) != idiom_key(other, english)


@given(st.lists(st.sampled_from(["don't", "one's", "sb", "red-handed", "café", "/", "'", "else", "."])))
def test_the_key_ignores_case_spacing_and_curls(english, words):
    retyped = "\t ".join(words).upper().replace("'", "’")
    assert idiom_key(retyped, english) == idiom_key(" ".join(words), english)


def test_lists_and_tables_give_one_row_per_idiom(write, english):
    plain = write("Lose one's cool\r\n\r\neasy come, easy go", "list.txt")
    table = write("Idiom\tType\tfile\nlose your cool\tvp\t3\nred tape\t\t\n", "saved as text.txt")
    assert read_idioms([plain, table], english).drop("file").to_dict(as_series=False) == {
        "idiom": ["Lose one's cool", "easy come, easy go", "red tape"],
        "type": ["VP", None, None],
        "pattern": [None] * 3,
        "line": [1, 3, 3],
        "user_file": [3, None, None],
    }


def test_faults_of_an_idiom_list(write, english, faults):
    path = write("idiom,type\nred tape,ADJ\nsomeone's,\n,NP\nold hat,NP\nOld hat,ADJP\n")
    assert faults(read_idioms, [path], english) == [
        "table.csv:2: unknown type 'ADJ'; did you mean 'ADJP'?",
        """table.csv:3: the idiom "someone's" has no fixed word""",
        "table.csv:4: has no idiom",
        f"table.csv:6: repeats 'old hat' of {path}:5 with type 'ADJP', not 'NP'",
    ]
