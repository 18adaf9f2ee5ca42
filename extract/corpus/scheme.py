"""Converts other annotation schemes to Universal Dependencies 2: spaCy's English one, and version 1."""

from idiometry.extract.corpus.sentences import ROOT, Token

_RENAMED = {
    "ROOT": "root",
    "acomp": "xcomp",
    "attr": "xcomp",
    "auxpass": "aux:pass",
    "csubjpass": "csubj:pass",
    "dative": "iobj",
    "dobj": "obj",
    "intj": "discourse",
    "meta": "dep",
    "mwe": "fixed",
    "name": "flat",
    "neg": "advmod",
    "npadvmod": "obl:unmarked",
    "nsubjpass": "nsubj:pass",
    "oprd": "xcomp",
    "poss": "nmod:poss",
    "preconj": "cc:preconj",
    "predet": "det:predet",
    "prt": "compound:prt",
    "quantmod": "advmod",
    "relcl": "acl:relcl",
}
_RESTRUCTURED = {"agent", "pcomp", "pobj", "prep"}
_FOREIGN = _RENAMED.keys() | _RESTRUCTURED
_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM")


def to_universal(tokens: list[Token]) -> list[Token]:
    """Make content words the heads, and rename relations. A universal tree is returned as it is."""
    if not any(token.deprel in _FOREIGN for token in tokens):
        return tokens
    tree = _Tree(tokens)
    # From the right, so that in *out of the question* the noun rises past both prepositions.
    for index in reversed(range(len(tokens))):
        tree.demote_preposition(index)
    for index in range(len(tokens)):
        tree.demote_copula(index)
    for index in range(len(tokens)):
        tree.flatten_coordination(index)
    return [
        token._replace(head=head, deprel=tree.final_relation(index))
        for index, (token, head) in enumerate(zip(tokens, tree.heads, strict=True))
    ]


class _Tree:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.heads = [token.head for token in tokens]
        self.relations = [token.deprel for token in tokens]

    def children(self, head: int, *relations: str) -> list[int]:
        return [i for i, each in enumerate(self.heads) if each == head and self.relations[i] in relations]

    def promote(self, child: int, parent: int, relation: str) -> None:
        """Put `child` in its parent's place, and hang the parent and its other children on it."""
        grandparent, inherited = self.heads[parent], self.relations[parent]
        self.heads = [child if head == parent else head for head in self.heads]
        self.heads[child], self.relations[child] = grandparent, inherited
        self.heads[parent], self.relations[parent] = child, relation

    def demote_preposition(self, index: int) -> None:
        if self.tokens[index].upos not in ("ADP", "SCONJ") and self.relations[index] not in ("prep", "agent"):
            return
        objects = self.children(index, "pobj", "pcomp") or [
            each for each in self.children(index, "prep") if each > index and self.children(each, "case")
        ]
        if objects:
            is_clause = self.relations[objects[0]] == "pcomp" and self.tokens[objects[0]].upos in (
                "VERB",
                "AUX",
            )
            self.promote(objects[0], index, "mark" if is_clause else "case")

    def demote_copula(self, index: int) -> None:
        if (
            self.tokens[index].lemma != "be"
            or self.relations[index] in ("aux", "auxpass")
            or self.children(index, "expl")
        ):
            return
        predicates = self.children(index, "attr", "acomp") or [
            each for each in self.children(index, "prep") if each > index and self.children(each, "case")
        ]
        if predicates:
            self.promote(predicates[0], index, "cop")

    def flatten_coordination(self, index: int) -> None:
        head = self.heads[index]
        if self.relations[index] == "cc":
            self.heads[index] = next((each for each in self.children(head, "conj") if each > index), head)
        elif self.relations[index] == "conj" and head != ROOT and self.relations[head] == "conj":
            self.heads[index] = self.heads[head]

    def final_relation(self, index: int) -> str:
        relation, head = self.relations[index], self.heads[index]
        if relation == "agent":
            return "obl:agent"
        if relation == "aux" and self.tokens[index].upos == "PART":
            return "mark"
        if relation in _RESTRUCTURED or (relation == "dative" and self.children(index, "case")):
            under_noun = head != ROOT and self.tokens[head].upos in _NOMINAL
            if self.children(index, "mark"):
                return "acl" if under_noun else "advcl"
            return "nmod" if under_noun else "obl"
        return _RENAMED.get(relation, relation)
