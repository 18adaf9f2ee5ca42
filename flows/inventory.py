"""A study's idioms: one spelling, pattern and type for each."""

from collections.abc import Iterable

import polars as pl

from idiometry.errors import Faults
from idiometry.extract.corpus.citation import derive_pattern
from idiometry.extract.corpus.idiom_types import idiom_type
from idiometry.extract.corpus.patterns import Pattern, parse_pattern
from idiometry.extract.datasets.idioms import merge_spellings
from idiometry.extract.languages import Language


class Inventory:
    """The idioms of the pairs and the list. Norms add theirs only if they are all that there is."""

    def __init__(
        self,
        pairs: pl.DataFrame | None,
        listed: pl.DataFrame | None,
        norms: Iterable[pl.DataFrame],
        language: Language,
        faults: Faults,
    ) -> None:
        named = [frame for frame in (pairs, listed) if frame is not None]
        named = named or [frame.select(idiom="norm_idiom") for frame in norms]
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
        return frame.with_columns(pl.col("idiom").replace_strict(self._spellings, return_dtype=pl.String))

    def table(self) -> pl.DataFrame:
        rows = [(idiom, self.types[idiom], str(pattern)) for idiom, pattern in self.patterns.items()]
        return pl.DataFrame(
            rows, schema=dict.fromkeys(("idiom", "idiom_type", "pattern"), pl.String), orient="row"
        )
