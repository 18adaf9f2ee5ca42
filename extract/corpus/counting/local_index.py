"""Counts in an infini-gram index on disk: one built from a study's corpus, or one that the user has."""

import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from idiometry.errors import Fault, InputError
from idiometry.extract.corpus.scanning import Passage, Reading, scan
from idiometry.extract.corpus.shards import Shard
from idiometry.extract.languages import APOSTROPHES

# Stored indexes are keyed by this. Raise it when their content changes, and only then.
VERSION = 1
BYTES_PER_TEXT_BYTE = 5
_SHARD_BYTES = 256 << 20
_NEW_DOCUMENT = b"\xff"
_NO_PREFETCH = {"ds_prefetch_depth": 0, "sa_prefetch_depth": 0, "od_prefetch_depth": 0}


def spaced(texts: pl.Series) -> pl.Series:
    """With a space on both sides of every word and mark, a count of bytes respects word boundaries."""
    words = texts.str.replace_all(f"[{APOSTROPHES}]", "'").str.extract_all(r"\w+|[^\w\s]")
    return " " + words.list.join(" ") + " "


def build_index(shards: Sequence[Shard], reading: Reading, folder: Path) -> None:
    """An index of the bytes of spaced text. `folder` appears only when it is whole."""
    _engine_class()
    # The indexer hands its paths to a shell unquoted, and trusts whatever a folder already holds.
    with tempfile.TemporaryDirectory() as draft:
        if not re.fullmatch(r"[\w/.-]+", draft, re.ASCII):
            raise InputError(
                Fault(f"infini-gram cannot build in {draft}; set TMPDIR to a plainly named folder")
            )
        blocks = (
            block
            for _, some in scan(shards, reading, _spaced_text, "Reading for the index")
            for block in some
        )
        files, probes = _write_text(blocks, Path(draft))
        options = {"data_dir": draft, "save_dir": draft, "token_dtype": "u8", "shards": files, "mem": 4}
        # More processes than one make it panic on a small text, and its own file limit can be refused.
        options |= {"cpus": 1 if sum(shard.text_bytes for shard in shards) < 8 << 20 else 2, "ulimit": 256}
        command = [
            sys.executable,
            "-m",
            "infini_gram.indexing",
            *(f"--{key}={value}" for key, value in options.items()),
        ]
        built = subprocess.run(command, capture_output=True, text=True, check=False)
        if built.returncode or not all(
            _engine(Path(draft), "u8").count(list(each))["count"] for each in probes
        ):
            raise OSError(f"infini-gram could not build the index: {(built.stdout + built.stderr)[-500:]}")
        folder.parent.mkdir(parents=True, exist_ok=True)
        shutil.rmtree(moving := folder.with_suffix(".tmp"), ignore_errors=True)
        shutil.copytree(draft, moving)
        moving.rename(folder)


def count_in_built(folder: Path, forms: Sequence[str]) -> list[int]:
    engine = _engine(folder, "u8")
    return [engine.count(list(form.encode()))["count"] for form in spaced(pl.Series(forms, dtype=pl.String))]


def count_in_given(folder: Path, tokenizer: Any | None, forms: Sequence[str]) -> list[int]:
    """In an index of a transformers tokenizer's ids or, without one, of bytes."""
    width = token_bytes(folder, has_tokenizer=tokenizer is not None)
    engine = _engine(folder, f"u{8 * width}")
    if tokenizer is None:
        encode, decode = (lambda text: list(text.encode())), (lambda ids: bytes(ids).decode(errors="replace"))
    else:
        encode = lambda text: tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True)  # noqa: E731
        decode = tokenizer.decode
    return [_whole_word_count(engine, form, encode, decode, 256**width - 1) for form in forms]


def _whole_word_count(
    engine: Any,
    form: str,
    encode: Callable[[str], list[int]],
    decode: Callable[[list[int]], str],
    separator: int,
) -> int:
    def joins(left: list[int], right: list[int]) -> bool:
        """Whether two runs of tokens meet within a word."""
        first, both = decode(left), decode(left + right)
        return separator not in left + right and bool(
            re.fullmatch(r"\w\w", both[len(first) - 1 : len(first) + 1])
        )

    # After a space a word has other tokens than after a quotation mark or a line break.
    after_space, after_mark = (encode(f"({gap}{form}") for gap in (" ", ""))
    starts = {tuple(ids[len(encode("(")) :]) for ids in (after_space, after_mark)} | {tuple(encode(form))}
    total = 0
    for ids in (list(each) for each in starts if each and not any(each[1:] == other for other in starts)):
        if decode(ids).strip() != form:
            continue
        if decode(encode("a") + ids) == f"a {form}":
            following = engine.ntd(ids, max_support=10**9)["result_by_token_id"]
            total += sum(
                each["cont_cnt"]
                for token, each in following.items()
                if token == separator or not joins(ids, [token])
            )
            continue
        for shard, (first, last) in enumerate(engine.find(ids)["segment_by_shard"]):
            for rank in range(first, last):
                context = engine.get_doc_by_rank_2(shard, rank, len(ids), 4)
                tokens, at = context["token_ids"], context["needle_offset"]
                total += not joins(tokens[:at], ids) and not joins(ids, tokens[at + len(ids) :])
    return total


def token_bytes(folder: Path, *, has_tokenizer: bool) -> int:
    """Read from the files' sizes, since the engine counts 0 when told the wrong width."""
    try:
        text, table = ((folder / f"{name}.0").stat().st_size for name in ("tokenized", "table"))
    except OSError:
        raise InputError(
            Fault("this is not an infini-gram index: it has no tokenized.0 and table.0", folder)
        ) from None
    pointer = int(np.ceil(np.log2(max(text, 2)) / 8))
    if (width := text * pointer / max(table, 1)) not in (1, 2, 4):
        raise InputError(Fault("the index is unfinished or damaged: its files' sizes do not fit", folder))
    if (width > 1) != has_tokenizer:
        content = "token ids; give its" if width > 1 else "bytes, and needs no"
        raise InputError(Fault(f"the index holds {content} `tokenizer`", folder))
    return int(width)


def _spaced_text(passage: Passage) -> bytes:
    return spaced(passage.texts()).str.join("\n").item().encode()  # type: ignore[no-any-return]


def _write_text(blocks: Iterable[bytes], folder: Path) -> tuple[int, list[bytes]]:
    """The indexer's first step, without its detour through JSON.

    Gives the number of files, and bytes to look for.
    """
    number, probes = 0, {}
    for block in blocks:
        text = folder / f"tokenized.{number}"
        with text.open("ab") as file, (folder / f"offset.{number}").open("ab") as offsets:
            offsets.write(file.tell().to_bytes(8, "little"))
            file.write(_NEW_DOCUMENT + block + b"\n" * 256)
            probes[number] = (block + b"\n")[-40:]
            number += file.tell() > _SHARD_BYTES
    return len(probes), list(probes.values())


def _engine(folder: Path, token_type: str) -> Any:
    # The engine asks for an end-of-text id and a vocabulary's size, which counting does not use.
    most = min(2 ** int(token_type[1:]) - 1, 1 << 24)
    return _engine_class()(
        str(folder), eos_token_id=most - 1, vocab_size=most, token_dtype=token_type, **_NO_PREFETCH
    )


def _engine_class() -> Any:
    try:
        from infini_gram.engine import InfiniGramEngine
    except ImportError:
        cause = (
            "a local index needs the infini-gram package, which runs on x86 Linux and macOS with "
            "Python 3.11 to 3.13"
        )
        raise InputError(Fault(cause)) from None
    return InfiniGramEngine
