"""The record of a use, after SYMPAThy: its head and the words that depend on it, each described."""

from typing import NamedTuple

from idiometry.extract.corpus.sentences import ROOT, Sentence, Token
from idiometry.extract.languages import Language

# Clauses of their own, of which the record keeps only the head.
_CLAUSES = ("acl", "advcl", "ccomp", "conj", "csubj", "parataxis", "xcomp")
# What a copula shares with its predicate, on which Universal Dependencies hangs it all.
_OF_THE_CLAUSE = ("advcl", "advmod", "aux", "csubj", "expl", "mark", "nsubj", "obl")
MAX_DEPTH = 12
"""Relations from the head. It keeps a degenerate parse from filling the memory."""


class Word(NamedTuple):
    distance: int
    """In words from the head, negative before it."""
    form: str
    lemma: str
    upos: str
    features: str
    relation: str
    governor: int | None
    """The distance of the word that it depends on."""
    path: str
    """The relations that lead to it from the head. `^` goes up, and `?` marks a word out of reach."""
    role: str
    """`head`, `fixed` (another of the idiom's own), `filler`, `negation` or `added`."""
    slot: int | None


def record(
    sentence: Sentence, head: int, own: set[int], slots: dict[int, int], language: Language
) -> list[Word]:
    """`own` are the idiom's tokens, and `slots` has the number of the slot that a token heads."""
    tokens = _with_copula_as_head(sentence.tokens, head)
    children: dict[int, list[int]] = {}
    for index, token in enumerate(tokens):
        if token.upos != "PUNCT":
            children.setdefault(token.head, []).append(index)
    paths = {head: ""}

    def descend(top: int) -> None:
        waiting = [top]
        while waiting:
            parent = waiting.pop()
            for child in (each for each in children.get(parent, ()) if each not in paths):
                paths[child] = f"{paths[parent]}/{tokens[child].deprel}".removeprefix("/")
                is_open = tokens[child].relation not in _CLAUSES or child in own
                if is_open and paths[child].count("/") + 1 < MAX_DEPTH:
                    waiting.append(child)

    descend(head)
    for index in sorted(own | slots.keys(), key=lambda each: each != tokens[head].head):
        if index not in paths:
            paths[index] = f"^{tokens[head].deprel}" if index == tokens[head].head else "?"
            descend(index)

    def word(index: int) -> Word:
        token = tokens[index]
        governor = None if token.head == ROOT else token.head - head
        role = (
            "head" if index == head else "fixed" if index in own else _role(token, index in slots, language)
        )
        description = (token.form, token.lemma, token.upos, _features(token, language), token.deprel)
        return Word(index - head, *description, governor, paths[index], role, slots.get(index))

    return [word(index) for index in sorted(paths)]


def _role(token: Token, is_filler: bool, language: Language) -> str:
    if is_filler:
        return "filler"
    is_negation = token.relation == "advmod" and not language.negations.isdisjoint(language.split(token.form))
    return "negation" if is_negation else "added"


def _features(token: Token, language: Language) -> str:
    """With an article's definiteness by its spelling, since some corpora have no features."""
    features = "" if token.feats == "_" else token.feats
    if token.relation in ("det", "case") and "Definite=" not in features:
        last = language.split(token.form)[-1:]
        for value, articles in (("Def", language.definite_articles), ("Ind", language.indefinite_articles)):
            if not articles.isdisjoint(last):
                return f"Definite={value}|{features}".removesuffix("|")
    return features


def _with_copula_as_head(tokens: list[Token], head: int) -> list[Token]:
    """In *be out of the question* the idiom's head is the verb."""
    predicate = tokens[head].head
    if tokens[head].relation != "cop" or predicate == ROOT:
        return tokens
    moved = [
        token._replace(head=head) if token.head == predicate and token.relation in _OF_THE_CLAUSE else token
        for token in tokens
    ]
    moved[head] = tokens[head]._replace(head=tokens[predicate].head, deprel=tokens[predicate].deprel)
    moved[predicate] = tokens[predicate]._replace(head=head, deprel="xcomp")
    return moved
