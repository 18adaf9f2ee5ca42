"""How the report writes numbers and names. Templates use these as filters."""

from collections.abc import Callable
from math import floor, log10

from idiometry.warehouse.analysis.inputs import LENGTHS
from idiometry.warehouse.analysis.results import Row

UNDEFINED = "–"

ANALYSES = {
    "decomposability_vs_flexibility": "Decomposability score and flexibility",
    "decomposability_vs_ratings": "Decomposability score and human ratings",
    "ratings_vs_flexibility": "Human ratings and flexibility",
    "decomposability_vs_length": "Decomposability score and paraphrase length",
    "search_ratings": "All configurations and human ratings",
    "search_flexibility": "All configurations and flexibility",
    "decomposability_beyond_usage": "Decomposability score and flexibility, beyond usage",
    "ratings_beyond_usage": "Human ratings and flexibility, beyond usage",
    "predictability_vs_cloze": "Predictability and human predictability",
    "frequency_vs_familiarity": "Frequency and familiarity",
    "acquisition": "Learning in pretraining",
    "reliability": "Agreement between sentences of one idiom",
    "length_adjustment": "Length-adjusted decomposability",
    "profile_model": "Variational profile and a human rating",
}

CONTROLS = dict.fromkeys((*LENGTHS, "idiom_words"), "length") | {"log_frequency": "frequency"}


def words(name: str) -> str:
    return name.replace("_", " ")


def measure(name: str) -> str:
    """A column's name as a heading."""
    return words(name).capitalize().replace("Ppmi", "PPMI").replace("Plmi", "PLMI")


def analysis_title(analysis: str) -> str:
    return ANALYSES.get(analysis) or words(analysis).capitalize()


def number(value: float | None, decimals: int = 2) -> str:
    return UNDEFINED if value is None else f"{value:z,.{decimals}f}".replace("-", "−")


def decimals_for(values: list[float | None]) -> int:
    """Enough decimals for three digits of the largest value, so that a column lines up."""
    largest = max((abs(value) for value in values if value), default=1)
    return max(0, 2 - floor(log10(largest)))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def percent(share: float | None) -> str:
    return UNDEFINED if share is None else f"{share:.1%}"


def p_value(value: float | None) -> str:
    return "<\N{NO-BREAK SPACE}0.001" if value is not None and value < 0.001 else number(value, 3)


def p_equals(value: float) -> str:
    text = p_value(value)
    return (f"p {text}" if text.startswith("<") else f"p = {text}").replace(" ", "\N{NO-BREAK SPACE}")


def interval(test: Row) -> str:
    return f"{number(test['ci_low'])} to {number(test['ci_high'])}"


def subject(test: Row) -> str:
    """What a test was run on: its model, corpus and norms."""
    layer = "" if test.get("layer") is None else f", layer {test['layer']}"
    parts = [
        test["model"] and f"{test['model']} ({test['method']}{layer})",
        test["corpus"] and f"corpus “{test['corpus']}”",
        test["source"] and f"norms “{test['source']}”",
    ]
    return ", ".join(filter(None, parts))


def held_constant(test: Row) -> str:
    """A partial correlation's controls by their kind: "length and frequency"."""
    kinds = (CONTROLS.get(control, words(control)) for control in test["controls"].split(", "))
    return " and ".join(", ".join(dict.fromkeys(kinds)).rsplit(", ", 1))


def configuration(test: Row) -> str:
    return f"{test['model']}, layer {test['layer']}, {test['similarity']}, {test['aggregation']}"


def way(test: Row) -> str:
    """How a test departs from the main one of its analysis, if it does."""
    if test["unit"] == "sentence":
        return "the paper’s way"
    is_rank_test = test.get("statistic") != "pearson"
    if test["controls"] and is_rank_test:
        return f"{held_constant(test)} held constant"
    return (test["variant"] or "") if is_rank_test else ""


def sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}."


FILTERS: dict[str, Callable[..., object]] = {
    function.__name__: function
    for function in (
        analysis_title,
        configuration,
        counted,
        held_constant,
        interval,
        measure,
        number,
        p_equals,
        p_value,
        percent,
        sentence,
        subject,
        words,
    )
}
