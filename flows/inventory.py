"""A study's idioms: one spelling, pattern and type for each."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import polars as pl

from idiometry.errors import Fault, Faults, InputError
from idiometry.extract.corpus.citation import derive_pattern
from idiometry.extract.corpus.idiom_types import idiom_type
from idiometry.extract.corpus.parsing import Parser
from idiometry.extract.corpus.patterns import Pattern, parse_pattern
from idiometry.extract.corpus.span_finder import Found, Query, find_spans
from idiometry.extract.datasets.idioms import merge_spellings
from idiometry.extract.datasets.spelling import idiom_key
from idiometry.extract.languages import Language


class Inventory:
    """The idioms of the pairs and the list. `others`, such as norms, add theirs if they are all there is."""

    def __init__(
        self,
        pairs: pl.DataFrame | None,
        listed: pl.DataFrame | None,
        others: Iterable[pl.DataFrame],
        language: Language,
        faults: Faults,
    ) -> None:
        self._language = language
        named = [frame for frame in (pairs, listed) if frame is not None] or others
        rows = [row for frame in named for row in frame.iter_rows(named=True)]
        self._spellings = merge_spellings((row["idiom"] for row in rows), language)
        self.listed = None if listed is None else self.respelled(listed)
        details = {
            self._spellings[row["idiom"]]: {"file": row.get("file"), "line": row.get("line")} for row in rows
        }
        if self.listed is not None:
            details |= {row["idiom"]: row for row in self.listed.iter_rows(named=True)}
        self.patterns: dict[str, Pattern] = {}
        self.types: dict[str, str] = {}
        for idiom, row in details.items():
            with faults.gathering(row["file"], row["line"]):
                given = row.get("pattern")
                pattern = parse_pattern(given, language) if given else derive_pattern(idiom, language)
                self.patterns[idiom] = pattern
                self.types[idiom] = row.get("type") or idiom_type(pattern, language)

    def respelled(self, frame: pl.DataFrame) -> pl.DataFrame:
        """With each idiom in the study's spelling, or NULL if it is not one of the study's."""
        known = {idiom_key(idiom, self._language): idiom for idiom in self._spellings.values()}
        spellings = {each: known.get(idiom_key(each, self._language)) for each in frame["idiom"].unique()}
        return frame.with_columns(pl.col("idiom").replace_strict(spellings, return_dtype=pl.String))

    def table(self) -> pl.DataFrame:
        rows = [(idiom, self.types[idiom], str(pattern)) for idiom, pattern in self.patterns.items()]
        return pl.DataFrame(
            rows, schema=dict.fromkeys(("idiom", "idiom_type", "pattern"), pl.String), orient="row"
        )


def complete_pairs(
    listed: pl.DataFrame | None, language: Language, parser: Callable[[], Parser | None], queries: list[Query]
) -> list[Found | str]:
    """Find each query's span with the pattern that the study will give its idiom."""
    if listed is None and any(query.idiom is None for query in queries):
        raise InputError(Fault("pairs without an `idiom` column need an [idioms] list to take it from"))
    named = pl.DataFrame({"idiom": [query.idiom for query in queries]}, {"idiom": pl.String})
    # The study's own inventory reports faulty patterns, with their places.
    inventory = Inventory(named.drop_nulls(), listed, (), language, Faults())
    idioms = inventory.respelled(named.fill_null(""))["idiom"]
    usable = {
        index: replace(query, idiom=idiom)
        for index, (query, idiom) in enumerate(zip(queries, idioms, strict=True))
        if query.idiom is None or idiom in inventory.patterns
    }
    found = dict(
        zip(usable, find_spans(list(usable.values()), inventory.patterns, language, parser), strict=True)
    )
    return [found.get(index, f"{query.idiom!r} gives no pattern") for index, query in enumerate(queries)]
