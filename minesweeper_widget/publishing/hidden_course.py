"""The course file that `release --hide-references` publishes.

It is written from the course's values, so it holds nothing of the lecturer's file but what is
asked for here: the cases, their answers, and the functions that judge or name a mistake.
"""

from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path

from ..lessons import EXERCISES, Case, Course, Exercise
from ..lessons.checking.recorded import Answered
from ..lessons.grids.answer_types import is_whole
from ..marking.unseen import answers_to, unseen_cases
from ..model.wording import listed
from .source_of import SourceWriter, literal

FIRST_LINE = '"""The exercises of this course, with their cases and answers but no solutions."""'
IMPORTS = """
from __future__ import annotations

from dataclasses import replace
from math import inf

from minesweeper_widget.lessons import EXERCISES, Case, Course, Mistake
from minesweeper_widget.lessons.checking.recorded import Answered, recorded
"""
NOT_SETTINGS = {"reference", "cases", "unseen_cases", "points", "_copied_from"}


class HiddenCourse:
    """A course without its own references. One that cannot do without them is a ValueError."""

    def __init__(self, course: Course, course_file: Path) -> None:
        self._exercises = course.exercises.values()
        self.hidden = [exercise for exercise in self._exercises if not _built_in(exercise)]
        self._writer = SourceWriter(course_file, {e.reference: e.name for e in self.hidden})
        lines = ["_exercises = {}"]
        for exercise in self._exercises:
            try:
                made = self._expression(exercise)
            except ValueError as error:
                raise ValueError(
                    f"{course_file}: {exercise.name} cannot be published with --hide-references. "
                    f"{error}"
                ) from None
            name, points = exercise.name, exercise.points  # which `parts` may have changed
            lines.append(f"_exercises[{name!r}] = replace({made}, points={points})")
        labs = {lab: [exercise.name for exercise in course.labs[lab]] for lab in course.labs}
        lines.append(f"_labs = {labs!r}")
        lines.append("course = Course({lab: map(_exercises.get, _labs[lab]) for lab in _labs})")
        # Imports and data come first, since a def needs its defaults at once.
        needed = sorted(self._writer.definitions.values(), key=lambda text: text.startswith("def "))
        self.content = "\n".join([FIRST_LINE, IMPORTS, *needed, "", *lines, ""]).encode()

    def notes(self) -> Iterator[str]:
        """Yield a sentence on each way in which an answer is still open to students."""
        if self.hidden:
            yield f"Students get no reference for {listed(e.name for e in self.hidden)}."
        if built_in := [e.name for e in self._exercises if e not in self.hidden]:
            yield f"Anyone can read the package's own reference for {listed(built_in)}."
        if self._writer.functions:
            yield f"Students get your {listed(self._writer.functions)}, which the check needs."
        for exercise in self.hidden:
            if not unseen_cases(exercise):
                yield (
                    f"The marking has no new case for {exercise.name}, so a table of its answers "
                    "would pass. Give the exercise `unseen_cases`."
                )

    def _expression(self, exercise: Exercise) -> str:
        if original := _built_in(exercise):
            settings = self._settings(exercise, original)
            if exercise.cases is not original.cases:
                settings.append(f"cases=lambda: {_as_lines(map(_case, exercise.expectations))}")
            return f"replace({', '.join([f'EXERCISES[{original.name!r}]', *settings])})"
        if type(exercise) is not Exercise:
            raise ValueError(f"It is a {type(exercise).__name__}, and not a plain Exercise.")
        # The sentences of `why` are recorded, since its code is often close to a solution.
        plain = Exercise(exercise.reference, exercise.cases, why=exercise.why)
        settings = [*self._settings(exercise, plain), f"given={sorted(exercise.given_names)}"]
        rows = _as_lines(map(_row, _answered(exercise)))
        return f"recorded({exercise.name!r}, {exercise.parameters}, {rows}, {', '.join(settings)})"

    def _settings(self, exercise: Exercise, usual: Exercise) -> list[str]:
        settings = []
        for name in [field.name for field in fields(Exercise) if field.name not in NOT_SETTINGS]:
            value = getattr(exercise, name)
            if value == getattr(usual, name):
                continue
            if name == "mistakes":
                settings.append(f"mistakes=[{', '.join(map(self._writer.expression, value))}]")
            else:
                value = dict(value) if name == "parts" else value
                settings.append(f"{name}={self._writer.expression(value)}")
        return settings


def _built_in(exercise: Exercise) -> Exercise | None:
    """Return the built-in exercise whose reference this one has, if there is one."""
    return next((e for e in EXERCISES.values() if e.reference is exercise.reference), None)


def _answered(exercise: Exercise) -> Iterator[Answered]:
    """Yield each case with its answer, and for a number the answers that a report compares."""
    nearby = {
        case: [other for _, _, other in case.with_one_square_changed()] if is_whole(answer) else []
        for case, answer in exercise.expectations.items()
    }
    answers = answers_to(exercise, [other for others in nearby.values() for other in others])
    for case, expected in exercise.expectations.items():
        why, route = exercise.reason(case, expected)
        yield Answered(case, expected, why, route, [answers.get(other) for other in nearby[case]])


def _row(answered: Answered) -> str:
    return f"Answered({_case(answered.case)}, {', '.join(map(literal, answered[1:]))})"


def _case(case: Case) -> str:
    values = (getattr(case, field.name) for field in fields(Case))
    return f"Case({', '.join(map(literal, values))})"


def _as_lines(items: Iterator[str]) -> str:
    return "[\n" + "".join(f"    {item},\n" for item in items) + "]"
