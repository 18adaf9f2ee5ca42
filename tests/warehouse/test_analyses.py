"""Which units enter each analysis, and what becomes of one that cannot be run."""

import shutil

import polars as pl
import pytest
from scipy import stats

from idiometry.warehouse.analysis import ANALYSES, run_analyses
from idiometry.warehouse.analysis.results import MIN_IDIOMS
from idiometry.warehouse.database import connect, fetch
from idiometry.warehouse.query import query
from idiometry.warehouse.report import render_report
from tests.warehouse.synthetic import IDIOMS, NEVER_FOUND, RARE, SHARING_A_RATING, UNRATED


@pytest.fixture
def database(study, tmp_path):
    """A copy of the warehouse, whose marts a test may change."""
    with connect(shutil.copy(study / "out/warehouse.duckdb", tmp_path / "copy.duckdb")) as database:
        yield database


def plain_test(study, analysis):
    tests = query(
        study, "from correlations where unit = 'idiom' and controls is null and model is distinct from 'deep'"
    )
    return tests.row(by_predicate=pl.col("analysis") == analysis, named=True)


def reasons(database, analysis):
    return " ".join(fetch(database, "from skipped_analyses").filter(analysis=analysis)["reason"])


def test_idiom_measures_hold_the_headline_configuration(study, tables):
    tokens = tables["token_contributions"].filter(model="small", layer=1, similarity="wasserstein")
    sentences = (
        tokens.group_by("pair_id").agg(pl.col("delta").abs().sum()).join(tables["pairs"], on="pair_id")
    )
    measures = query(study, "from idiom_measures")
    expected = sentences.group_by("idiom").agg(pl.col("delta").mean())
    assert dict(measures["idiom", "decomposability"].rows()) == pytest.approx(dict(expected.rows()))
    assert measures["frequency"].sum() == len(tables["occurrences"].filter(corpus="news"))
    assert set(measures.filter(pl.col("human_decomposability").is_null())["idiom"]) == set(UNRATED)


def test_the_adjusted_score_no_longer_follows_length(study):
    raw, adjusted = query(
        study,
        """
        select corr(decomposability, length_difference), corr(adjusted_decomposability, length_difference)
        from idiom_measures join idiom_decomposability using (idiom)
        where is_headline and model = 'small'
        """,
    ).row(0)
    assert raw < -0.5
    assert abs(adjusted) < 0.25


def test_flexibility_is_corrected_entropy_of_idioms_at_the_threshold(study):
    idioms = query(study, "from idiom_measures").filter(~pl.col("idiom").is_in([NEVER_FOUND, RARE]))
    expected = stats.spearmanr(idioms["decomposability"], idioms["corrected_entropy_bits"])
    test = plain_test(study, "decomposability_vs_flexibility")
    assert (test["n"], test["unit"], test["corpus"], test["layer"]) == (len(IDIOMS) - 2, "idiom", "news", 1)
    assert (test["estimate"], test["p_value"]) == pytest.approx((expected.statistic, expected.pvalue))


def test_idioms_linked_to_one_rating_are_one_unit(study):
    rated = query(study, "from idiom_measures where human_decomposability is not null")
    units = rated.group_by("human_decomposability").agg(pl.col("decomposability").mean())
    test = plain_test(study, "decomposability_vs_ratings")
    assert test["n"] == len(rated) - len(SHARING_A_RATING) + 1
    assert test["estimate"] == pytest.approx(stats.spearmanr(units.to_numpy()).statistic)
    assert plain_test(study, "ratings_vs_flexibility")["n"] == test["n"] - 2


def test_p_is_adjusted_only_where_several_were_tried(study):
    tests = query(study, "from correlations where unit = 'idiom' order by p_value")
    best = tests.filter(pl.col("controls").is_null(), analysis="decomposability_vs_ratings").row(
        0, named=True
    )
    assert best["p_adjusted"] == pytest.approx(2 * best["p_value"])
    assert tests.filter(analysis="ratings_vs_flexibility")["p_adjusted"].to_list() == [None, None]


