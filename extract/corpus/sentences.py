"""A parsed sentence, in Universal Dependencies."""

from typing import NamedTuple

ROOT = -1
CONTENT_TAGS = ("NOUN", "VERB", "ADJ", "ADV")


class Token(NamedTuple):
    """One syntactic word. `head` is an index into the sentence; `start` and `end` count its characters."""

    form: str
    lemma: str
    upos: str
    feats: str
    head: int
    deprel: str
    start: int
    end: int

    @property
    def relation(self) -> str:
        """The dependency relation without its subtype: `obl` for `obl:agent`."""
        return self.deprel.partition(":")[0]


class Sentence(NamedTuple):
    text: str
    tokens: list[Token]

    def children(self, head: int) -> list[int]:
        return [index for index, token in enumerate(self.tokens) if token.head == head]

    def dependents(self, head: int, *relations: str) -> list[int]:
        """The children of `head` with one of these relations. A relation takes in its subtypes."""
        return [
            index
            for index, token in enumerate(self.tokens)
            if token.head == head and (token.deprel in relations or token.relation in relations)
        ]
