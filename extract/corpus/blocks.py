"""Streams a corpus file, compressed or not, as blocks that end where a sentence or a record does."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import numpy as np
import pyarrow as pa

from idiometry.errors import Fault, InputError

MAX_RECORD_BYTES = 256 << 20
COMPRESSIONS = {".gz": "gzip", ".zst": "zstd"}
LINE_END = (b"\n",)
BLANK_LINE = (b"\n\n", b"\n\r\n")


@dataclass(frozen=True)
class Block:
    file: str
    line: int
    """The line of the file on which the block starts."""
    data: bytes
    """UTF-8."""
    file_bytes: int
    """How much of the file, as stored, was read for this block."""

    def text(self) -> str:
        try:
            return self.data.decode()
        except UnicodeDecodeError as error:
            raise _undecodable(
                self.file, self.line + self.data.count(b"\n", 0, error.start), "utf-8"
            ) from None


def read_blocks(
    path: Path, name: str, *, size: int, boundaries: tuple[tuple[bytes, ...], ...], encoding: str
) -> Iterator[Block]:
    """Blocks of about `size` bytes, cut after the best kind of boundary that they hold."""
    line, rest, stored = 1, b"", 0
    with path.open("rb") as file:
        try:
            stream = _as_utf8(
                pa.input_stream(file, compression=COMPRESSIONS.get(path.suffix.lower())), encoding
            )
            rest = stream.read(size).removeprefix(codecs.BOM_UTF8)
            while chunk := stream.read(size):
                cut = _last_boundary(rest, boundaries)
                if len(rest) - cut > MAX_RECORD_BYTES:
                    raise InputError(
                        Fault(f"one line or sentence is over {MAX_RECORD_BYTES >> 20} MB", name, line)
                    )
                data, rest = rest[:cut], rest[cut:] + chunk
                if data:
                    yield Block(name, line, data, file.tell() - stored)
                    line, stored = (
                        line + int(np.count_nonzero(np.frombuffer(data, np.uint8) == 10)),
                        file.tell(),
                    )
        except UnicodeError:
            raise _undecodable(name, None, encoding) from None
        except (OSError, pa.ArrowException) as error:
            raise InputError(Fault(f"the file is truncated or damaged ({error})", name)) from None
        yield Block(name, line, rest, path.stat().st_size - stored)


def _as_utf8(stream: IO[bytes], encoding: str) -> IO[bytes]:
    is_utf8 = re.fullmatch(r"utf-8(-sig)?", codecs.lookup(encoding).name)
    return stream if is_utf8 else codecs.EncodedFile(stream, "utf-8", encoding)


def _last_boundary(data: bytes, boundaries: tuple[tuple[bytes, ...], ...]) -> int:
    for marks in boundaries:
        for mark in marks:
            if (found := data.rfind(mark)) >= 0:
                return found + len(mark)
    return 0


def _undecodable(file: str, line: int | None, encoding: str) -> InputError:
    cause = f'the file is not {encoding}; name its encoding in the study, such as encoding = "cp1252"'
    return InputError(Fault(cause, file, line))
