"""Results kept on disk as immutable Parquet parts, so that a run computes only what is new."""

import hashlib
import io
import json
import os
import uuid
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import polars as pl

from idiometry.errors import Fault, InputError
from idiometry.files import sha256
from idiometry.progress import notify

FORMAT_VERSION = 1
_FORMAT_KEY = "idiometry_format"
_NAME_LENGTH = 32

_recordings: list[set[Path]] = []


def digest(*values: object) -> str:
    """A key for anything that JSON can hold; sets count as sorted lists."""
    text = json.dumps(
        values, sort_keys=True, default=lambda each: sorted(each) if _is_set(each) else str(each)
    )
    return hashlib.sha256(text.encode()).hexdigest()[:24]


def _is_set(value: object) -> bool:
    return isinstance(value, set | frozenset)


@contextmanager
def recording_use() -> Iterator[set[Path]]:
    """The files and folders that the block has a use for."""
    _recordings.append(used := set[Path]())
    try:
        yield used
    finally:
        _recordings[:] = [each for each in _recordings if each is not used]


def mark_used(path: Path) -> None:
    for used in _recordings:
        used.add(path)


class Parts:
    """One row per `key`. `scope` is whatever else determines the rows: weights, method, seed, version.

    A part is named by the hash of its content, so damage shows, and its rows count as missing.
    """

    def __init__(self, root: Path, kind: str, *scope: object) -> None:
        self.folder = root / kind / digest(*scope)

    def missing(self, keys: Iterable[str]) -> list[str]:
        wanted = dict.fromkeys(keys)
        stored = {key for held in self._holding(wanted).values() for key in held}
        return [key for key in wanted if key not in stored]

    def write(self, rows: pl.DataFrame) -> None:
        rows.write_parquet(content := io.BytesIO(), metadata={_FORMAT_KEY: str(FORMAT_VERSION)})
        self.folder.mkdir(parents=True, exist_ok=True)
        draft = self.folder / f"{uuid.uuid4().hex}.tmp"
        try:
            with draft.open("wb") as file:
                file.write(content.getbuffer())
                file.flush()
                os.fsync(file.fileno())
            name = hashlib.sha256(content.getbuffer()).hexdigest()[:_NAME_LENGTH]
            mark_used(draft.replace(self.folder / f"{name}.parquet"))
        finally:
            draft.unlink(missing_ok=True)

    def read(self, keys: Collection[str], schema: pl.Schema) -> pl.LazyFrame:
        """The stored rows of these keys, each once."""
        if not (files := list(self._holding(set(keys)))):
            return pl.LazyFrame(schema=schema)
        rows = pl.scan_parquet(files, glob=False, hive_partitioning=False)
        return rows.filter(pl.col("key").is_in(list(keys))).filter(pl.col("key").is_first_distinct())

    def _holding(self, keys: Collection[str]) -> dict[Path, list[str]]:
        """The parts that hold any of the keys, with all of their own."""
        holding = {}
        for file in sorted(self.folder.glob("[0-9a-f]" * _NAME_LENGTH + ".parquet")):
            status = file.stat()
            if not _is_whole(file, status.st_size, status.st_ctime_ns):
                notify(f"{file} is damaged, so its results will be computed again")
                continue
            held = _keys(file)
            if any(key in keys for key in held):
                holding[file] = held
                mark_used(file)
        return holding


@cache
def _is_whole(file: Path, *_stamp: int) -> bool:
    if sha256(file).startswith(file.stem):
        return True
    file.replace(file.with_suffix(".damaged"))
    return False


def _keys(file: Path) -> list[str]:
    with file.open("rb") as opened:
        version = int(pl.read_parquet_metadata(opened)[_FORMAT_KEY])
    if version > FORMAT_VERSION:
        cause = f"the part has format {version}, and this version reads up to {FORMAT_VERSION}"
        raise InputError(Fault(f"{cause}; upgrade idiometry", file))
    return pl.read_parquet(file, columns=["key"], glob=False)["key"].to_list()
