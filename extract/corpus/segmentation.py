"""Splits raw text into sentences and words by rule, about a thousand times faster than a parser does."""

import re
import textwrap

import polars as pl

from idiometry.extract.languages import APOSTROPHES, HYPHENS, Language

MAX_SENTENCE_CHARACTERS = 2000
"""Text without sentence ends is cut into pieces of this length, which bounds the cost of parsing a hit."""

_LETTERS = r"[\p{L}\p{M}\p{N}&]+"
WORD = rf"'?{_LETTERS}(?:[.'{APOSTROPHES}{re.escape(HYPHENS)}]{_LETTERS})*"

_BREAK = "\x1f"
_SENTENCE_END = r"""([.!?…]["'”’»)\]_]*\s+)(["'“‘„«(\[_]*\p{Lu})"""
_LIST_LINES = 4


def split_sentences(documents: pl.DataFrame, language: Language, *, count_lines: bool) -> pl.DataFrame:
    """`line`, `id` and `text` for each sentence, given those of each document. Spacing is made plain.

    With `count_lines`, a sentence's line is its own, and not its document's.
    """
    text = pl.col("text")
    paragraphs = _split(documents, text.str.replace_all(r"\n[^\S\n]*\n", f"${{0}}{_BREAK}"))
    # In hard-wrapped prose some line soon starts in lower case. Where none does, each is a sentence.
    is_list = ~text.str.contains(r"\n\s*\p{Ll}") & (
        text.str.strip_chars().str.count_matches("\n") >= _LIST_LINES - 1
    )
    marked = pl.when(is_list).then(text.str.replace_all("\n", f"\n{_BREAK}")).otherwise(text)
    pieces = _split(paragraphs, marked.str.replace_all(_SENTENCE_END, f"${{1}}{_BREAK}${{2}}"))
    pieces = _rejoined(pieces, language)
    if count_lines:
        ends = text.str.count_matches("\n", literal=True).cast(pl.Int64)
        within = text.str.strip_chars_start().str.count_matches("\n", literal=True)
        pieces = pieces.with_columns(line=pl.col("line") + ends.cum_sum() - within)
    plain = (
        text.str.replace_all("[\u00ad\u200b\u2060\ufeff]", "")
        .str.replace_all(r"\s{2,}|[^\S ]", " ")
        .str.strip_chars()
    )
    return _within_limit(pieces.with_columns(plain).filter(text != ""))


def _split(rows: pl.DataFrame, marked: pl.Expr) -> pl.DataFrame:
    return rows.with_columns(text=marked.str.split(_BREAK)).explode("text")


def _rejoined(pieces: pl.DataFrame, language: Language) -> pl.DataFrame:
    """Join what follows an abbreviation or an initial to it, unless a paragraph or a document ends there."""
    text = pl.col("text")
    shortened = "|".join([*map(re.escape, sorted(language.abbreviations)), r"[\p{Lu}&&[^I]]"])
    goes_on = text.str.contains(rf"(?:^|[^\p{{L}}.])(?:{shortened})\.[^\S\n]*\n?[^\S\n]*$")
    starts = ~goes_on.shift(1, fill_value=False) | (pl.col("line") != pl.col("line").shift(1)).fill_null(True)
    joined = pieces.group_by(sentence=starts.cum_sum(), maintain_order=True)
    return joined.agg(pl.col("line", "id").first(), text.str.join("")).drop("sentence")


def _within_limit(sentences: pl.DataFrame) -> pl.DataFrame:
    is_long = pl.col("text").str.len_chars() > MAX_SENTENCE_CHARACTERS
    numbered = sentences.with_row_index()
    if (long := numbered.filter(is_long)).is_empty():
        return sentences
    cut = [textwrap.wrap(text, MAX_SENTENCE_CHARACTERS, break_on_hyphens=False) for text in long["text"]]
    pieces = long.with_columns(text=pl.Series(cut)).explode("text")
    return pl.concat([numbered.filter(~is_long), pieces]).sort("index", maintain_order=True).drop("index")
