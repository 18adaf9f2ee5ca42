"""The report's words, and the page as a browser shows it."""

import pytest

from idiometry.warehouse.query import query
from idiometry.warehouse.report.verdicts import verdict
from tests.warehouse.synthetic import AWKWARD_IDIOM


def result(estimate, p_value, p_adjusted=None, margin=0.1):
    interval = {"ci_low": estimate - margin, "ci_high": estimate + margin}
    p_values = {"p_value": p_value, "p_adjusted": p_adjusted}
    return (
        {"estimate": estimate, "controls": "span_tokens, sentence_tokens, log_frequency"}
        | interval
        | p_values
    )


@pytest.mark.parametrize(
    ("plain", "partial", "expected"),
    [
        (
            result(0.6, 0.001),
            result(0.5, 0.01),
            "Yes: there is a strong positive relation, also with length and f",
        ),
        (result(-0.2, 0.01), result(-0.2, 0.01), "Yes, but inversely: there is a weak negative relation"),
        (result(0.4, 0.01), result(0.05, 0.7), "Unclear: a moderate positive relation is no longer clear"),
        (result(0.4, 0.01), result(-0.4, 0.01), "Unclear: a moderate positive relation reverses"),
        (
            result(0.4, 0.03, 0.09),
            result(0.4, 0.03, 0.09),
            "Unclear: a moderate positive relation does not survive",
        ),
        (result(0.4, 0.04, margin=0.5), result(0.05, 0.7), "No clear relation."),
        (result(0.05, 0.7), result(-0.4, 0.01), "Only with length and frequency held constant"),
        (result(0.4, 0.01), None, "There is a moderate positive relation, but it could not be tested"),
    ],
)
def test_the_verdict_follows_the_numbers(plain, partial, expected):
    assert verdict(plain, partial).startswith(expected)


def test_a_study_without_inputs_says_what_it_would_need(bare_study):
    page = (bare_study / "out/report.html").read_text(encoding="utf-8")
    assert page.count("Not tested.") == 3
    assert "a corpus under [[corpora]]" in page
    assert 'class="chart"' not in page
    assert "None" not in page.partition("<script>")[0]


def test_the_page_in_a_browser(study, browser):
    test = query(
        study,
        "from correlations where analysis = 'decomposability_vs_flexibility' "
        "and model = 'small' and unit = 'idiom' and controls is null",
    )
    estimate, low, high, n = test["estimate", "ci_low", "ci_high", "n"].row(0)
    with browser(study / "out/report.html", width=400) as page:
        assert page.evaluate("document.documentElement.scrollWidth") <= 400
        assert page.inner_text("body").startswith("Synthetic data: <b>nothing</b> here is a finding.")
        finding = page.locator(".finding").first.inner_text()
        assert f"ρ = {estimate:.2f} (95% interval {low:.2f} to {high:.2f};" in finding
        assert f"n = {n} idioms" in finding
        assert "In “tiny”, too few idioms reach that threshold: 3 of 48" in page.inner_text("#coverage")

        page.locator("#decomposability-vs-flexibility").scroll_into_view_if_needed()
        points = page.locator("#decomposability-vs-flexibility .mark-symbol path")
        points.first.wait_for()
        assert points.count() == n
        assert AWKWARD_IDIOM in points.evaluate_all(
            "points => points.map(point => point.__data__.datum.idiom)"
        )
        assert AWKWARD_IDIOM in page.inner_text("#idioms")


def test_searching_sorting_and_opening_an_idiom(study, browser):
    scores = query(study, "select idiom from idiom_measures order by decomposability")["idiom"].to_list()
    with browser(study / "out/report.html") as page:
        shown = page.locator("#idiom-table button.idiom:visible")
        for expected in (scores, scores[::-1]):
            page.click("#idiom-table th:has-text('Decomposability') >> nth=0")
            assert shown.all_inner_texts() == expected
        page.fill("#idiom-search", "<SCRIPT>")
        assert shown.all_inner_texts() == [AWKWARD_IDIOM]
        shown.click()
        assert page.inner_text("#idiom-view h2") == AWKWARD_IDIOM
        assert page.locator("#idiom-view mark.token").count() >= 2
        assert f"They {AWKWARD_IDIOM}." in page.inner_text("#idiom-view article")
