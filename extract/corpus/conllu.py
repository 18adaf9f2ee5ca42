"""Reads CoNLL-U a block at a time: checks every line at once, and builds only the sentences asked for."""

from collections.abc import Iterator, Sequence

import numpy as np
import numpy.typing as npt
import polars as pl

from idiometry.errors import Fault, InputError
from idiometry.extract.corpus.blocks import Block
from idiometry.extract.corpus.scheme import to_universal
from idiometry.extract.corpus.sentences import ROOT, Sentence, Token

_COLUMNS = (
    "id",
    "form",
    "lemma",
    "upos",
    "xpos",
    "feats",
    "head",
    "deprel",
    "deps",
    "misc",
    "mwe",
    "surplus",
)
_MAX_FAULTS = 20
MAX_SENTENCE_WORDS = 5000


class ConlluBlock:
    def __init__(self, block: Block, *, columns: int) -> None:
        """`columns` is 10, or 11 for the .cupt files of PARSEME."""
        self._block = block
        self._rows = rows = self._read(columns)
        self._blank = rows["is_blank"].to_numpy()
        self._sentence_of_row = np.cumsum(self._blank, dtype=np.int32)
        self._word_rows = np.flatnonzero(rows["number"].is_not_null().to_numpy())
        numbers = rows["number"].drop_nulls().to_numpy()
        sentences = self._sentence_of_row[self._word_rows]
        self._lengths = np.bincount(sentences, minlength=int(self._blank.sum()) + 1)
        self.words = len(numbers)
        self.sentence_count = int(np.count_nonzero(self._lengths))
        self._check(numbers, sentences, columns)
        self.tokens = rows.filter(pl.col("number").is_not_null()).select(
            "form",
            # Most lemmas repeat the form, and then add nothing to the screen.
            lemma=pl.when(pl.col("lemma") != pl.col("form")).then("lemma"),
            position="number",
            sentence=pl.Series(sentences),
        )

    def sentences(self, wanted: Sequence[int]) -> Iterator[tuple[int, str | None, Sentence]]:
        """The line in the file, the id and the content of each wanted sentence."""
        data = self._block.data
        ends = np.append(np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n")), len(data))
        bounds = np.concatenate([[-1], np.flatnonzero(self._blank), [len(self._blank)]])
        for sentence in wanted:
            first, last = int(bounds[sentence]) + 1, int(bounds[sentence + 1]) - 1
            lines = data[ends[first - 1] + 1 if first else 0 : ends[last]].decode().split("\n")
            yield self._block.line + first, *_build(lines)

    def texts(self) -> pl.Series:
        every = self.sentences(np.flatnonzero(self._lengths).tolist())
        return pl.Series([sentence.text for _, _, sentence in every], dtype=pl.String)

    def tagged_words(self) -> pl.DataFrame:
        """`sentence`, `form`, `lemma` in lower case, and `upos`."""
        lemma = pl.when(pl.col("lemma") != "_").then("lemma").otherwise("form").str.to_lowercase()
        words = self._rows.filter(pl.col("number").is_not_null())
        return words.select("form", "upos", sentence=self.tokens["sentence"], lemma=lemma)

    def _read(self, columns: int) -> pl.DataFrame:
        table = pl.scan_csv(
            self._block.data,
            separator="\t",
            quote_char=None,
            has_header=False,
            schema=dict.fromkeys(_COLUMNS, pl.String),
            truncate_ragged_lines=True,
            missing_columns="insert",
            extra_columns="ignore",
        )
        identifier = pl.col("id")
        try:
            return table.select(
                "id",
                "form",
                "lemma",
                "upos",
                number=identifier.cast(pl.Int32, strict=False),
                head=pl.when(pl.col("head") == "_")
                .then(0)
                .otherwise(pl.col("head").cast(pl.Int32, strict=False)),
                is_blank=pl.col("form").is_null() & (identifier.str.strip_chars() == "").fill_null(True),
                is_whole=pl.col(_COLUMNS[columns - 1]).is_not_null() & pl.col(_COLUMNS[columns]).is_null(),
            ).collect()
        except pl.exceptions.ComputeError:
            self._block.text()  # Names the line, if it is the encoding that is wrong.
            raise

    def _check(self, numbers: npt.NDArray[np.int32], sentences: npt.NDArray[np.int32], columns: int) -> None:
        rows, word_rows = self._rows.with_row_index("row"), self._word_rows
        causes: dict[int, str] = {}

        def report(bad: npt.ArrayLike, cause: str) -> None:
            for row in np.asarray(bad)[:_MAX_FAULTS]:
                causes.setdefault(int(row), cause)

        is_other = pl.col("number").is_null() & ~pl.col("is_blank")
        others = rows.filter(is_other & ~pl.col("id").fill_null("").str.starts_with("#"))
        is_short = ~pl.col("is_whole") | pl.col("form").is_null()
        cause = f"expected {columns} tab-separated columns, none of them empty"
        report(rows.filter(pl.col("number").is_not_null() & is_short)["row"], cause)
        report(others.filter(is_short)["row"], cause)
        report(
            others.filter(~pl.col("id").fill_null("").str.contains(r"^[0-9]{1,9}[-.][0-9]{1,9}$"))["row"],
            "the ID is not a number",
        )
        starts = np.cumsum(self._lengths) - self._lengths
        shifted = numbers - (np.arange(len(numbers)) - starts[sentences] + 1)
        # One lost line shifts the rest of its sentence, which is one fault and not many.
        is_new = np.append(True, (shifted[1:] != shifted[:-1]) | (sentences[1:] != sentences[:-1]))[
            : len(numbers)
        ]
        cause = "the ID does not follow the last one: a word's line, or a blank line, is missing"
        report(word_rows[(shifted != 0) & is_new], cause)
        report(
            word_rows[numbers == MAX_SENTENCE_WORDS + 1],
            f"a sentence has at most {MAX_SENTENCE_WORDS:,} words",
        )
        if not causes:
            heads = rows["head"].fill_null(-1).to_numpy()[word_rows]
            report(
                word_rows[(heads < 0) | (heads > self._lengths[sentences])],
                "HEAD is not a word of this sentence",
            )
            ranges = others.select(
                "row", last=pl.col("id").str.extract(r"-(\d+)").cast(pl.Int64)
            ).drop_nulls()
            range_rows = ranges["row"].to_numpy()
            too_far = ranges["last"].to_numpy() > self._lengths[self._sentence_of_row[range_rows]]
            report(range_rows[too_far], "this multiword token names a word that the sentence lacks")
        if causes:
            first_faults = sorted(causes.items())[:_MAX_FAULTS]
            raise InputError(
                *(Fault(cause, self._block.file, self._block.line + row) for row, cause in first_faults)
            )


def _build(lines: list[str]) -> tuple[str | None, Sentence]:
    comments: dict[str, str] = {}
    rows = []
    for line in lines:
        if line.startswith("#"):
            key, _, value = line[1:].partition("=")
            comments[key.strip()] = value.strip()
        elif "." not in (row := line.split("\t"))[0]:
            rows.append(row)
    surface = list(_surface_words(rows))
    text = (
        comments.get("text")
        or "".join(row[1] + ("" if "SpaceAfter=No" in row[9] else " ") for row, _ in surface).rstrip()
    )
    tokens, cursor = [], 0
    for written, words in surface:
        start = text.find(written[1], cursor)
        start, cursor = (cursor, cursor) if start < 0 else (start, start + len(written[1]))
        offset, is_divisible = start, len(words) > 1 and "".join(word[1] for word in words) == written[1]
        for _, form, lemma, upos, _, feats, head, deprel, *_ in words:
            end = offset + len(form) if is_divisible else cursor
            head_index = ROOT if head == "_" else int(head) - 1
            tokens.append(
                Token(form, form if lemma == "_" else lemma, upos, feats, head_index, deprel, offset, end)
            )
            offset = end if is_divisible else start
    return comments.get("sent_id") or comments.get("source_sent_id"), Sentence(text, to_universal(tokens))


def _surface_words(rows: list[list[str]]) -> Iterator[tuple[list[str], list[list[str]]]]:
    """Each written word with the syntactic words in it: *sul* with *su* and *il*."""
    words = [row for row in rows if "-" not in row[0]]
    ranges = {int(row[0].partition("-")[0]): row for row in rows if "-" in row[0]}
    number = 1
    while number <= len(words):
        written = ranges.get(number, words[number - 1])
        last = max(number, int(written[0].rpartition("-")[2]))
        yield written, words[number - 1 : last]
        number = last + 1
