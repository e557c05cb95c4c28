"""Runs inside a master's kernel, and notes every check that the master makes."""

from collections.abc import Mapping
from dataclasses import fields
from importlib import import_module
from pathlib import Path
from typing import Any

from ..lessons import Course, Exercise, GameReport, Report
from ..lessons.checking.progress import Progress
from ..lessons.exercises import BUILT_IN
from .course_starter import COURSE_FILE

USE_THE_COURSE = (
    "so students would be told something other than what `grade` finds. "
    "Write `from course import course`, and use `course.check` and `course.progress`."
)


class CheckWatcher:
    """Collects a master's reports. A `problem_` method returns the end of a sentence, or ""."""

    def __init__(self) -> None:
        # Imported as the master imports it, so that both hold the very same exercises.
        has_file = Path(COURSE_FILE).is_file()
        self._course: Course = import_module("course").course if has_file else BUILT_IN
        self._results: list[Report | GameReport | Progress] = []
        for kind in Report, GameReport, Progress:
            self._note_each_new(kind)

    def problem_with_new_checks(self) -> str:
        """Judge the checks that were made since the last call, whether or not they were shown."""
        results, self._results = self._results, []
        return next(filter(None, map(self._problem_with, results)), "")

    def problem_with_solution(self, name: str, names: Mapping[str, Any]) -> str:
        """Check an exercise as `grade` would, even if the master never does."""
        report = Course({name: [self._course.exercises[name]]}).progress(name, names).reports[0]
        return "" if report.passed else f"does not pass the course's {name}: {report.message}"

    def _note_each_new(self, kind: Any) -> None:
        set_up = kind.__init__

        def set_up_and_note(result: Any, *arguments: Any, **options: Any) -> None:
            set_up(result, *arguments, **options)
            self._results.append(result)

        kind.__init__ = set_up_and_note

    def _problem_with(self, result: Report | GameReport | Progress) -> str:
        if isinstance(result, GameReport):
            return "" if result.passed else f"fails `check_game`:\n{result!r}"
        if isinstance(result, Progress):
            return self._problem_with_lab({report.exercise.name for report in result.reports})
        name = result.exercise.name
        if result.verdict == "not run":
            return f"sums up {name}, which the course has but this master does not define."
        if _differ(result.exercise, self._course.exercises.get(name, result.exercise)):
            return f"checks another version of {name} than {COURSE_FILE} has, {USE_THE_COURSE}"
        return "" if result.passed else f"fails the check of {name}: {result.message}"

    def _problem_with_lab(self, names: set[str]) -> str:
        labs = [{exercise.name for exercise in lab} for lab in self._course.labs.values()]
        if names in labs or names.isdisjoint(self._course.exercises):
            return ""
        return f"sums up other exercises than any lab in {COURSE_FILE} has, {USE_THE_COURSE}"


def _differ(first: Exercise, second: Exercise) -> bool:
    """Say whether two exercises could judge an answer differently. Points make no difference."""
    names = [field.name for field in fields(Exercise) if field.compare and field.name != "points"]
    return type(first) is not type(second) or any(
        getattr(first, name) != getattr(second, name) for name in names
    )
