"""Results kept on disk as immutable Parquet parts, so that a run computes only what is new."""

import hashlib
import json
import os
import uuid
from collections.abc import Collection, Iterable
from pathlib import Path

import polars as pl

from idiometry.errors import Fault, InputError

FORMAT_VERSION = 1
_FORMAT_KEY = "idiometry_format"


def digest(*values: object) -> str:
    """A key for anything that JSON can hold; sets count as sorted lists."""
    text = json.dumps(
        values, sort_keys=True, default=lambda each: sorted(each) if _is_set(each) else str(each)
    )
    return hashlib.sha256(text.encode()).hexdigest()[:24]


def _is_set(value: object) -> bool:
    return isinstance(value, set | frozenset)


class Parts:
    """One row per `key`. `scope` is whatever else determines the rows: weights, method, seed, version."""

    def __init__(self, root: Path, kind: str, *scope: object) -> None:
        self.folder = root / kind / digest(*scope)

    def missing(self, keys: Iterable[str]) -> list[str]:
        stored = {key for file in self._files() for key in self._keys(file)}
        return [key for key in dict.fromkeys(keys) if key not in stored]

    def write(self, rows: pl.DataFrame) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        draft = self.folder / f"{uuid.uuid4().hex}.tmp"
        with draft.open("wb") as file:
            rows.write_parquet(file, metadata={_FORMAT_KEY: str(FORMAT_VERSION)})
            file.flush()
            os.fsync(file.fileno())
        draft.replace(draft.with_suffix(".parquet"))

    def read(self, keys: Collection[str], schema: pl.Schema) -> pl.LazyFrame:
        """The stored rows of these keys, each once."""
        if not (files := self._files()):
            return pl.LazyFrame(schema=schema)
        rows = pl.scan_parquet(files, glob=False, hive_partitioning=False)
        return rows.filter(pl.col("key").is_in(list(keys))).filter(pl.col("key").is_first_distinct())

    def _files(self) -> list[Path]:
        return sorted(self.folder.glob("*.parquet"))

    def _keys(self, file: Path) -> list[str]:
        with file.open("rb") as opened:
            version = int(pl.read_parquet_metadata(opened)[_FORMAT_KEY])
        if version > FORMAT_VERSION:
            cause = f"the part has format {version}, and this version reads up to {FORMAT_VERSION}"
            raise InputError(Fault(f"{cause}; upgrade idiometry", file))
        return pl.read_parquet(file, columns=["key"], glob=False)["key"].to_list()
