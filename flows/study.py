"""What a study.toml may say. docs/study.md explains each key."""

import codecs
from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator, model_validator

from idiometry.extract.corpus.shards import Format
from idiometry.extract.lm.items import Method, Precision

Similarity = Literal["cosine", "cka", "wasserstein"]
Aggregation = Literal["sum", "mean", "max", "gini", "entropy"]

_SENTENCE_ENCODER = "sentence-transformers/all-mpnet-base-v2"

_one_or_many = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
Name = Annotated[str, Field(min_length=1)]
Names = Annotated[list[Name], _one_or_many, Field(min_length=1)]
Device = Annotated[str, Field(pattern=r"^(cpu|mps|cuda(:\d+)?)$")]
Url = Annotated[str, Field(pattern=r"^https?://[\w.-]+(:\d{1,5})?(/[\w./~-]*)?$")]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)

    def with_one_of(self, *keys: str) -> Self:
        if sum(bool(getattr(self, key)) for key in keys) != 1:
            raise ValueError(f"give one of {', '.join(f'`{key}`' for key in keys)}")
        return self


class PairsSection(Section):
    path: Names | None = None
    dataset: Literal["impli"] | None = None
    unmatched: Literal["fault", "skip"] = "fault"

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        return self.with_one_of("path", "dataset")


class IdiomsSection(Section):
    path: Names


class NormsSection(Section):
    name: Name
    path: Names
    format: Literal["table", "bulkes-tanner"] = "table"
    roles: dict[str, str] = {}
    measure: Name | None = None
    links: Name | None = None


class CorpusSection(Section):
    name: Name
    path: Names = []
    sketch_engine: Name | None = None
    url: Url | None = None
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
        is_table = bool(self.path) and all(path.lower().endswith(tables) for path in self.path)
        return self.format == "counts" or (not self.format and is_table)

    @property
    def is_searched(self) -> bool:
        return not (self.is_counted or self.sketch_engine)

    @model_validator(mode="after")
    def _keys_fit_the_source(self) -> Self:
        foreign = (
            {"words"} if self.is_searched else {"text_column", "parser", "parse", "vectors", "corrections"}
        )
        if given := sorted(foreign & self.model_fields_set):
            raise ValueError(
                f"`{given[0]}` is {'only' if self.is_searched else 'not'} for counts made elsewhere"
            )
        return self.with_one_of("path", "sketch_engine")


class EncodersSection(Section):
    models: Names
    methods: Annotated[list[Method], _one_or_many, Field(min_length=1)] = ["standard"]
    device: Device | None = None
    precision: Precision = "float32"


class SurprisalSection(Section):
    models: Names
    device: Device | None = None


class CheckpointsSection(Section):
    name: Name | None = None
    repository: Name | None = None
    path: Names | None = None
    branches: Name = "*"
    stage: Annotated[int, Field(ge=0)] = 1
    count: Annotated[int, Field(ge=2)] = 100
    index: Name | None = None
    device: Device | None = None
    precision: Precision = "float32"

    @property
    def label(self) -> str:
        return self.name or self.repository or ", ".join(self.path or ())

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        return self.with_one_of("repository", "path")


class IndexSection(Section):
    name: Name
    remote: Name | None = None
    url: Url | None = None
    corpus: Name | None = None
    path: Name | None = None
    tokenizer: Name | None = None

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        return self.with_one_of("remote", "corpus", "path")


class PredictionsSection(Section):
    models: Names = [
        _SENTENCE_ENCODER,
        "sentence-transformers/all-roberta-large-v1",
        "google-bert/bert-base-uncased",
    ]


class FigurativeSection(Section):
    path: Names
    model: Name = _SENTENCE_ENCODER
    max_examples: Annotated[int, Field(ge=1)] = 10_000
    max_hits_per_idiom: Annotated[int, Field(ge=1)] = 200


class ClusterSection(Section):
    address: Annotated[str, Field(pattern=r"^(tcp|tls)://\S+$")]


class HeadlineSection(Section):
    model: Name | None = None
    method: Method | None = None
    layer: Annotated[int, Field(ge=0)] | None = None
    similarity: Similarity = "wasserstein"
    aggregation: Aggregation = "sum"
    corpus: Name | None = None
    condition: Name | int | None = None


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
    surprisal: SurprisalSection | None = None
    checkpoints: list[CheckpointsSection] = []
    indexes: list[IndexSection] = []
    predictions: PredictionsSection | None = None
    figurative: FigurativeSection | None = None
    cluster: ClusterSection | None = None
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

    def sentence_encoders(self, section: str) -> list[str]:
        """The models of [predictions] or [figurative]."""
        if (settings := getattr(self, section)) is None:
            return []
        return list(dict.fromkeys(settings.models)) if section == "predictions" else [settings.model]

    @property
    def methods(self) -> list[Method]:
        return list(dict.fromkeys(self.encoders.methods)) if self.encoders else []

    @property
    def precision(self) -> Precision:
        return self.encoders.precision if self.encoders else "float32"

    @property
    def names_idioms(self) -> bool:
        return bool(self.pairs or self.idioms or self.norms or any(each.is_counted for each in self.corpora))

    @property
    def corpus_names(self) -> list[str]:
        return [corpus.name for corpus in self.corpora]
