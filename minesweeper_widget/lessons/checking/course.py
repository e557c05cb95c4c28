"""A course: labs of exercises, and the two functions by which a student checks their answers."""

import sys
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from ...model import validate
from ..guard import require_function
from ..guard.student_calls import Function, name_of
from .exercise import Exercise
from .milestones import PROJECT, PointsByLab, as_milestones, as_rubrics
from .progress import Progress, progress_of, report_as_marked, why_not_own, with_renaming_advice
from .report import Report

COLUMNS_OF_THE_MARKS = {"file", "total", "notes", "student", "id"}


class Course:
    """Labs of exercises, by their names: `Course({"flood": [EXERCISES["reveal"]]})`.

    `milestones` gives points to the project's requirements: `{"week1": {"grid": 5, "click": 5}}`.
    `rubrics` has the most that people give for each item of a lab or a milestone, or of the
    project: `{"flood": {"style": 2}}`.
    """

    def __init__(
        self,
        labs: Mapping[str, Iterable[Exercise]],
        *,
        milestones: PointsByLab | None = None,
        rubrics: PointsByLab | None = None,
    ) -> None:
        if not isinstance(labs, Mapping) or not labs:
            raise ValueError('A course needs its labs by name, as in Course({"flood": [...]}).')
        self.labs = {name: _as_a_lab(name, exercises) for name, exercises in labs.items()}
        self.exercises: dict[str, Exercise] = {}
        for exercises in self.labs.values():
            for exercise in exercises:
                if self.exercises.setdefault(exercise.name, exercise) is not exercise:
                    raise ValueError(f"Two exercises are named {exercise.name}. Rename one.")
        self.milestones = as_milestones(milestones or {}, self.labs)
        taken = {*self.exercises, *COLUMNS_OF_THE_MARKS, "mark", "rules"}
        self.rubrics = as_rubrics(rubrics or {}, [*self.labs, *self.milestones], taken)

    def __repr__(self) -> str:
        labs = {lab: [exercise.name for exercise in self.labs[lab]] for lab in self.labs}
        return f"<Course {labs}>"

    def check(self, function: Function, exercise: str | Exercise | None = None) -> Report:
        """Check your function, and explain what is wrong. Its name says which exercise it is."""
        require_function(function)
        if not isinstance(exercise, Exercise):
            name = name_of(function) if exercise is None else exercise
            exercise = self.exercises[validate.choice("exercise", name, self.exercises)]
        names = sys._getframe(1).f_globals
        report = with_renaming_advice(report_as_marked(function, exercise), names)
        if (report.passed or report.parts) and (why := why_not_own(function, exercise)):
            report = replace(report, remark=f"It would earn no points, because {why}", parts=())
        return replace(report, command=self._check_command(function, exercise, names))

    def progress(self, lab: str, names: Mapping[str, Any]) -> Progress:
        """Check every exercise of a lab. For `names`, pass `globals()`."""
        return progress_of(self.labs[validate.choice("lab", lab, self.labs)], names)

    def _check_command(self, function: object, exercise: Exercise, names: Mapping[str, Any]) -> str:
        """Return this check as code, in the caller's own names, or nothing if one has no name."""
        is_listed = self.exercises.get(exercise.name) is exercise
        arguments = [_variable_for(function, names)]
        if not is_listed:
            arguments.append(_variable_for(exercise, names))
        elif name_of(function) != exercise.name:
            arguments.append(f'"{exercise.name}"')
        checker = "check" if getattr(names.get("check"), "__self__", None) is self else ""
        if not checker and _variable_for(self, names):
            checker = f"{_variable_for(self, names)}.check"
        return f"{checker}({', '.join(arguments)})" if checker and all(arguments) else ""


def _as_a_lab(name: object, given: object) -> tuple[Exercise, ...]:
    if not isinstance(name, str) or name == PROJECT:
        raise ValueError(f'A lab cannot be named {name!r}. Give it a name such as "flood".')
    exercises = tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else ()
    if not exercises:
        raise ValueError(f"The lab {name!r} needs a list of exercises, with at least one in it.")
    for exercise in exercises:
        if not isinstance(exercise, Exercise):
            raise TypeError(
                f"The lab {name!r} holds {exercise!r:.60}, which is not an exercise. "
                'Write EXERCISES["reveal"] or Exercise(reference, cases).'
            )
        if flaw := exercise.flaw():
            raise ValueError(flaw)
        if exercise.name in COLUMNS_OF_THE_MARKS:
            raise ValueError(f"The marks have a column {exercise.name} already. Rename it.")
        if exercises.count(exercise) > 1:
            raise ValueError(f"The lab {name!r} holds {exercise.name} twice.")
    return exercises


def _variable_for(value: object, names: Mapping[str, Any]) -> str:
    found = [name for name in list(names) if names[name] is value and not name.startswith("_")]
    return name_of(value) if name_of(value) in found else next(iter(found), "")
