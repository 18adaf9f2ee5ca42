"""Reads and checks everything that a study names, before any slow work starts."""

from functools import partial
from pathlib import Path

import polars as pl

from idiometry.errors import Faults, did_you_mean
from idiometry.extract.corpus.counting.local_index import token_bytes
from idiometry.extract.corpus.parsing import Parser, locate_parser
from idiometry.extract.corpus.scanning import Reading
from idiometry.extract.corpus.shards import Shard, list_shards
from idiometry.extract.datasets.counts import read_corrections, read_counts
from idiometry.extract.datasets.downloads import IDIOM_DECOMP_PAIRS
from idiometry.extract.datasets.idioms import read_idioms
from idiometry.extract.datasets.labelled_uses import read_labelled_uses
from idiometry.extract.datasets.links import Links, link_norms
from idiometry.extract.datasets.norms import read_norms
from idiometry.extract.datasets.pairs import conditions, read_impli, read_pairs
from idiometry.extract.hashing import file_hash
from idiometry.extract.languages import load_language
from idiometry.extract.lm.checkpoints import Checkpoint
from idiometry.extract.lm.weights import Weights, locate
from idiometry.extract.parts import digest
from idiometry.extract.paths import expand, shown
from idiometry.flows.encodings import check_encoder
from idiometry.flows.inventory import Inventory, complete_pairs
from idiometry.flows.study_file import StudyFile
from idiometry.flows.trajectories import list_checkpoints
from idiometry.warehouse.layout import check_location


