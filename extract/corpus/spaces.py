"""How alike an idiom's contexts are to those of its own words, in a PPMI and a PLMI space."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy import sparse

from idiometry.extract.corpus.cooccurrence import Counts, count_pairs, indicator
from idiometry.extract.corpus.scanning import Reading
from idiometry.extract.corpus.segmentation import WORD
from idiometry.extract.corpus.sentences import CONTENT_TAGS
from idiometry.extract.corpus.shards import Shard
from idiometry.extract.corpus.vocabulary import Vocabulary

# Stored results are keyed by this. Raise it when results change, and only then.
VERSION = 1
CONTEXTS = 10_000
DIMENSIONS = 300

SIMILARITY = pl.Schema(
    {"idiom": pl.String(), "word": pl.String(), "ppmi": pl.Float64(), "plmi": pl.Float64()}
)


def constituent_similarities(
    uses: pl.DataFrame, shards: Sequence[Shard], reading: Reading, vocabulary: Vocabulary, seed: int
) -> pl.DataFrame:
    """The cosines of each idiom with each of its fixed content words: the columns of SIMILARITY.

    `uses` has one row per sentence with an idiom: `idiom`, `file`, `sentence`, `content_lemmas` and `record`.
    """
    raw_files = [] if reading.parse_all else [shard.name for shard in shards if not shard.is_parsed]
    uses = uses.with_row_index("use").with_columns(is_raw=pl.col("file").is_in(raw_files))
    present, own = _lemmas_of_uses(uses, vocabulary)
    # A word that most uses lack is an alternative spelling or a tagger's slip.
    shares = own.group_by("idiom", "lemma").len().join(uses.group_by("idiom").agg(uses=pl.len()), on="idiom")
    constituents = shares.filter(2 * pl.col("len") >= pl.col("uses")).sort("idiom", "lemma")
    contexts = vocabulary.frequencies["lemma"].head(CONTEXTS)
    if constituents.is_empty():
        return pl.DataFrame(schema=SIMILARITY)
    words = (
        pl.concat([contexts, constituents["lemma"]]).unique(maintain_order=True).to_frame().with_row_index()
    )
    counts = count_pairs(shards, reading, vocabulary.lemmas, words, len(contexts))

    present = present.join(words, on="lemma")
    sentences = indicator(present["use"], present["index"], (len(uses), len(words)))
    uses_of = dict(uses.group_by("idiom").agg("use").iter_rows())
    idiom_rows, word_rows = [], []
    for (idiom,), members in constituents.join(words, on="lemma", maintain_order="left").group_by(
        "idiom", maintain_order=True
    ):
        indices, its_sentences = members["index"].to_numpy(), sentences[np.array(uses_of[idiom])]
        vector = its_sentences.sum(axis=0, dtype=np.float64)
        vector[indices] = 0
        in_uses = (its_sentences[:, indices].T @ its_sentences[:, : len(contexts)]).toarray()
        word_rows.append(sparse.csr_array(np.maximum(counts[indices] - in_uses, 0)))
        idiom_rows += [sparse.csr_array(vector[None, : len(contexts)])] * len(indices)
    space = sparse.csr_array(counts[: len(contexts)])
    del counts
    pairs = sparse.vstack(idiom_rows, format="csr"), sparse.vstack(word_rows, format="csr")
    cosines = {name: _cosines(space, *pairs, name == "plmi", seed) for name in ("ppmi", "plmi")}
    return constituents.select("idiom", word="lemma").with_columns(
        pl.Series(name, values).fill_nan(None) for name, values in cosines.items()
    )


def weighted(counts: sparse.csr_array, context_shares: Counts, is_local: bool) -> sparse.csr_array:
    """Positive pointwise mutual information; with `is_local`, times the count."""
    totals = np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
    expected = totals * context_shares[counts.indices]
    information = np.log2(np.divide(counts.data, expected, out=np.ones_like(expected), where=expected > 0))
    result = counts.copy()
    result.data = np.maximum(information, 0) * (counts.data if is_local else 1)
    result.eliminate_zeros()
    return result


def _cosines(
    space: sparse.csr_array, idioms: sparse.csr_array, words: sparse.csr_array, is_local: bool, seed: int
) -> Counts:
    """The space is that of the context words, so an idiom's place in it does not depend on other idioms."""
    shares = space.sum(axis=0) / max(1.0, float(space.sum()))
    axes = _principal_axes(weighted(space, shares, is_local), seed)
    first, second = (weighted(rows, shares, is_local) @ axes for rows in (idioms, words))
    lengths = np.linalg.norm(first, axis=1) * np.linalg.norm(second, axis=1)
    cosines: Counts = (first * second).sum(axis=1) / np.where(lengths > 0, lengths, np.nan)
    return cosines.clip(-1, 1)


def _principal_axes(matrix: sparse.csr_array, seed: int) -> Counts:
    """V of the truncated SVD. A row of the matrix times V is its row of UΣ."""
    size = matrix.shape[0]
    if size <= 4 * DIMENSIONS:
        return np.linalg.svd(matrix.toarray()).Vh[:DIMENSIONS].T
    from sklearn.utils.extmath import randomized_svd

    # Beyond a few per cent of filled cells, dense products are the faster ones.
    single = matrix.astype(np.float32)
    operand = single.toarray() if matrix.nnz > size**2 / 40 else single
    axes: Counts = randomized_svd(operand, DIMENSIONS, n_oversamples=200, n_iter=7, random_state=seed)[2].T
    return axes


def _lemmas_of_uses(uses: pl.DataFrame, vocabulary: Vocabulary) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The content lemmas of each use's sentence, and the idiom's own, as the corpus was counted."""
    raw, parsed = uses.filter("is_raw"), uses.filter(~pl.col("is_raw"))
    forms = raw.select("use", form=pl.col("sentence").str.extract_all(WORD)).explode("form")
    present = [
        forms.join(vocabulary.lemmas, on="form").drop("form"),
        parsed.select("use", lemma="content_lemmas").explode("lemma"),
    ]
    fixed = uses.select("use", "idiom", "is_raw", "record").explode("record").unnest("record")
    fixed = fixed.filter(pl.col("role").is_in(["head", "fixed"]))
    own = [
        fixed.filter("is_raw").drop("lemma").join(vocabulary.lemmas, on="form"),
        fixed.filter(~pl.col("is_raw"), pl.col("upos").is_in(CONTENT_TAGS)),
    ]
    named = (each.select("use", "idiom", pl.col("lemma").str.to_lowercase()) for each in own)
    return pl.concat(present), pl.concat(named).unique()
