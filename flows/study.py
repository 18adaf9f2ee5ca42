"""What a study.toml may say. docs/study.md explains each key."""

import codecs
from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator, model_validator

from idiometry.extract.corpus.shards import Format
from idiometry.extract.lm.items import Method

Similarity = Literal["cosine", "cka", "wasserstein"]
Aggregation = Literal["sum", "mean", "max", "gini", "entropy"]

_one_or_many = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
Name = Annotated[str, Field(min_length=1)]
Names = Annotated[list[Name], _one_or_many, Field(min_length=1)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


class PairsSection(Section):
    path: Names | None = None
    dataset: Literal["impli"] | None = None
    unmatched: Literal["fault", "skip"] = "fault"

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if (self.path is None) == (self.dataset is None):
            raise ValueError("give either `path` or `dataset`")
        return self


class IdiomsSection(Section):
    path: Names


class NormsSection(Section):
    name: Name
    path: Names
    format: Literal["table", "bulkes-tanner"] = "table"
    roles: dict[str, str] = {}
    links: Name | None = None


class CorpusSection(Section):
    name: Name
    path: Names
    format: Literal[Format, "counts"] | None = None
    text_column: Name = "text"
    parser: Name | None = None
    parse: Literal["candidates", "all"] = "candidates"
    vectors: bool = True
    corrections: Names | None = None
    words: Annotated[int, Field(ge=1, lt=2**63)] | None = None

    @property
    def is_counted(self) -> bool:
        """Whether `path` is a table of counts, and not the text."""
        tables = (".csv", ".tsv", ".xlsx")
        return self.format == "counts" or (
            not self.format and all(p.lower().endswith(tables) for p in self.path)
        )

    @model_validator(mode="after")
    def _keys_fit_the_format(self) -> Self:
        foreign = (
            {"text_column", "parser", "parse", "vectors", "corrections"} if self.is_counted else {"words"}
        )
        if given := sorted(foreign & self.model_fields_set):
            raise ValueError(f"`{given[0]}` is {'not' if self.is_counted else 'only'} for a table of counts")
        return self


class EncodersSection(Section):
    models: Names
    methods: Annotated[list[Method], _one_or_many, Field(min_length=1)] = ["standard"]
    device: Annotated[str, Field(pattern=r"^(cpu|mps|cuda(:\d+)?)$")] | None = None


class HeadlineSection(Section):
    model: Name | None = None
    method: Method | None = None
    layer: Annotated[int, Field(ge=0)] | None = None
    similarity: Similarity = "wasserstein"
    aggregation: Aggregation = "sum"
    corpus: Name | None = None


class AnalysisSection(Section):
    min_frequency: Annotated[int, Field(ge=1, lt=2**31)] = 30
    min_profile_frequency: Annotated[int, Field(ge=1, lt=2**31)] = 75


class Study(Section):
    title: str | None = None
    notice: str | None = None
    language: Name = "en"
    encoding: str = "utf-8"
    seed: Annotated[int, Field(ge=0, lt=2**31)] = 0
    pairs: PairsSection | None = None
    idioms: IdiomsSection | None = None
    norms: list[NormsSection] = []
    corpora: list[CorpusSection] = []
    encoders: EncodersSection | None = None
    headline: HeadlineSection = HeadlineSection()
    analysis: AnalysisSection = AnalysisSection()

    @field_validator("encoding")
    @classmethod
    def _is_known(cls, encoding: str) -> str:
        try:
            "".encode(encoding)
        except LookupError:
            raise ValueError(f"unknown encoding {encoding!r}") from None
        return codecs.lookup(encoding).name

    @property
    def models(self) -> list[str]:
        return list(dict.fromkeys(self.encoders.models)) if self.encoders else []

    @property
    def methods(self) -> list[Method]:
        return list(dict.fromkeys(self.encoders.methods)) if self.encoders else []

    @property
    def names_idioms(self) -> bool:
        return bool(self.pairs or self.idioms or self.norms or any(each.is_counted for each in self.corpora))

    @property
    def corpus_names(self) -> list[str]:
        return [corpus.name for corpus in self.corpora]