class Inputs:
    """Raises one InputError with every fault that can be found without a model or a pass over a corpus."""

    def __init__(self, folder: Path, *, may_download: bool = True) -> None:
        self._may_download = may_download
        self.folder = folder.resolve()
        self.out = self.folder / "out"
        self.parts = self.out / "parts"
        self.staged = self.out / ".staged"
        self._faults = faults = Faults()
        self._file = StudyFile(self.folder, faults)
        self.study = self._file.study
        self.parse_stores: set[Path] = set()
        self.hashes: dict[str, str] = {}
        self._paths([self._file.path.name])
        with faults.gathering():
            check_location(self.out)
        language = None
        with self._file.gathering("language"):
            language = load_language(self.study.language, self.folder)
        if language is None:
            faults.raise_if_any()
        assert language is not None
        self.language = language
        self.left_out = Faults()
        listed = self._read_idioms()
        pairs, self.norms, counts = self._read_pairs(listed), self._read_norms(), self._read_counts()
        others = [
            *(frame.select(idiom="norm_idiom").unique(maintain_order=True) for frame in self.norms.values()),
            *counts.values(),
        ]
        self.inventory = Inventory(pairs, listed, others, language, faults)
        self.counts = {name: self._of_our_idioms(frame) for name, frame in counts.items()}
        self.corrections = self._read_corrections()
        self.pairs = None if pairs is None else self.inventory.respelled(pairs)
        self.condition = self._choose_condition()
        self.labelled_uses = self._read_labelled_uses()
        self.links = self._link_norms()
        self.corpora = self._list_corpora()
        self.index_folders = self._locate_indexes()
        self.weights = self._locate_models("encoders", self.study.models)
        self.causal_weights = self._locate_models(
            "surprisal", self.study.surprisal.models if self.study.surprisal else []
        )
        self.embedders = self._locate_embedders()
        self.checkpoints = self._list_checkpoints()
        faults.raise_if_any()

    def _paths(self, patterns: list[str]) -> list[Path]:
        """Files are hashed before they are read, so that an edit during the run counts as new."""
        paths = expand(patterns, self.folder)
        files = (file for path in paths for file in (sorted(path.iterdir()) if path.is_dir() else [path]))
        self.hashes |= {shown(file, self.folder): file_hash(file) for file in files if file.is_file()}
        return paths

    def _read_pairs(self, listed: pl.DataFrame | None) -> pl.DataFrame | None:
        if section := self.study.pairs:
            with self._file.gathering("pairs", "path" if section.path else "dataset"):
                if section.path is None:
                    self.hashes[IDIOM_DECOMP_PAIRS.name] = IDIOM_DECOMP_PAIRS.sha256
                    return read_impli(self.language)
                return read_pairs(
                    self._paths(section.path),
                    self.language,
                    partial(complete_pairs, listed, self.language, self._default_parser),
                    encoding=self.study.encoding,
                    unmatched=self.left_out if section.unmatched == "skip" else None,
                )
        return None

    def _default_parser(self) -> Parser | None:
        name = next((each.parser for each in self.study.corpora if each.parser), self.language.parser)
        parser = self._parser(name) if name else None
        return parser if parser and parser.identity else None

    def _parser(self, name: str | None, corpus: str | None = None) -> Parser:
        """Each corpus, and the pairs, have their own store of parses, which can be freed when they go."""
        self.parse_stores.add(store := self.parts / "parses" / digest(corpus))
        return locate_parser(name, self.language, self.folder, store, may_download=self._may_download)

    def _choose_condition(self) -> str | None:
        """The one named, or else the first. None is needed where no idiom is in several."""
        if self.pairs is None:
            return None
        rows = self.pairs.select("idiom", condition=conditions(self.pairs)).unique(maintain_order=True)
        known = rows["condition"].drop_nulls().unique(maintain_order=True).to_list()
        if (chosen := self.study.headline.condition) is None:
            return known[0] if rows["idiom"].is_duplicated().any() else None
        if str(chosen) not in known:
            hint = did_you_mean(str(chosen), known) if known else ""
            self._file.report(f"no pair has the condition {chosen!r}{hint}", "headline", "condition")
        return str(chosen)

    def _read_labelled_uses(self) -> pl.DataFrame | None:
        if section := self.study.figurative:
            with self._file.gathering("figurative", "path"):
                return read_labelled_uses(self._paths(section.path), encoding=self.study.encoding)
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
                    measure=section.measure,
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

    def _read_counts(self) -> dict[str, pl.DataFrame]:
        counts = {}
        for index, section in enumerate(self.study.corpora):
            if section.is_counted:
                with self._file.gathering("corpora", index, "path"):
                    paths = self._paths(section.path)
                    counts[section.name] = read_counts(paths, self.language, encoding=self.study.encoding)
        return counts

    def _of_our_idioms(self, counts: pl.DataFrame) -> pl.DataFrame:
        ours = self.inventory.respelled(counts.with_columns(typed="idiom"))
        for typed, file, line in (
            ours.filter(pl.col("idiom").is_null()).select("typed", "file", "line").rows()
        ):
            self.left_out.add(f"{typed!r} is not one of the study's idioms", file, line)
        return ours.drop_nulls("idiom").select("idiom", "construction", "count")

    def _read_corrections(self) -> dict[str, pl.DataFrame]:
        corrections = {}
        for index, section in enumerate(self.study.corpora):
            if section.corrections:
                with self._file.gathering("corpora", index, "corrections"):
                    paths = self._paths(section.corrections)
                    corrections[section.name] = read_corrections(paths, encoding=self.study.encoding)
        return corrections

    def _list_corpora(self) -> dict[str, tuple[list[Shard], Reading]]:
        corpora = {}
        for index, section in enumerate(self.study.corpora):
            if section.sketch_engine and self.language.code != "en":
                self._file.report(
                    "queries are written for Sketch Engine's English tags only", "corpora", index
                )
            if not section.is_searched or section.format == "counts":
                continue
            shards, parser = [], None
            with self._file.gathering("corpora", index, "path"):
                shards = list_shards(section.path, self.folder, section.format)
            if not all(shard.is_parsed for shard in shards):
                with self._file.gathering("corpora", index, "parser"):
                    parser = self._parser(section.parser, section.name)
            options = (self.study.encoding, section.text_column, parser, section.parse == "all")
            corpora[section.name] = shards, Reading(self.language, *options)
        return corpora

    def _locate_indexes(self) -> dict[str, Path]:
        folders = {}
        for index, section in enumerate(self.study.indexes):
            if section.path:
                with self._file.gathering("indexes", index, "path"):
                    folders[section.name] = expand([section.path], self.folder)[0]
                    token_bytes(folders[section.name], has_tokenizer=bool(section.tokenizer))
        return folders

    def _locate_models(self, section: str, models: list[str]) -> dict[str, Weights]:
        located = {}
        for model in models:
            with self._file.gathering(section, "models"):
                located[model] = weights = locate(model, self.folder, may_download=self._may_download)
                if section == "encoders" and self.pairs is not None and self._may_download:
                    check_encoder(weights, self.pairs, self.study, self.parts)
        return located

    def _locate_embedders(self) -> dict[str, Weights]:
        located: dict[str, Weights] = {}
        for name in ("predictions", "figurative"):
            section = getattr(self.study, name)
            if (
                section
                and self.language.code != "en"
                and section.model_fields_set.isdisjoint({"model", "models"})
            ):
                self._file.report(f"the default model is English; name one for {self.language.code!r}", name)
            else:
                located |= self._locate_models(name, self.study.sentence_encoders(name))
        return located

    def _list_checkpoints(self) -> dict[str, list[Checkpoint]]:
        listed = {}
        for index, section in enumerate(self.study.checkpoints):
            with self._file.gathering("checkpoints", index):
                listed[section.label] = list_checkpoints(section, self.folder, self.parts)
        return listed
