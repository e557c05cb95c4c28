"""A student's result: the marks of the files in their latest attempt, taken together."""

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import NamedTuple

from .hand_ins.found import HandIn
from .hand_ins.students import Student
from .scheme import Marks, Scheme, Verdict


class Result(NamedTuple):
    """What one student gets."""

    student: Student
    marks: dict[HandIn, Marks]  # of the files that count
    verdicts: dict[str, Verdict]
    total: float
    doubt: str  # why the total is not final
    better: tuple[HandIn, float] | None  # a version that does not count, and its higher total
    on_offer: list[str]  # the exercises or requirements that can earn points
    in_doubt: set[str]  # those of them that a person must mark

    @property
    def is_blank(self) -> bool:
        """Whether this is a project that is not started."""
        return all("not started" in marks.notes for marks in self.marks.values())


def results_of(
    students: Sequence[Student], marks: Mapping[HandIn, Marks], scheme: Scheme
) -> list[Result]:
    """Return each student's result. A loose module that holds no answer is not a student."""
    modules = {module for hand_in in marks for module in hand_in.modules}
    return [
        _result_of(student, marks, scheme)
        for student in students
        if any(file.path not in modules or _tried(marks[file]) for file in student.files)
    ]


def _result_of(student: Student, marks: Mapping[HandIn, Marks], scheme: Scheme) -> Result:
    # A module counts through the file that imports it, since that is what Run All does.
    latest = student.latest
    modules = {module for hand_in in latest for module in hand_in.modules}
    files = [hand_in for hand_in in latest if hand_in.path not in modules] or latest
    counted = {hand_in: marks[hand_in] for hand_in in files}
    if scheme.is_project:  # parts of two games do not make one game
        best = max(counted, key=lambda file: _how_good(marks[file], scheme))
        counted = {best: marks[best]}
    verdicts = {}
    for name in scheme.points:
        found = [each.verdicts[name] for each in counted.values() if name in each.verdicts]
        if found:
            verdicts[name] = max(found, key=_says_most)
    passed = [name for name in verdicts if verdicts[name].passed]
    doubts = [each.doubt for each in counted.values()]
    if not all(doubts):  # then only a file that was not marked in full may hold the rest
        is_perfect = len(passed) == len(scheme.points)
        doubts = [each.doubt for each in counted.values() if each.may_earn_more and not is_perfect]
    total = scheme.total(verdicts)
    others = [file for file in student.files if file not in latest]
    totals = [(file, _total_with(marks[file], verdicts, scheme)) for file in others]
    better = max((pair for pair in totals if pair[1] > total), key=lambda p: p[1], default=None)
    doubt, on_offer = next(iter(doubts), ""), scheme.on_offer(next(iter(counted.values())).rules)
    in_doubt = set(on_offer).difference(verdicts if scheme.is_project else passed) or set(on_offer)
    return Result(
        student, counted, verdicts, total, doubt, better, on_offer, in_doubt if doubt else set()
    )


def _how_good(game: Marks, scheme: Scheme) -> tuple[float, int]:
    return scheme.total(game.verdicts), len(game.verdicts)


def _total_with(other: Marks, verdicts: Mapping[str, Verdict], scheme: Scheme) -> float:
    """Return the total if another version counted for the labs in which it earns anything."""
    if scheme.is_project:
        return scheme.total(other.verdicts)
    earning = {name: v for name, v in other.verdicts.items() if v.passed or v.part_points}
    kept = dict(verdicts)
    for exercises in scheme.course.labs.values():
        names = {exercise.name for exercise in exercises}
        if not names.isdisjoint(earning):
            kept = {name: kept[name] for name in kept if name not in names}
    return scheme.total(kept | earning)


def _tried(marks: Marks) -> set[str]:
    """Return the exercises for which a hand-in has a function of its own."""
    verdicts = marks.verdicts.items()
    return {name for name, each in verdicts if each.passed or each.note not in ("", "imported")}


def labs_of_nobody(marks: Iterable[Marks], scheme: Scheme, in_use: Set[str]) -> list[str]:
    """Return the labs that are marked only because no lab was chosen, while others have work.

    `in_use` has the exercises for which something else is known to count.
    """
    tried = {name for each in marks for name in _tried(each)} | in_use
    labs = scheme.course.labs if tried and scheme.lab is None else {}
    return [lab for lab in labs if tried.isdisjoint(exercise.name for exercise in labs[lab])]


def _says_most(verdict: Verdict) -> tuple[float, ...]:
    has_words = bool(verdict.mistake), bool(verdict.note), verdict.note != "imported"
    return verdict.passed, verdict.part_points, *has_words
