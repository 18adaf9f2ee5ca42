"""One pass over a corpus: does the same work on every block, on all cores."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TypeVar

from joblib import Parallel, delayed, parallel_config

from idiometry.extract.corpus.blocks import BLOCK_BYTES, Block, read_blocks
from idiometry.extract.corpus.conllu import ConlluBlock
from idiometry.extract.corpus.parsing import Parser
from idiometry.extract.corpus.raw_text import RawBlock
from idiometry.extract.corpus.shards import Shard
from idiometry.extract.corpus.worker import prepare
from idiometry.extract.languages import Language
from idiometry.progress import progress_bar

T = TypeVar("T")
Passage = ConlluBlock | RawBlock


@dataclass(frozen=True)
class Reading:
    """How a corpus is read. `parser` is needed only for raw text."""

    language: Language
    encoding: str = "utf-8"
    text_column: str = "text"
    parser: Parser | None = None
    parse_all: bool = False

    def open(self, block: Block) -> Passage:
        if block.format in ("conllu", "cupt"):
            return ConlluBlock(block, columns=11 if block.format == "cupt" else 10)
        assert self.parser is not None
        return RawBlock(block, self.language, self.parser, self.text_column)


def scan(
    shards: Sequence[Shard], reading: Reading, work: Callable[[Passage], T], description: str
) -> Iterator[tuple[Shard, Iterator[T]]]:
    """Each shard with the results of its blocks, in order. `work` must be picklable."""
    tasks = (
        delayed(_examine)(index, block, reading, work)
        for index, shard in enumerate(shards)
        for block in read_blocks(shard, encoding=reading.encoding, text_column=reading.text_column)
    )
    if not shards:
        return
    with progress_bar(description, sum(shard.size for shard in shards), "B") as bar:

        def counted(blocks: Iterable[tuple[int, int, T]]) -> Iterator[T]:
            for _, file_bytes, result in blocks:
                bar.update(file_bytes)
                yield result

        for index, blocks in groupby(_workers(shards)(tasks), key=lambda result: result[0]):
            yield shards[index], counted(blocks)


def _workers(shards: Sequence[Shard]) -> Parallel:
    """Processes for the parser, which holds the interpreter's lock; threads start sooner for all else."""
    raw_bytes = sum(shard.text_bytes for shard in shards if not shard.is_parsed)
    if raw_bytes > BLOCK_BYTES["text"]:
        config = parallel_config("loky", n_jobs=-1, initializer=prepare, initargs=(os.getpid(),))
    else:
        config = parallel_config("threading", n_jobs=1 if raw_bytes else -1)
    with config:
        return Parallel(return_as="generator", batch_size=1)


def _examine(index: int, block: Block, reading: Reading, work: Callable[[Passage], T]) -> tuple[int, int, T]:
    return index, block.file_bytes, work(reading.open(block))
