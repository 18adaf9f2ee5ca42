"""Turns a test's numbers into a plain answer."""

from idiometry.warehouse.analysis.results import Row
from idiometry.warehouse.report.wording import held_constant

ALPHA = 0.05


def is_clear(test: Row, *, corrected: bool = True) -> bool:
    """Both the p-value and the interval speak against no relation."""
    return is_significant(test, corrected=corrected) and (test["ci_low"] > 0 or test["ci_high"] < 0)


def is_significant(test: Row, *, corrected: bool = True) -> bool:
    p_value = test["p_adjusted"] if corrected and test["p_adjusted"] is not None else test["p_value"]
    return bool(p_value < ALPHA)


def verdict(plain: Row | None, partial: Row | None) -> str:
    """One sentence on a correlation, and on what becomes of it when the controls are held constant."""
    if plain is None:
        return (
            f"Yes: there is {_relation(partial)}." if partial and is_clear(partial) else "No clear relation."
        )
    relation = _relation(plain)
    if not is_clear(plain):
        if partial and is_clear(partial):
            return f"Only with {held_constant(partial)} held constant: then there is {_relation(partial)}."
        if is_clear(plain, corrected=False):
            return f"Unclear: {relation} does not survive correction for the several tests made."
        return "No clear relation."
    if partial is None:
        return f"There is {relation}, but it could not be tested with anything held constant."
    controlled = f"with {held_constant(partial)} held constant"
    if not is_clear(partial):
        return f"Unclear: {relation} is no longer clear {controlled}."
    if partial["estimate"] * plain["estimate"] < 0:
        return f"Unclear: {relation} reverses {controlled}."
    opening = "Yes" if plain["estimate"] > 0 else "Yes, but inversely"
    return f"{opening}: there is {relation}, also {controlled}."


def search_verdict(plain: Row, partial: Row | None = None) -> str:
    """One sentence on a search over all configurations."""
    tried = f"the {plain['configurations']:,} ways to compute the score"
    surviving = plain["surviving"]
    opening = f"Of {tried}, {surviving or 'none'} survive{'s' * (surviving < 2)} correction"
    if partial is None or not (surviving or partial["surviving"]):
        return f"{opening}."
    checked = f"{partial['surviving'] or 'none'} do{'es' * (partial['surviving'] < 2)}"
    return f"{opening}. With {held_constant(partial)} held constant, {checked}."


def _relation(test: Row) -> str:
    size = abs(test["estimate"])
    strength = "weak" if size < 0.3 else "moderate" if size < 0.5 else "strong"
    return f"a {strength} {'positive' if test['estimate'] > 0 else 'negative'} relation"
