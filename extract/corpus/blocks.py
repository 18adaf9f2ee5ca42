"""Streams a corpus file, compressed or not, as blocks that end where a sentence or a record does."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO

import numpy as np
import polars as pl
import pyarrow as pa

from idiometry.errors import Fault, InputError, did_you_mean
from idiometry.extract.corpus.shards import Format, Shard

MAX_RECORD_BYTES = 32 << 20
# A block of raw text is the unit of parsing, so it is small enough to keep all cores busy.
BLOCK_BYTES = {"conllu": 16 << 20, "cupt": 16 << 20, "text": 2 << 20, "jsonl": 2 << 20, "parquet": 2 << 20}
ID_COLUMN = "id"

_BLANK_LINE = (b"\n\n", b"\n \n")
_BOUNDARIES = {
    "conllu": _BLANK_LINE,
    "cupt": _BLANK_LINE,
    "text": (*_BLANK_LINE, b".\n", b". ", b"\n", b" "),
    "jsonl": (b"\n",),
}


@dataclass(frozen=True)
class Block:
    file: str
    format: Format
    line: int
    """The line of the file, or the row of a Parquet file, on which the block starts."""
    data: bytes
    """UTF-8. Rows of Parquet come as JSON Lines."""
    file_bytes: int
    """How much of the file, as stored, was read for this block."""

    def text(self) -> str:
        try:
            return self.data.decode()
        except UnicodeDecodeError as error:
            line = self.line + self.data.count(b"\n", 0, error.start)
            raise _undecodable(self.file, line, "utf-8") from None


def read_blocks(shard: Shard, *, encoding: str, text_column: str) -> Iterator[Block]:
    """At least one block, even of an empty file."""
    with shard.open() as file:
        try:
            if shard.format == "parquet":
                yield from _row_blocks(file, shard, text_column)
            else:
                yield from _line_blocks(file, shard, encoding)
        except LookupError:
            raise InputError(Fault(f"unknown encoding {encoding!r}")) from None
        except UnicodeError:
            raise _undecodable(shard.name, None, encoding) from None
        except (OSError, pa.ArrowException) as error:
            raise InputError(Fault(f"the file is truncated or damaged ({error})", shard.name)) from None


def _line_blocks(file: IO[bytes], shard: Shard, encoding: str) -> Iterator[Block]:
    if shard.compression and not shard.size:
        raise OSError("the archive has no bytes")
    line, stored, size = 1, 0, BLOCK_BYTES[shard.format]
    stream = _as_utf8(
        pa.CompressedInputStream(file, shard.compression) if shard.compression else file, encoding
    )
    rest = _read(stream, size).removeprefix(codecs.BOM_UTF8)
    if b"\0" in rest[:1024]:  # UTF-16 without a byte-order mark is valid UTF-8.
        raise _undecodable(shard.name, 1, encoding)
    while chunk := _read(stream, size):
        cut = _last_boundary(rest, _BOUNDARIES[shard.format])
        if len(rest) - cut > MAX_RECORD_BYTES:
            cause = f"one line or sentence is over {MAX_RECORD_BYTES >> 20} MB"
            raise InputError(Fault(cause, shard.name, line))
        data, rest = rest[:cut], rest[cut:] + chunk
        if data:
            yield Block(shard.name, shard.format, line, data, file.tell() - stored)
            line += int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))
            stored = file.tell()
    yield Block(shard.name, shard.format, line, rest, shard.size - stored)


def _read(stream: IO[bytes], size: int) -> bytes:
    """With any system's line ends as line feeds."""
    data = stream.read(size)
    while data.endswith(b"\r") and (more := stream.read(1024)):
        data += more
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data


def _row_blocks(file: IO[bytes], shard: Shard, text_column: str) -> Iterator[Block]:
    from pyarrow.parquet import ParquetFile

    table = ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
    names, rows = table.schema_arrow.names, table.metadata.num_rows
    if text_column not in names:
        raise InputError(Fault(missing_text(text_column, names), shard.name))
    line = 1
    # Text takes some three times its stored size.
    batch_rows = max(1, min(rows * BLOCK_BYTES["parquet"] // (3 * shard.size), 20_000))
    for batch in table.iter_batches(batch_rows, columns=list({text_column, ID_COLUMN} & set(names))):
        data = pl.DataFrame(batch).cast({pl.Binary: pl.String}).write_ndjson().encode()
        yield Block(shard.name, "parquet", line, data, shard.size * len(batch) // rows)
        line += len(batch)
    if not rows:
        yield Block(shard.name, "parquet", line, b"", shard.size)


def missing_text(text_column: str, names: list[str]) -> str:
    return (
        f"there is no {text_column!r}; name the text's key as `text_column`{did_you_mean(text_column, names)}"
    )


def _as_utf8(stream: IO[bytes], encoding: str) -> IO[bytes]:
    is_utf8 = re.fullmatch(r"utf-8(-sig)?", codecs.lookup(encoding).name)
    return stream if is_utf8 else codecs.EncodedFile(stream, "utf-8", encoding)


def _last_boundary(data: bytes, marks: tuple[bytes, ...]) -> int:
    """The end of the last mark of the best kind that `data` holds."""
    return next((found + len(mark) for mark in marks if (found := data.rfind(mark)) >= 0), 0)


def _undecodable(file: str, line: int | None, encoding: str) -> InputError:
    cause = f'the file is not {encoding}; name its encoding in the study, such as encoding = "cp1252"'
    return InputError(Fault(cause, file, line))
