from functools import partial

import polars as pl
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from idiometry.errors import Faults
from idiometry.extract.corpus.parsing import locate_parser
from idiometry.extract.datasets import pairs as reader
from idiometry.extract.datasets.pairs import read_impli
from idiometry.extract.datasets.spans import locate_span
from idiometry.flows.inventory import complete_pairs

HEADER = "idiom,sentence,span,gloss"
BEANS = "spill the beans,He spilled the beans.,spilled the beans,told"


def read_pairs(paths, language, listed=None, parser=None, **options):
    listed = listed and pl.DataFrame({"idiom": listed, "file": "list", "line": 1})
    return reader.read_pairs(
        paths, language, partial(complete_pairs, listed, language, lambda: parser), **options
    )


def test_a_row_has_a_gloss_a_paraphrase_or_neither(write, english):
    text = (
        f"{HEADER},paraphrase\n{BEANS}\nsee red,I saw red.,saw red,,Rage took me.\nsee red,See red!,see red\n"
    )
    pairs = read_pairs([write(text)], english)
    assert pairs.select("span", "span_start", "paraphrase", "line").rows() == [
        ("spilled the beans", 3, "He told.", 2),
        ("saw red", 2, "Rage took me.", 3),
        ("See red", 0, None, 4),
    ]


def test_a_span_is_whole_words():
    assert locate_span("Beansprouts aside, he spilled the beans.", "beans") == (34, 39)
    assert locate_span("It broke Al’s  heart.", "broke al's heart") == (3, 20)


def test_occurrence_picks_a_repeated_span(write, english):
    path = write(f"{HEADER},occurrence\non and on,It went on and on and on.,on and on,forever,2\n")
    assert read_pairs([path], english)["paraphrase"].to_list() == ["It went on and forever."]


def test_all_faults_of_all_files_come_together(write, english, faults):
    rows = [
        "a,He spilled it.,spill,,,",
        "a,He told.,spilled,,,",
        "a,Go and go.,go,,,",
        "a,Go and go.,go,,,3",
        ",Go.,,,,",
        "a,Go.,Go,Leave,Run.,",
        "a,Go,now,then,go,,leave",
    ]
    first = write("\n".join([f"{HEADER},paraphrase,occurrence", *rows]), "a.csv")
    second = write("idiom,sentence,span,glos\na,Go.,Go,Leave\n", "b.csv")
    found = sorted(faults(read_pairs, [first, second, first.with_name("c.csv")], english))
    expected = [
        ("a.csv:2", "inside a word"),
        ("a.csv:3", "not in its sentence"),
        ("a.csv:4", "twice; say which is meant in a column `occurrence`"),
        ("a.csv:5", "`occurrence` is 3"),
        ("a.csv:6", "has no idiom"),
        ("a.csv:7", "not the paraphrase"),
        ("a.csv:8", "7 cells"),
        ("b.csv:1", "did you mean 'gloss'"),
        ("c.csv", "cannot be read"),
    ]
    for fault, (place, cause) in zip(found, expected, strict=True):
        assert fault.startswith(place)
        assert cause in fault


def test_further_columns_keep_their_meaning(write, english):
    text = f"{HEADER},item,trial,weight,version,line\n{BEANS},007,1,1.5,1.1,a\n{BEANS},8,NA,2,1.10,b\n"
    assert read_pairs([write(text)], english)[:, 8:].to_dict(as_series=False) == {
        "item": ["007", "8"],
        "trial": [1, None],
        "weight": [1.5, 2.0],
        "version": ["1.1", "1.10"],
        "user_line": ["a", "b"],
    }


def test_only_exact_duplicates_are_one_pair(write, english):
    first = write(f"{HEADER},Condition\n{BEANS},a\n{BEANS},b\n", "a.csv")
    second = write(f"condition,{HEADER}\na,{BEANS}\n", "b.csv")
    assert read_pairs([first, second], english)["Condition"].to_list() == ["a", "b"]


def test_a_resaved_file_gives_the_same_pairs(write, english):
    clean = f"{HEADER},x,y\nbreak one's heart,It broke Al's heart.,broke Al's heart,hurt Al's pride,1.5,3\n"
    resaved = clean.replace(",", ";").replace("'", "’").replace("1.5;3", "1,5;3,0")
    one, other = (read_pairs([write(text)], english).drop("idiom") for text in (clean, resaved))
    assert one.equals(other)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=15)
@given(st.lists(st.sampled_from(["Al", "Bo", "Cy", "Di"]), min_size=1))
def test_ids_do_not_depend_on_other_rows(write, english, names):
    def ids(names):
        path = write("\n".join([HEADER, *(BEANS.replace("He", name) for name in names)]))
        return dict(read_pairs([path], english).select("sentence", "pair_id").rows())

    assert len(set(ids(names).values())) == len(set(names))
    assert ids(names).items() <= ids(["Di", "Cy", "Bo", "Al"]).items()


def test_impli_has_527_pairs_of_381_idioms(shared, english, monkeypatch):
    monkeypatch.setenv("IDIOMETRY_MIRROR", str(shared))
    pairs = read_impli(english)
    assert (pairs.shape, pairs["idiom"].n_unique()) == ((527, 8), 381)
    located = pl.col("sentence").str.slice("span_start", pl.col("span").str.len_chars())
    assert pairs.select(located == pl.col("span")).to_series().all()


def test_spans_come_from_the_citation_form(write, english, parser):
    text = """idiom,sentence,gloss
pull sb's leg,She was pulling my brother's leg again.,teasing him
spill the beans,The beans were spilled at noon.,
"""
    pairs = read_pairs([write(text)], english, parser=locate_parser(parser, english))
    assert pairs["span"].to_list() == ["pulling my brother's leg", "The beans were spilled"]
    assert pairs["paraphrase"][0] == "She was teasing him again."


def test_a_span_is_not_guessed(write, english, faults):
    path = write("idiom,sentence\nsee red,He got angry.\nsee red,I saw red and she saw red.\n")
    absent, twice = faults(read_pairs, [path], english)
    assert ":2" in absent and "was not found" in absent
    assert ":3" in twice and "2 use(s)" in twice


def test_implis_own_layout_takes_idioms_from_a_list(write, english):
    rows = [
        "He saw red and spilled the beans .\tHe saw red and told .\t1.0",
        "It was a dull day .\tIt was dull .\t1.0",
    ]
    unmatched = Faults()
    pairs = read_pairs(
        [write("\n".join(rows), "e.tsv")], english, ["see red", "spill the beans"], unmatched=unmatched
    )
    assert pairs.select("idiom", "span").rows() == [("spill the beans", "spilled the beans")]
    assert [fault.line for fault in unmatched.found] == [2]
