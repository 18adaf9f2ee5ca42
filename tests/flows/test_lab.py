"""Predictions, figurative uses, participants and conditions, in a whole study."""

import re
from pathlib import Path

import polars as pl
import pytest
from statsmodels.formula.api import ols

import idiometry
from idiometry.flows.inputs import Inputs
from tests.flows.lab import AWKWARD, CAP

RECIPES = re.findall(
    r"```sql\n(.*?)```", (Path(__file__).parents[2] / "docs/recipes.md").read_text(), re.DOTALL
)


@pytest.mark.parametrize("recipe", RECIPES, ids=range(len(RECIPES)))
def test_a_recipe_gives_rows(lab, recipe):
    assert len(idiometry.sql(lab, recipe).drop_nulls())


def test_only_unrated_idioms_are_predicted_and_apart_from_ratings(lab):
    measures = idiometry.sql(lab, "from idiom_measures")
    assert measures["human_decomposability"].count() == 25
    assert (
        measures["human_decomposability"].is_null() != measures["predicted_decomposability"].is_null()
    ).all()
    assert idiometry.sql(lab, "select bool_and(low <= value and value <= high) from predicted_norms").item()


def test_hits_within_the_cap_stand_for_the_rest(lab):
    uses = idiometry.sql(lab, "from occurrences")
    assert uses.group_by("idiom").agg(pl.col("p_figurative").count())["p_figurative"].to_list() == [CAP] * 30
    ours = (
        uses.filter(idiom="spill the beans")
        .group_by("construction")
        .agg(pl.len(), pl.col("p_figurative").mean())
    )
    found = idiometry.sql(lab, "select figurative_frequency from flexibility where idiom = 'spill the beans'")
    assert found.item() == pytest.approx((ours["len"] * ours["p_figurative"]).sum())


def test_participants_get_means_and_reliability(lab):
    answers = pl.read_csv(lab / "norms.csv").drop_nulls()
    own = answers.filter(idiom="spill the beans")["decomposability"]
    row = idiometry.sql(lab, "select value, answers from norms where idiom = 'spill the beans'").row(0)
    assert row == pytest.approx((own.mean(), len(own)))
    ratio = ols("decomposability ~ idiom", answers.to_pandas()).fit().fvalue
    assert idiometry.sql(lab, "select reliability from norm_reliability").item() == pytest.approx(
        1 - 1 / ratio
    )


def test_conditions_are_never_averaged(lab):
    by_condition = idiometry.sql(lab, "from condition_measures where idiom = 'spill the beans'")
    plain, primed = by_condition.select("decomposability", "predictability").rows()
    headline = "select decomposability, predictability from idiom_measures where idiom = 'spill the beans'"
    assert idiometry.sql(lab, headline).row(0) == pytest.approx(plain)
    assert primed != pytest.approx(plain)


def test_awkward_text_passes_through_as_text(lab, browser):
    assert AWKWARD in idiometry.sql(lab, "from idiom_measures")["idiom"]
    with browser(lab / "out/report.html") as page:
        page.evaluate("dispatchEvent(new Event('beforeprint'))")  # Draws every chart
        page.get_by_role("button", name=AWKWARD).click()
        assert page.inner_text("#idiom-view h2") == AWKWARD
        page.keyboard.press("Escape")
        page.get_by_role("button", name="spill the beans").click()
        page.locator("#idiom-view .mark-line").wait_for()
        assert page.locator("#idiom-view h3").count() == 5
        assert AWKWARD in page.inner_text("#idiom-view")


def test_too_few_labels_and_ratings_leave_the_rest_standing(lab_copy):
    for name in ("labelled.csv", "norms.csv"):
        pl.read_csv(lab_copy / name).head(30).write_csv(lab_copy / name)
    measures = idiometry.run(lab_copy)
    assert (measures["decomposability"].count(), measures["figurative_frequency"].count()) == (31, 0)
    report = (lab_copy / "out/report.html").read_text(encoding="utf-8").lower()
    assert "only 15 figurative" in report and "only 5 idioms are rated" in report


def test_conditions_that_only_sort_idioms_leave_none_out(unrun):
    pairs = pl.read_csv(unrun / "pairs.csv").with_columns(condition=pl.col("idiom").str.len_chars() % 2)
    assert Inputs(unrun).condition == "plain"
    pairs.write_csv(unrun / "pairs.csv")
    assert Inputs(unrun).condition is None


def test_english_models_are_not_applied_to_italian(tmp_path):
    (tmp_path / "study.toml").write_text(
        'language = "it"\n[[norms]]\nname = "n"\npath = "n.csv"\n[predictions]'
    )
    (tmp_path / "n.csv").write_text("idiom,familiarity\ntagliare la corda,1")
    with pytest.raises(idiometry.InputError, match=r"study.toml:5: the default model is English"):
        idiometry.run(tmp_path)
