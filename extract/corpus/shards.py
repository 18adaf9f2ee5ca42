"""The files of a corpus, on disk or in a data set on the Hugging Face Hub."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, Literal

from idiometry.errors import Fault, Faults, InputError
from idiometry.extract.hashing import file_hash
from idiometry.extract.paths import expand, shown

Format = Literal["conllu", "cupt", "text", "jsonl", "parquet"]
FORMATS: dict[str, Format] = {
    ".conllu": "conllu",
    ".conll": "conllu",
    ".cupt": "cupt",
    ".txt": "text",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",
    ".parquet": "parquet",
}
COMPRESSIONS = {".gz": "gzip", ".zst": "zstd"}
HUB_PREFIX = "hf://"

_ABOUT_THE_CORPUS = re.compile(r"(readme|licen[cs]e|notice)(\.\w+)?\.txt", re.IGNORECASE)


@dataclass(frozen=True)
class Shard:
    name: str
    location: str
    format: Format
    size: int

    @property
    def is_parsed(self) -> bool:
        return self.format in ("conllu", "cupt")

    @property
    def compression(self) -> str | None:
        return COMPRESSIONS.get(Path(self.name.lower()).suffix)

    @property
    def text_bytes(self) -> int:
        """A rough size without compression."""
        return self.size * (4 if self.compression or self.format == "parquet" else 1)

    @cached_property
    def identity(self) -> str:
        """A hash of the content."""
        return file_hash(Path(self.location))

    def open(self) -> IO[bytes]:
        return Path(self.location).open("rb")


def list_shards(patterns: Iterable[str], folder: Path, format: Format | None = None) -> list[Shard]:
    """The files that the paths or globs name. A folder gives every corpus file below it.

    Without `format`, each file's name tells it.
    """
    patterns, faults = list(patterns), Faults()
    paths = expand((each for each in patterns if not each.startswith(HUB_PREFIX)), folder)
    files = [file for path in paths for file in (_files_in(path, format) if path.is_dir() else [path])]
    shards = []
    for file in {each.resolve(): each for each in files}.values():
        with faults.gathering(file):
            kind = format or require_format(file.name)
            shards.append(Shard(shown(file, folder), str(file.absolute()), kind, file.stat().st_size))
    faults.raise_if_any()
    if remote := [each for each in patterns if each.startswith(HUB_PREFIX)]:
        from idiometry.extract.corpus.hub import list_hub_shards

        shards += list_hub_shards(remote, format)
    return shards


def require_format(name: str) -> Format:
    if (found := _format_of(name)) is None:
        cause = f"the name {name!r} does not tell the format ({', '.join(FORMATS)}); give it as `format`"
        raise InputError(Fault(cause))
    return found


def _files_in(folder: Path, format: Format | None) -> list[Path]:
    files = [
        file
        for file in sorted(folder.rglob("*"))
        if file.is_file()
        and not any(part.startswith(".") for part in file.relative_to(folder).parts)
        and not _ABOUT_THE_CORPUS.fullmatch(file.name)
        and (_format_of(file.name) or format) is not None
        and format in (None, _format_of(file.name) or format)
    ]
    if not files:
        raise InputError(Fault(f"the folder has no corpus files ({', '.join(FORMATS)})", folder))
    # A treebank is released with the plain text of each file beside it, which must not count twice.
    parsed = {_uncompressed(file).with_suffix("") for file in files if _format_of(file.name) == "conllu"}
    return [
        file
        for file in files
        if _format_of(file.name) != "text" or _uncompressed(file).with_suffix("") not in parsed
    ]


def _format_of(name: str) -> Format | None:
    return FORMATS.get(_uncompressed(Path(name)).suffix.lower())


def _uncompressed(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in COMPRESSIONS else path
