"""A student's result: the marks of the files in their latest attempt, taken together."""

from collections.abc import Iterable, Mapping, Sequence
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
        best = max(counted, key=lambda file: (len(marks[file].passed), len(marks[file].verdicts)))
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
    total = scheme.total(passed)
    others = [file for file in student.files if file not in latest]
    totals = [(file, _total_with(marks[file], passed, scheme)) for file in others]
    better = max((pair for pair in totals if pair[1] > total), key=lambda p: p[1], default=None)
    return Result(student, counted, verdicts, total, next(iter(doubts), ""), better)


def _total_with(other: Marks, passed: Sequence[str], scheme: Scheme) -> float:
    """Return the total if another version counted for the labs in which it earns anything."""
    if scheme.is_project:
        return scheme.total(other.passed)
    kept = set(passed)
    for exercises in scheme.course.labs.values():
        if any(exercise.name in other.passed for exercise in exercises):
            kept -= {exercise.name for exercise in exercises}
    return scheme.total([name for name in scheme.points if name in kept or name in other.passed])


def _tried(marks: Marks) -> set[str]:
    """Return the exercises for which a hand-in has a function of its own."""
    verdicts = marks.verdicts.items()
    return {name for name, each in verdicts if each.passed or each.note not in ("", "imported")}


def labs_of_nobody(marks: Iterable[Marks], scheme: Scheme) -> list[str]:
    """Return the labs that are marked only because no lab was chosen, while others have work."""
    tried = {name for each in marks for name in _tried(each)}
    labs = scheme.course.labs if tried and scheme.lab is None else {}
    return [lab for lab in labs if tried.isdisjoint(exercise.name for exercise in labs[lab])]


def _says_most(verdict: Verdict) -> tuple[bool, ...]:
    return verdict.passed, bool(verdict.mistake), bool(verdict.note), verdict.note != "imported"
