"""A block of raw text. All of it is split into words, and only the sentences asked for are parsed."""

import json
import unicodedata
from collections.abc import Iterator, Sequence

import polars as pl

from idiometry.errors import Fault, InputError
from idiometry.extract.corpus.blocks import ID_COLUMN, Block, missing_text
from idiometry.extract.corpus.parsing import Parser
from idiometry.extract.corpus.segmentation import WORD, split_sentences
from idiometry.extract.corpus.sentences import Sentence
from idiometry.extract.languages import Language

_DOCUMENT = pl.Schema({"line": pl.Int64(), "id": pl.String(), "text": pl.String()})


class RawBlock:
    def __init__(self, block: Block, language: Language, parser: Parser, text_column: str) -> None:
        self._block, self._parser = block, parser
        is_plain = block.format == "text"
        rows: list[tuple[int, str | None, str]]
        rows = [(block.line, None, block.text())] if is_plain else list(_records(block, text_column))
        documents = pl.DataFrame(
            [(line, name, unicodedata.normalize("NFC", text)) for line, name, text in rows],
            schema=_DOCUMENT,
            orient="row",
        )
        self._sentences = split_sentences(documents, language, count_lines=is_plain)
        self.tokens = (
            self._sentences.select(form=pl.col("text").str.extract_all(WORD))
            .with_row_index("sentence")
            .explode("form")
            .drop_nulls()
            .with_row_index("position")
        )
        self.words = self.tokens.height
        self.sentence_count = self.tokens["sentence"].n_unique()

    def texts(self) -> pl.Series:
        return self._sentences["text"]

    def sentences(self, wanted: Sequence[int]) -> Iterator[tuple[int, str | None, Sentence]]:
        """The line in the file, the document's id and the parse of each wanted sentence."""
        rows = self._sentences.select(pl.all().gather(pl.Series(wanted, dtype=pl.UInt32)))
        parses = self._parser.parse(rows["text"].to_list(), origin=self._block.data)
        return zip(rows["line"], rows["id"], parses, strict=True)


def _records(block: Block, text_column: str) -> Iterator[tuple[int, str | None, str]]:
    for number, line in enumerate(block.text().split("\n"), block.line):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            cause = f"the line is not a whole JSON object ({getattr(error, 'msg', 'it is too large')})"
            raise InputError(Fault(cause, block.file, number)) from None
        if not isinstance(record, dict):
            raise InputError(Fault("the line is not a JSON object", block.file, number))
        if text_column not in record:
            raise InputError(Fault(missing_text(text_column, list(record)), block.file, number))
        text, name = record[text_column], record.get(ID_COLUMN)
        if not isinstance(text, str | None):
            raise InputError(Fault(f"{text_column!r} is not text", block.file, number))
        yield number, None if name is None else _encodable(str(name)), _encodable(text or "")


def _encodable(text: str) -> str:
    """JSON can hold half of a surrogate pair, as crawled text often does, and UTF-8 cannot."""
    return text.encode(errors="replace").decode()
