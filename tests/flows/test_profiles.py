"""Each dimension on two small model-written corpora, against values worked out in the comments."""

from math import log, log2

import pytest

import idiometry
from tests.corpus.trees import conllu

SING, PLUR = "Number=Sing", "Number=Plur"
FEM, MASC = f"Gender=Fem|{SING}", f"Gender=Masc|{SING}"
GETTA = f"getta|gettare|VERB|0|root|Mood=Ind|{SING}|Person=3|Tense=Pres|VerbForm=Fin"
GETTATO = "gettato|gettare|VERB|0|root|Tense=Past|VerbForm=Part"
HA = f"Ha|avere|AUX|2|aux|Mood=Ind|{SING}|Person=3|Tense=Pres|VerbForm=Fin"
ITALIAN = [
    f"{GETTA} acqua||NOUN|1|obj|{FEM} 3-4=sul su||ADP|5|case il||DET|5|det fuoco||NOUN|1|obl|{MASC}",
    f"{HA} {GETTATO} molta|molto|DET|4|det|PronType=Ind acqua||NOUN|2|obj|{FEM} su||ADP|7|case il||DET|7|det "
    f"fuoco||NOUN|2|obl|{MASC} di||ADP|9|case polemica||NOUN|7|nmod|{FEM}",
    f"{GETTA} su||ADP|4|case il||DET|4|det fuoco||NOUN|1|obl|{MASC} acqua||NOUN|1|obj|{FEM}",
    f"{GETTA} subito||ADV|1|advmod acqua||NOUN|1|obj|{FEM} su||ADP|6|case un|uno|DET|6|det "
    f"fuoco||NOUN|1|obl|{MASC}",
    f"{GETTA} ombra||NOUN|1|obj|{FEM} su||ADP|5|case la|il|DET|5|det vicenda||NOUN|1|obl|{FEM}",
    f"{GETTA} ombra||NOUN|1|obj|{FEM} su||ADP|5|case la|il|DET|5|det questione||NOUN|1|obl|{FEM}",
    f"{GETTA} ombre|ombra|NOUN|1|obj|Gender=Fem|{PLUR} su||ADP|5|case la|il|DET|5|det "
    f"vicenda||NOUN|1|obl|{FEM}",
    f"{GETTA} ombra||NOUN|1|obj|{FEM} su||ADP|5|case il||DET|5|det mistero||NOUN|1|obl|{MASC}",
    *[f"{GETTA} sassi|sasso|NOUN|1|obj"] * 8,
]
PAST = "Tense=Past|VerbForm=Fin"
ENGLISH = [
    f"Broke|break|VERB|0|root|{PAST} my||PRON|3|nmod:poss|{SING} heart||NOUN|1|obj|{SING}",
    f"Never||ADV|2|advmod broke|break|VERB|0|root|{PAST} my||PRON|5|nmod:poss|{SING} "
    f"poor||ADJ|5|amod heart||NOUN|2|obj|{SING}",
    f"Broke|break|VERB|0|root|{PAST} their||PRON|3|nmod:poss|{PLUR} hearts|heart|NOUN|1|obj|{PLUR} "
    "in||ADP|5|case May||PROPN|1|obl",
    f"The||DET|2|det girl||NOUN|4|nmod:poss|{SING} 's||PART|2|case heart||NOUN|6|nsubj:pass|{SING} "
    f"was|be|AUX|6|aux:pass|{PAST} broken|break|VERB|0|root|Tense=Past|VerbForm=Part",
    f"A||DET|3|det lame||ADJ|3|amod duck||NOUN|0|root|{SING}",
    f"Lame||ADJ|2|amod ducks|duck|NOUN|0|root|{PLUR}",
]
DIMENSIONS = (
    "lexical",
    "morphological",
    "verbal_morphological",
    "articles",
    "modifiers",
    "verbal_modifiers",
    "order",
)
THREE_ONE, TWO_ONE_ONE = 2 - 0.75 * log2(3), 1.5  # The entropies, in bits, of such counts


def study(folder, language, idioms, sentences):
    (folder / "corpus.conllu").write_text(conllu(*sentences), encoding="utf-8")
    (folder / "idioms.txt").write_text("\n".join(idioms), encoding="utf-8")
    (folder / "study.toml").write_text(
        f'language = "{language}"\n[idioms]\npath = "idioms.txt"\n[[corpora]]\nname = "c"\n'
        f'path = "corpus.conllu"\n'
    )
    idiometry.run(folder)
    return idiometry.sql(folder, "from variational_profiles").rows_by_key("idiom", named=True, unique=True)


def entropies(profile):
    return [profile[f"{name}_entropy"] for name in DIMENSIONS]


def test_italian(prefect_server, tmp_path):
    water, shadow = "gettare acqua sul fuoco", "gettare ombra su X"
    profiles = study(tmp_path, "it", [water, shadow], ITALIAN)
    assert entropies(profiles[water]) == pytest.approx(
        [
            None,
            0,
            THREE_ONE / log2((24 + 12 + 12 + 3 + 1) * 2**4),  # getta three times, ha gettato once
            THREE_ONE / log2(3 * 3),  # sul fuoco, su un fuoco
            THREE_ONE / log2(4 * 4),  # molta acqua sul fuoco di polemica once
            THREE_ONE / log2(4),  # subito once
            THREE_ONE / log2(6),  # sul fuoco acqua once
        ]
    )
    # Fillers: vicenda twice, questione, mistero. Features: fs fs twice, fp fs, fs ms.
    assert entropies(profiles[shadow]) == pytest.approx(
        [TWO_ONE_ONE / log2(3), TWO_ONE_ONE / log2(2 * 5), 0, 0, 0, 0, 0]
    )
    assert [profiles[idiom]["fixed_arguments"] for idiom in (water, shadow)] == [2, 1]
    assert profiles[water]["log_frequency"] == pytest.approx(log(4))
    assert profiles[water]["log_relative_frequency"] == pytest.approx(log(4 / 16))

    query = (
        "select sentence from occurrence_states join occurrences using (occurrence_id) where state "
        "like '%indefinite'"
    )
    assert idiometry.sql(tmp_path, query).item() == "getta subito acqua su un fuoco"
    query = "select distance, path, role from occurrence_words where lemma = 'polemica'"
    assert idiometry.sql(tmp_path, query).rows() == [(7, "obl/nmod", "added")]
    query = "select distinct frame from occurrence_frames"
    assert idiometry.sql(tmp_path, query).item() == "obj#obl:su"


def test_english(prefect_server, tmp_path):
    profiles = study(tmp_path, "en", ["break someone's heart", "lame duck"], ENGLISH)
    assert entropies(profiles["break someone's heart"]) == pytest.approx(
        [
            TWO_ONE_ONE / log2(3),  # my twice, their, girl
            THREE_ONE / log2(3 * 2),  # their hearts once
            THREE_ONE / log2(8 * 2**5),  # was broken once
            THREE_ONE / log2(3 * 3),  # the girl's once
            THREE_ONE / log2(4 * 4),  # poor once
            THREE_ONE / log2(4),  # in May once; never is a negation
            THREE_ONE / log2(2),  # heart before the verb once
        ]
    )
    assert entropies(profiles["lame duck"]) == pytest.approx([None, 1, None, 1 / log2(3), 0, None, None])
    assert profiles["lame duck"]["log_relative_frequency"] is None
    report = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    assert "No idiom has a head verb and 75 or more uses" in report
