"""Lines a plan's fixed words up with a sentence.

Words in citation order are joined on their classes alone, so a wrong parse cannot lose them. A phrase that
has moved, or stands far from its verb, needs a dependency to hold it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from idiometry.extract.corpus.attachment import attachment
from idiometry.extract.corpus.gaps import Gap, read_gap, read_leading
from idiometry.extract.corpus.plans import MAX_REACH, Plan
from idiometry.extract.corpus.units import Units
from idiometry.extract.languages import Language

# A sentence that repeats an idiom's words many times has exponentially many alignments.
_MAX_STEPS = 20_000


@dataclass
class Alignment:
    places: list[int]
    """The unit of each anchor."""
    gaps: list[Gap]
    """What was read before each anchor."""
    moves: dict[int, str] = field(default_factory=dict)
    """How each phrase that does not simply follow the last is attached, by its first anchor."""

    @property
    def is_verbatim(self) -> bool:
        return not self.moves and all(gap.is_verbatim for gap in self.gaps)


class Aligner:
    def __init__(
        self, plan: Plan, candidates: Sequence[Sequence[int]], units: Units, language: Language
    ) -> None:
        self.plan, self.candidates, self.units, self.language = plan, candidates, units, language
        self._starts = {phrase.start for phrase in plan.phrases}

    def in_order(self) -> Iterator[Alignment]:
        """Alignments in citation order, the nearest word first."""
        first = self.plan.anchors[0]
        for place in self.candidates[0]:
            gap = read_leading(self.plan, first, place, self.units, self.language, moved=False)
            if gap is not None:
                yield from self._extend([place], [gap], movable=False, budget=[_MAX_STEPS // 100])

    def rearranged(self) -> Iterator[Alignment]:
        """Alignments of a verb phrase in which the parse holds some phrase to the verb."""
        budget = [_MAX_STEPS]
        for place in self.candidates[0]:
            gap = read_leading(self.plan, self.plan.anchors[0], place, self.units, self.language, moved=True)
            if gap is None:
                continue
            for alignment in self._extend([place], [gap], movable=True, budget=budget):
                if alignment.moves and self._attach(alignment):
                    yield alignment

    def _extend(
        self,
        places: list[int],
        gaps: list[Gap],
        *,
        movable: bool,
        budget: list[int],
        moved: tuple[int, ...] = (),
    ) -> Iterator[Alignment]:
        index = len(places)
        if index == len(self.plan.anchors):
            yield Alignment(places, gaps, dict.fromkeys(moved, ""))
            return
        anchor, previous = self.plan.anchors[index], places[-1]
        may_move = movable and index in self._starts
        farthest = self.plan.max_gap(anchor) + 1
        for place in self.candidates[index]:
            if place in places or not (0 < place - previous <= farthest or may_move):
                continue
            if abs(place - previous) > 2 * MAX_REACH:
                continue
            budget[0] -= 1
            if budget[0] < 0:
                return
            gap, now_moved = None, moved
            if 0 < place - previous <= farthest:
                gap = read_gap(self.plan, anchor, previous + 1, place, self.units, self.language)
            if gap is None and may_move:
                gap = read_leading(self.plan, anchor, place, self.units, self.language, moved=True)
                now_moved = (*moved, index)
            if gap is not None:
                yield from self._extend(
                    [*places, place], [*gaps, gap], movable=movable, budget=budget, moved=now_moved
                )

    def _attach(self, alignment: Alignment) -> bool:
        """Check that each phrase beside a break depends on the verb, and record how."""
        plan, places = self.plan, alignment.places
        assert plan.verb is not None
        breaks = set(alignment.moves)
        alignment.moves = {}
        for phrase in plan.phrases:
            # A break cuts off the phrase that lies further from the verb.
            if (
                plan.verb in phrase
                or (phrase.start if phrase.start > plan.verb else phrase.stop) not in breaks
            ):
                continue
            if min(abs(places[anchor] - places[plan.verb]) for anchor in phrase) > MAX_REACH:
                return False
            move = attachment(plan, phrase, places, self.units, self.language)
            if move is None:
                return False
            alignment.moves[phrase.start] = move
        return True
