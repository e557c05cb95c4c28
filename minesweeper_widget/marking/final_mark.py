"""A mark is the checker's points, then the staff's rows, then the late penalty, then the scale."""

from collections.abc import Sequence
from typing import NamedTuple

from .hand_ins.students import Student
from .results import Result
from .scheme import Scheme
from .staff import LATE_PENALTY, Decisions


class Terms(NamedTuple):
    """What holds for a whole class."""

    late_penalty: float | None = None  # a percentage
    out_of: float | None = None
    rubric: Sequence[str] = ()  # the items that the staff's sheets have for everyone


class FinalMark(NamedTuple):
    """One student's mark, with each step on the way to it."""

    result: Result
    decisions: Decisions
    by_staff: dict[str, float]  # the points in the staff's rows
    points: float  # the checker's and the staff's together
    most: float  # without extra credit
    late_penalty: float  # the percentage that is taken off
    value: float
    out_of: float
    waiting: list[str]  # the items of the rubric that have no points yet
    doubt: str  # why there is no mark yet, if there is none

    @property
    def student(self) -> Student:
        return self.result.student


def final_mark(result: Result, decisions: Decisions, scheme: Scheme, terms: Terms) -> FinalMark:
    # A row for an exercise replaces the checker's points, and any other row is added.
    by_staff = {item: row.points for item, row in decisions.items() if row.points is not None}
    own_penalty = by_staff.pop(LATE_PENALTY, None)
    by_item = scheme.earned(result.verdicts) | by_staff
    points = max(0, round(sum(by_item.values()), 6))

    usual_penalty = (terms.late_penalty or 0) if result.student.is_late else 0
    penalty = usual_penalty if own_penalty is None else own_penalty
    value = points * (100 - penalty) / 100

    # An item of the rubric is part of the scale once it has points.
    worth = {**scheme.points, **scheme.rubric}
    most = out_of = round(sum(worth.get(item, 0) for item in {*result.on_offer, *by_staff}), 6)
    if terms.out_of and most:
        value, out_of = value * terms.out_of / most, terms.out_of

    value = round(value, 2 if penalty or terms.out_of else 6)
    waiting = [item for item in terms.rubric if item not in by_staff and not result.is_blank]
    doubt = "" if result.in_doubt <= by_staff.keys() else result.doubt
    return FinalMark(
        result, decisions, by_staff, points, most, penalty, value, out_of, waiting, doubt
    )
