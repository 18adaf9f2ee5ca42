"""The files of a corpus."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from idiometry.errors import Fault, InputError
from idiometry.extract.corpus.blocks import COMPRESSIONS
from idiometry.extract.paths import expand, shown

Format = Literal["conllu", "cupt"]
FORMATS: dict[str, Format] = {".conllu": "conllu", ".conll": "conllu", ".cupt": "cupt"}


@dataclass(frozen=True)
class Shard:
    name: str
    path: Path
    format: Format

    @cached_property
    def size(self) -> int:
        return self.path.stat().st_size

    @cached_property
    def identity(self) -> str:
        with self.path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()


def list_shards(patterns: Iterable[str], folder: Path) -> list[Shard]:
    """The files that the paths or globs name. A folder gives every corpus file below it."""
    files: list[Path] = []
    for path in expand(patterns, folder):
        if path.is_dir():
            inside = [
                each for each in sorted(path.rglob("[!.]*")) if each.is_file() and _format_of(each.name)
            ]
            if not inside:
                raise InputError(Fault(f"the folder has no corpus files ({', '.join(FORMATS)})", path))
            files += inside
        else:
            files.append(path)
    return [_shard(path, folder) for path in {each.resolve(): each for each in files}.values()]


def _shard(path: Path, folder: Path) -> Shard:
    if (found := _format_of(path.name)) is None:
        raise InputError(Fault(f"a corpus file's name ends in one of {', '.join(FORMATS)}", path))
    return Shard(shown(path, folder), path, found)


def _format_of(name: str) -> Format | None:
    path = Path(name.lower())
    return FORMATS.get((path.with_suffix("") if path.suffix in COMPRESSIONS else path).suffix)
