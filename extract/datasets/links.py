"""Links from a study's idioms to the idioms of a set of norms. What is uncertain is offered, not guessed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from rapidfuzz import fuzz, process

from idiometry.extract.datasets.link_file import read_link_file
from idiometry.extract.datasets.link_rules import ONE_SIDED, Form, Rules, reduced_forms
from idiometry.extract.datasets.spelling import SLOTS, idiom_words, plain_spelling
from idiometry.extract.languages import Language

NEAR_MISS_SIMILARITY = 0.8
NEAR_MISSES_PER_IDIOM = 3
LINKS = pl.Schema({"idiom": pl.String, "norm_idiom": pl.String, "rule": pl.String})
NEAR_MISSES = pl.Schema({"idiom": pl.String, "norm_idiom": pl.String, "similarity": pl.Float64})


@dataclass(frozen=True)
class Links:
    links: pl.DataFrame
    near_misses: pl.DataFrame


def link_norms(
    idioms: Sequence[str],
    norm_idioms: Sequence[str],
    language: Language,
    overrides: Path | None = None,
    *,
    encoding: str = "utf-8",
) -> Links:
    """At most one link per idiom, and near misses for the idioms that neither a rule nor the user settles."""
    idioms, norm_idioms = list(dict.fromkeys(idioms)), list(dict.fromkeys(norm_idioms))
    chosen = read_link_file(overrides, idioms, norm_idioms, language, encoding) if overrides else {}
    index: dict[Form, list[tuple[str, Rules]]] = defaultdict(list)
    for norm_idiom in norm_idioms:
        for form, rules in reduced_forms(norm_idiom, language).items():
            index[form].append((norm_idiom, rules))

    links, unsettled = [], {}
    for idiom in idioms:
        if idiom in chosen:
            if chosen[idiom]:
                links.append((idiom, chosen[idiom], "user"))
        elif len(matches := _best_matches(idiom, index, language)) == 1:
            links.append((idiom, *matches.popitem()))
        else:
            unsettled[idiom] = set(matches)
    return Links(
        pl.DataFrame(links, schema=LINKS, orient="row"),
        pl.DataFrame(list(_near_misses(unsettled, norm_idioms, language)), schema=NEAR_MISSES, orient="row"),
    )


def _best_matches(
    idiom: str, index: Mapping[Form, Sequence[tuple[str, Rules]]], language: Language
) -> dict[str, str]:
    """The norm idioms at the nearest level that has any, each with the rule that reaches it."""
    found = []
    for form, ours in reduced_forms(idiom, language).items():
        for norm_idiom, theirs in index.get(form, ()):
            rules = ours | theirs
            if not ours & theirs & ONE_SIDED:
                found.append((*_level_and_name(idiom, norm_idiom, rules), len(rules), norm_idiom))
    nearest = min((level for level, *_ in found), default=None)
    simplest_last = sorted(found, key=lambda match: (-match[2], match[1]))
    return {norm_idiom: name for level, name, _, norm_idiom in simplest_last if level == nearest}


def _level_and_name(idiom: str, norm_idiom: str, rules: Rules) -> tuple[int, str]:
    if rules:
        changes_structure = rules & {"light_verb", "complement", "negation"}
        return 4 if changes_structure else 3, "+".join(sorted(rules))
    if idiom == norm_idiom:
        return 0, "exact"
    return (1, "case") if plain_spelling(idiom) == plain_spelling(norm_idiom) else (2, "spelling")


def _near_misses(
    unsettled: Mapping[str, set[str]], norm_idioms: Sequence[str], language: Language
) -> Iterator[tuple[str, str, float]]:
    """For each idiom, the norm idioms that tied for its link, or else the few most like it."""
    if not unsettled or not norm_idioms:
        return
    ours = [_telling_words(idiom, language) for idiom in unsettled]
    theirs = [_telling_words(idiom, language) for idiom in norm_idioms]
    similarities = process.cdist(ours, theirs, scorer=fuzz.ratio, dtype=np.uint8)
    holders = defaultdict(set)
    for column, words in enumerate(theirs):
        for word in words.split():
            holders[word].add(column)
    columns = {norm_idiom: column for column, norm_idiom in enumerate(norm_idioms)}

    for (idiom, tied), words, similarity in zip(unsettled.items(), ours, similarities, strict=True):
        near = set(np.flatnonzero(similarity >= 100 * NEAR_MISS_SIMILARITY).tolist())
        if len(parts := words.split()) > 1:  # "open arms" is all within "welcome someone with open arms"
            near |= set.intersection(*(holders[word] for word in parts))
        offered = {columns[norm_idiom] for norm_idiom in tied} or near
        ranked = sorted(offered, key=lambda column: (-int(similarity[column]), norm_idioms[column]))
        for column in ranked if tied else ranked[:NEAR_MISSES_PER_IDIOM]:
            yield idiom, norm_idioms[column], int(similarity[column]) / 100


def _telling_words(idiom: str, language: Language) -> str:
    """Without the words that most idioms share, which would make them all look alike."""
    words = idiom_words(idiom, language)
    ignored = SLOTS | language.articles | language.copulas | {"/", "(", ")"}
    return " ".join([word for word in words if word not in ignored] or words)
