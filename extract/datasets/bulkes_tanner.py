"""The norms of Bulkes and Tanner 2017: a workbook of five sheets, or a folder of those sheets as CSV."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product, starmap
from pathlib import Path
from statistics import fmean

import numpy as np
from rapidfuzz import fuzz, process

from idiometry.errors import Faults
from idiometry.extract.datasets.link_rules import alternatives
from idiometry.extract.datasets.sheets import WORKBOOK_SUFFIXES, workbook_sheets
from idiometry.extract.datasets.spelling import SLOTS, idiom_words
from idiometry.extract.datasets.tables import Table, header_key, read_table, table_from_lines
from idiometry.extract.languages import Language

# A sheet's name holds its role. An idiom keeps its spelling in the first sheet here that has it.
VALUE_COLUMNS = {
    "familiarity": "AVERAGE RATING (1-5)",
    "meaningfulness": "AVERAGE RATING (1-5)",
    "literal_plausibility": "AVERAGE RATING (1-5)",
    "decomposability": "PROPORTION RATED AS DECOMPOSABLE (%)",
    "predictability": "PROPORTION OF EXPECTED FINAL WORD (%)",
}
SAME_ITEM_SIMILARITY = 80


def read_bulkes_tanner(
    paths: Sequence[Path], language: Language, encoding: str
) -> dict[tuple[str, str], float]:
    """The value of each idiom and role."""
    faults = Faults()
    ratings: dict[tuple[str, str], float] = {}
    for role, table in _read_sheets(paths, encoding, faults).items():
        values = defaultdict(list)
        for row, value in zip(table, table.numbers(VALUE_COLUMNS[role], faults), strict=True):
            if row["idiom"] and value is not None:
                values[row["idiom"]].append(value)
        known = dict.fromkeys(idiom for idiom, _ in ratings)
        respelled = reconcile(
            [idiom for idiom in values if idiom not in known],
            [idiom for idiom in known if idiom not in values],
            language,
        )
        ratings |= {(respelled.get(idiom, idiom), role): fmean(each) for idiom, each in values.items()}
    faults.raise_if_any()
    return ratings


def reconcile(spellings: Sequence[str], unrated: Sequence[str], language: Language) -> dict[str, str]:
    """Pair the spellings that only this sheet has with the idioms that only it lacks, one to one.

    All sheets rate the same items, so this may be bolder than linking is. Even so, two spellings must be
    close, and each must be closer to the other than to any third.
    """
    if not spellings or not unrated:
        return {}
    ours, theirs = ([_fixed_wordings(idiom, language) for idiom in side] for side in (spellings, unrated))
    similarity = np.array(
        [[max(starmap(fuzz.token_sort_ratio, product(one, other))) for other in theirs] for one in ours]
    )
    # Items with the same fixed words ("be big on", "be big with") differ in the rest of their spelling.
    tie_break = process.cdist(spellings, unrated, scorer=fuzz.ratio, processor=str.lower) / 1000
    score = similarity + tie_break
    best_in_row = score == score.max(axis=1, keepdims=True)
    best_in_column = score == score.max(axis=0, keepdims=True)
    alone = (best_in_row.sum(axis=1, keepdims=True) == 1) & (best_in_column.sum(axis=0, keepdims=True) == 1)
    paired = best_in_row & best_in_column & alone & (similarity >= SAME_ITEM_SIMILARITY)
    return {spellings[row]: unrated[column] for row, column in np.argwhere(paired)}


def _fixed_wordings(idiom: str, language: Language) -> set[str]:
    """The cloze sheet fills slots with pronouns, lists endings after slashes, and may stop before a slot."""
    words = idiom_words(idiom, language)
    free = SLOTS | language.pronouns | language.copulas
    verbs = {placeholder.split()[0] for placeholder in language.placeholders.verb}
    may_open_a_slot = language.prepositions | verbs
    wordings = set()
    for form in list(alternatives(words, language)) or [words]:
        fixed = [word for word in form if word not in free]
        while len(fixed) > 1 and fixed[-1] in may_open_a_slot:
            fixed.pop()
        wordings.add(" ".join(fixed))
    return wordings


def _read_sheets(paths: Sequence[Path], encoding: str, faults: Faults) -> dict[str, Table]:
    files = [file for path in paths for file in (sorted(path.glob("[!.]*.csv")) if path.is_dir() else [path])]
    sheets = {
        f"{file} [{name}]": (name, lines)
        for file in files
        if file.suffix.lower() in WORKBOOK_SUFFIXES
        for name, lines in workbook_sheets(file).items()
    }
    exports = [file for file in files if file.suffix.lower() not in WORKBOOK_SUFFIXES]
    tables = {}
    for role, column in VALUE_COLUMNS.items():
        with faults.gathering():
            found = [
                table_from_lines(lines, place, required=(column,), first_column="idiom")
                for place, (name, lines) in sheets.items()
                if header_key(role) in header_key(name)
            ] + [
                read_table(file, required=(column,), first_column="idiom", encoding=encoding, faults=faults)
                for file in exports
                if header_key(role) in header_key(file.stem)
            ]
            if len(found) == 1:
                tables[role] = found[0]
            else:
                name = role.upper().replace("_", " ")
                cause = f"needs one sheet or CSV file with {name} in its name, and has {len(found)}"
                faults.add(cause, paths[0])
    return tables
