"""Turns an item into the token sequences that the model has to read."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Any

from idiometry.extract.lm.items import Item, Method

Ids = tuple[int, ...]


@dataclass(frozen=True)
class Cloze:
    """Asks for the probability of the token `target` at the masked `position`."""

    ids: Ids
    position: int
    target: int


@dataclass(frozen=True)
class Sequences:
    """All that one item needs, special tokens included. Without a paraphrase, `masked` is empty."""

    sentence: Ids
    paraphrase: Ids | None
    positions: tuple[int, ...]
    masked: tuple[Ids, ...]
    clozes: tuple[Cloze, ...]


class Masker:
    """Wraps a transformers tokenizer. `limit` is the longest sequence that the model accepts."""

    def __init__(self, tokenizer: Any, limit: int) -> None:
        self.limit = limit
        self._tokenizer = tokenizer
        self._mask: int = tokenizer.mask_token_id
        ids, offsets = self._tokenise("a")
        text = [position for position, offset in enumerate(offsets) if offset is not None]
        self._opening, self._closing = ids[: text[0]], ids[text[-1] + 1 :]

    def sequences(self, item: Item, method: Method) -> Sequences:
        sentence, offsets = self._tokenise(item.sentence)
        span = item.sentence[item.span_start : item.span_end]
        start = item.span_end - len(span.lstrip())
        positions = overlapping(offsets, start, start + len(span.strip()))
        clozes = self._clozes(item, method)
        if item.paraphrase is None:
            return Sequences(sentence, None, positions, (), clozes)
        if method == "standard":
            masked = tuple(self._masked(sentence, position) for position in positions)
        else:
            masked = tuple(self._masked_through_text(sentence, position) for position in positions)
        return Sequences(sentence, self._tokenise(item.paraphrase)[0], positions, masked, clozes)

    def fault(self, sequences: Sequences) -> str | None:
        """Why the model cannot read these, if it cannot. Nothing is ever cut off to fit."""
        if not sequences.positions:
            return "the span has no tokens"
        if sequences.paraphrase is not None and not self.count(sequences.paraphrase):
            return "the paraphrase has no tokens"
        lengths = {
            "sentence": len(sequences.sentence),
            "paraphrase": len(sequences.paraphrase or ()),
            "masked sentence": max(map(len, sequences.masked), default=0),
            "sentence with a final full stop": max((len(cloze.ids) for cloze in sequences.clozes), default=0),
        }
        for name, length in lengths.items():
            if length > self.limit:
                return f"the {name} has {length} tokens, over the model's limit of {self.limit}"
        return None

    def count(self, ids: Ids) -> int:
        """The number of tokens without the special ones."""
        return len(ids) - len(self._opening) - len(self._closing)

    def spell(self, ids: Ids) -> tuple[str, ...]:
        return tuple(self._tokenizer.convert_ids_to_tokens(list(ids)))

    def _tokenise(self, text: str) -> tuple[Ids, list[tuple[int, int] | None]]:
        """Ids, and each token's characters (None for a special token). A typed [MASK] stays text."""
        encoded = self._tokenizer(
            text,
            split_special_tokens=True,
            return_offsets_mapping=True,
            return_special_tokens_mask=True,
            verbose=False,
        )
        pairs = zip(encoded["offset_mapping"], encoded["special_tokens_mask"], strict=True)
        return tuple(encoded["input_ids"]), [None if special else offset for offset, special in pairs]

    def _masked(self, ids: Ids, *positions: int) -> Ids:
        return tuple(self._mask if position in positions else token for position, token in enumerate(ids))

    def _masked_through_text(self, ids: Ids, position: int) -> Ids:
        """Join the masked tokens into text and tokenise that, which doubles the special tokens.

        The two sides of the mask are tokenised apart, so that a special token typed in the sentence
        cannot turn into a real one.
        """
        mask = self._tokenizer.added_tokens_decoder[self._mask]
        before = self._join((*ids[len(self._opening) : position], self._mask))
        after = self._join((self._mask, *ids[position + 1 : len(ids) - len(self._closing)]))
        before, after = before.removesuffix(mask.content), after.removeprefix(mask.content)
        left = self._inner(self._tokenise(before.rstrip() if mask.lstrip else before)[0])
        right = self._inner(self._tokenise(after.lstrip() if mask.rstrip else after)[0])
        return (*self._opening * 2, *left, self._mask, *right, *self._closing * 2)

    def _inner(self, ids: Ids) -> Ids:
        return ids[len(self._opening) : len(ids) - len(self._closing)]

    def _join(self, ids: Ids) -> str:
        return str(self._tokenizer.convert_tokens_to_string(list(self.spell(ids))))

    def _clozes(self, item: Item, method: Method) -> tuple[Cloze, ...]:
        word = _last_word(item)
        if word is None:
            return ()
        start, end = word
        standard = method == "standard"
        ids, offsets = self._tokenise(item.sentence[:end] + "." if standard else item.sentence)
        pieces = overlapping(offsets, start, end)
        return tuple(
            Cloze(self._masked(ids, *(pieces[rank:] if standard else [piece])), piece, ids[piece])
            for rank, piece in enumerate(pieces)
        )


def overlapping(offsets: list[tuple[int, int] | None], start: int, end: int) -> tuple[int, ...]:
    # Overlap, not containment: some tokenizers count the space before a word as part of it.
    return tuple(
        position
        for position, offset in enumerate(offsets)
        if offset is not None and start < end and offset[0] < end and offset[1] > start
    )


def _last_word(item: Item) -> tuple[int, int] | None:
    """The characters of the span's last word, without the punctuation around it."""
    for chunk in reversed(list(re.compile(r"\S+").finditer(item.sentence, item.span_start, item.span_end))):
        letters = [at for at in range(*chunk.span()) if unicodedata.category(item.sentence[at])[0] in "LMN"]
        if letters:
            return letters[0], letters[-1] + 1
    return None
