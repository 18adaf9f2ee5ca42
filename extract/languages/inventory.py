"""The states that a language allows, by which a dimension's entropy is made relative."""

from itertools import product

from pydantic import BaseModel, ConfigDict


class Inventory(BaseModel):
    """Features are written as in Universal Dependencies. `Tense=Pres,Past` stands for one state of each."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    fixed_noun: tuple[str, ...] = ("Number=Plur", "Number=Sing")
    free_noun: tuple[str, ...] = ("Number=Plur,Sing",)
    verb: tuple[str, ...] = ("VerbForm=Fin|Tense=Pres,Past", "VerbForm=Inf,Part")
    auxiliaries: dict[str, str] = {}

    def states(self) -> list[tuple[str, int, list[str]]]:
        """The kind of word, the state's rank, and its features. A word is in the first state that it fits."""
        return [
            (kind, rank, list(features))
            for kind in ("fixed_noun", "free_noun", "verb")
            for rank, features in enumerate(each for text in getattr(self, kind) for each in _expanded(text))
        ]


def _expanded(text: str) -> list[tuple[str, ...]]:
    features = (feature.partition("=") for feature in text.split("|"))
    return list(
        product(*([f"{name}={value}" for value in values.split(",")] for name, _, values in features))
    )
