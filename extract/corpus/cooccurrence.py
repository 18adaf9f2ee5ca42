"""Counts the sentences in which two content lemmas stand together."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import numpy.typing as npt
import polars as pl
from scipy import sparse

from idiometry.extract.corpus.scanning import Passage, Reading, scan
from idiometry.extract.corpus.sentences import CONTENT_TAGS
from idiometry.extract.corpus.shards import Shard
from idiometry.extract.corpus.vocabulary import parsed_words

Counts = npt.NDArray[np.float64]

# Sentences are multiplied out together until they hold this many words: fewer would repeat most pairs.
_BATCH_WORDS = 1_500_000


def count_pairs(
    shards: Sequence[Shard], reading: Reading, lemmas: pl.DataFrame, words: pl.DataFrame, contexts: int
) -> Counts:
    """(words, contexts). `words` has `lemma` and `index`, the contexts first. `lemmas` are of raw forms."""
    forms = lemmas.join(words, on="lemma").select("form", "index")
    work = partial(_sentence_rows, forms, words, reading.parse_all)
    counts, batch = np.zeros((len(words), contexts)), list[sparse.csr_array]()
    for _, blocks in scan(shards, reading, work, "Counting contexts"):
        for rows in blocks:
            batch.append(rows)
            if sum(each.nnz for each in batch) > _BATCH_WORDS:
                _add(counts, batch)
    _add(counts, batch)
    np.fill_diagonal(counts, 0)
    return counts


def indicator(rows: pl.Series, columns: pl.Series, shape: tuple[int, int]) -> sparse.csr_array:
    """1 at each pair of row and column, however often it is given."""
    ones = np.ones(len(rows), np.float32)
    matrix = sparse.csr_array(
        (ones, (rows.to_numpy().astype(np.int32), columns.to_numpy().astype(np.int32))), shape
    )
    matrix.data[:] = 1
    return matrix


def _sentence_rows(
    forms: pl.DataFrame, words: pl.DataFrame, parse_all: bool, passage: Passage
) -> sparse.csr_array:
    if (parsed := parsed_words(passage, parse_all)) is None:
        found = passage.tokens.join(forms, on="form")
    else:
        found = parsed.filter(pl.col("upos").is_in(CONTENT_TAGS)).join(words, on="lemma")
    height = found.select(pl.col("sentence").max()).item() or 0
    return indicator(found["sentence"], found["index"], (height + 1, len(words)))


def _add(counts: Counts, batch: list[sparse.csr_array]) -> None:
    if batch:
        sentences = sparse.vstack(batch, format="csr")
        pairs = (sentences.T.tocsr() @ sentences[:, : counts.shape[1]]).tocoo()
        counts[pairs.row, pairs.col] += pairs.data
        batch.clear()
