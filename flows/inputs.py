"""Reads and checks everything that a study names, before any slow work starts."""

from pathlib import Path

import polars as pl

from idiometry.errors import Faults
from idiometry.extract.corpus.shards import Shard, list_shards
from idiometry.extract.datasets.idioms import read_idioms
from idiometry.extract.datasets.links import Links, link_norms
from idiometry.extract.datasets.norms import read_norms
from idiometry.extract.datasets.pairs import read_impli, read_pairs
from idiometry.extract.languages import load_language
from idiometry.extract.lm.weights import Weights, locate
from idiometry.extract.paths import expand
from idiometry.flows.encodings import check_encoder
from idiometry.flows.inventory import Inventory
from idiometry.flows.study_file import StudyFile
from idiometry.warehouse.layout import check_location


class Inputs:
    """Raises one InputError with every fault that can be found without a model or a pass over a corpus."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.out = self.folder / "out"
        self.parts = self.out / "parts"
        self.staged = self.out / ".staged"
        self._faults = faults = Faults()
        self._file = StudyFile(self.folder, faults)
        self.study = self._file.study
        self.files = [self._file.path]
        with faults.gathering():
            check_location(self.out)
        language = None
        with self._file.gathering("language"):
            language = load_language(self.study.language, self.folder)
        if language is None:
            faults.raise_if_any()
        assert language is not None
        self.language = language
        pairs, listed, self.norms = self._read_pairs(), self._read_idioms(), self._read_norms()
        self.inventory = Inventory(pairs, listed, self.norms.values(), language, faults)
        self.pairs = None if pairs is None else self.inventory.respelled(pairs)
        self.links = self._link_norms()
        self.shards = self._list_shards()
        self.weights = self._locate_models()
        faults.raise_if_any()

    def _paths(self, patterns: list[str]) -> list[Path]:
        paths = expand(patterns, self.folder)
        self.files += paths
        return paths

    def _read_pairs(self) -> pl.DataFrame | None:
        if section := self.study.pairs:
            with self._file.gathering("pairs", "path" if section.path else "dataset"):
                if section.path is None:
                    return read_impli(self.language)
                return read_pairs(self._paths(section.path), self.language, encoding=self.study.encoding)
        return None

    def _read_idioms(self) -> pl.DataFrame | None:
        if section := self.study.idioms:
            with self._file.gathering("idioms", "path"):
                return read_idioms(self._paths(section.path), self.language, encoding=self.study.encoding)
        return None

    def _read_norms(self) -> dict[str, pl.DataFrame]:
        norms = {}
        for index, section in enumerate(self.study.norms):
            with self._file.gathering("norms", index, "path"):
                norms[section.name] = read_norms(
                    self._paths(section.path),
                    self.language,
                    format=section.format,
                    roles=section.roles,
                    encoding=self.study.encoding,
                )
        return norms

    def _link_norms(self) -> dict[str, Links]:
        links: dict[str, Links] = {}
        if self._faults.found:
            return links  # With idioms missing, a sound link file would look faulty.
        for index, section in enumerate(self.study.norms):
            with self._file.gathering("norms", index, "links"):
                links[section.name] = link_norms(
                    list(self.inventory.patterns),
                    self.norms[section.name]["norm_idiom"].to_list(),
                    self.language,
                    self._paths([section.links])[0] if section.links else None,
                    encoding=self.study.encoding,
                )
        return links

    def _list_shards(self) -> dict[str, list[Shard]]:
        shards = {}
        for index, section in enumerate(self.study.corpora):
            with self._file.gathering("corpora", index, "path"):
                shards[section.name] = list_shards(section.path, self.folder)
        return shards

    def _locate_models(self) -> dict[str, Weights]:
        located = {}
        if self.pairs is not None:
            for model in self.study.models:
                with self._file.gathering("encoders", "models"):
                    located[model] = locate(model, self.folder)
                    check_encoder(located[model], self.pairs, self.study, self.parts)
        return located
