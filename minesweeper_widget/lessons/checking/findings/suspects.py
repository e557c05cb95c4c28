"""A line that may be at fault, and how strongly the run speaks against it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .statements import Statement


class Weight:
    """How strongly a run speaks against a line. The values were tuned on benchmarks/places.py."""

    OVERRIDING = 1.2  # for the cause of a line that is itself certain to be wrong
    CERTAIN = 1
    VERY_LIKELY = 0.7
    LIKELY = 0.6
    PROBABLE = 0.5
    POSSIBLE = 0.4
    UNLIKELY = 0.3
    REMOTE = 0.2


class Moment(NamedTuple):
    """A statement, and the number of a step of the run. It ran then, if it ran at all."""

    statement: Statement
    step: int


class Suspect(NamedTuple):
    """A line that may be at fault. If `says` is empty, what the line did is told in its place."""

    moment: Moment
    weight: float
    says: str = ""
    question: str = ""
    kind: str = ""  # what a `Mistake` may be seen as
    is_slip: bool = False  # whether the line shows its fault by itself, whatever the symptom


Suspects = Iterator[Suspect]


def slip(
    moment: Moment, says: str, question: str, weight: float = Weight.CERTAIN, kind: str = ""
) -> Suspect:
    return Suspect(moment, weight, says, question, kind, is_slip=True)


def fading(moments: Iterable[Moment], weight: float, question: str = "") -> Suspects:
    """Suspect each line a little less than the one before it."""
    seen: set[Statement] = set()
    for moment in moments:
        if moment.statement not in seen:
            yield Suspect(moment, weight * 0.9 ** len(seen), "", question)
            seen.add(moment.statement)