@pytest.mark.parametrize(("idioms", "tests"), [(MIN_IDIOMS - 1, 0), (MIN_IDIOMS, 4)])
def test_too_few_idioms_are_not_correlated(database, idioms, tests):
    database.execute(
        "update flexibility set meets_threshold = corpus = 'news' and idiom in ?", [IDIOMS[-idioms:]]
    )
    run_analyses(database)
    analysis = "decomposability_vs_flexibility"
    assert len(fetch(database, "from correlations").filter(analysis=analysis, unit="idiom")) == tests
    assert (f"only {idioms} idioms have" in reasons(database, analysis)) == (tests == 0)


def test_a_constant_variable_is_named(database):
    database.execute("update flexibility set corrected_entropy_bits = 0")
    run_analyses(database)
    assert fetch(
        database, "from correlations where unit = 'idiom' and analysis like '%flexibility'"
    ).is_empty()
    assert "all 46 idioms have the same flexibility" in reasons(database, "decomposability_vs_flexibility")


def test_a_score_that_is_only_length_gets_no_partial_correlation(database):
    database.execute("update idiom_decomposability set score = span_tokens")
    run_analyses(database)
    tests = fetch(
        database, "from correlations where analysis = 'decomposability_vs_ratings' and unit = 'idiom'"
    )
    assert tests["controls"].to_list() == [None, None]
    assert "the controls fully determine" in render_report(database).lower()


def test_sentences_without_glosses_have_no_score_to_analyse(database):
    database.execute("update pairs set paraphrase = null; delete from raw.token_contributions")
    run_analyses(database)
    assert set(fetch(database, "from correlations")["analysis"]) == {"ratings_vs_flexibility"}
    assert reasons(database, "length_adjustment") == "no sentence has a gloss"


def test_absent_inputs_are_all_named(bare_study):
    needs = dict(query(bare_study, "select analysis, needs from skipped_analyses").rows())
    assert len(needs) == len(ANALYSES)
    assert all(section in needs["decomposability_vs_flexibility"] for section in ("[pairs]", "[[corpora]]"))
    assert all(section in needs["ratings_vs_flexibility"] for section in ("[[norms]]", "[[corpora]]"))
    assert query(bare_study, "from correlations").is_empty()
    assert query(bare_study, "select count(*), count(frequency) from idiom_measures").row(0) == (48, 0)


def test_a_search_tests_every_configuration_on_the_same_units(study):
    grid = query(
        study, "from correlations where analysis = 'search_ratings' and unit = 'idiom' and variant is null"
    )
    assert grid.group_by("controls").len()["len"].to_list() == [(3 + 4) * 2 * 5] * 2
    ours = grid.filter(model="small", layer=1, similarity="wasserstein", aggregation="sum").sort("controls")
    alone = query(
        study, "from correlations where analysis = 'decomposability_vs_ratings' and model = 'small'"
    )
    alone = alone.filter(unit="idiom").sort("controls")
    for column in ("n", "estimate", "p_value"):
        assert ours[column].to_list() == pytest.approx(alone[column].to_list())
    assert (grid["p_adjusted"] >= grid["p_value"] - 1e-3).all()


def test_the_papers_way_counts_sentences(study):
    rows = query(
        study,
        """
        select score, entropy_bits from intermediate.int_sentence_scores join idiom_measures using (idiom)
        where is_headline and model = 'small' and entropy_bits is not null
        """,
    )
    tests = query(study, "from correlations where unit = 'sentence' and model = 'small' and corpus = 'news'")
    test = tests.row(by_predicate=pl.col("analysis") == "decomposability_vs_flexibility", named=True)
    assert (test["n"], test["estimate"]) == pytest.approx(
        (len(rows), stats.spearmanr(rows.to_numpy()).statistic)
    )
    assert test["p_adjusted"] is None
