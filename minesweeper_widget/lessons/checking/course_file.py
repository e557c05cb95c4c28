"""Reads a lecturer's course file, and refuses a broken one with its line."""

import linecache
import runpy
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from traceback import walk_tb
from typing import Any

from ...model.formats.files import PathLike
from ..grids.short_text import short
from ..guard import Guard, Watch
from ..guard.seeding import keeping_randomness
from ..guard.student_calls import describe_error
from .cases import Case
from .course import Course
from .exercise import Exercise, is_acceptance
from .judge import judge
from .recorded import Recorded
from .requirements import NO_RECURSION, TOO_LONG

MODULE = "course"
_trusted: set[object] = set()


def load_course(path: PathLike) -> Course:
    """Return the `course` that a Python file sets, after trying each reference on its cases."""
    course: Course = run_course_file(path)["course"]
    for exercise in course.exercises.values():
        if _what_is_proved(exercise) not in _trusted and not isinstance(exercise, Recorded):
            _prove(exercise, path)
    return course


def trust(exercises: Iterable[Exercise]) -> None:
    """Let `load_course` skip these exercises, and copies with the same task and cases."""
    _trusted.update(map(_what_is_proved, exercises))


def _what_is_proved(exercise: Exercise) -> object:
    parts = exercise.reference, exercise.cases, exercise.accepts, exercise.why
    return type(exercise), exercise.changes, id(exercise.unseen_cases), *map(id, parts)


def run_course_file(path: PathLike) -> dict[str, Any]:
    """Run the file as it is now, and return its names. An `import` might give an older version."""
    if not Path(path).is_file():
        raise ValueError(f"There is no course file {path}.")
    linecache.checkcache(str(path))
    with _naming_the_line(path):
        names = runpy.run_path(str(path), run_name=MODULE)
    if not isinstance(names.get("course"), Course):
        raise ValueError(f"{path} must have a line such as: course = Course({{...}})")
    return names


def _prove(exercise: Exercise, path: PathLike) -> None:
    """Raise unless the reference is a right answer to its own exercise."""
    with _naming_the_line(path, exercise.cases):
        cases = _as_cases(exercise.cases(), exercise)
    with _naming_the_line(path, exercise.unseen_cases):
        cases += _unseen_cases_of(exercise)
    with _naming_the_line(path, exercise.reference):
        guard = Guard(exercise.reference)
        keeping_randomness(lambda: guard.in_place(lambda: _try_each(cases, guard, exercise)))
    with _naming_the_line(path, exercise.accepts):
        _try_the_comparison(exercise)
    with _naming_the_line(path, exercise.why):
        for case, expected in exercise.expectations.items():
            exercise.reason(case, expected)
    with _naming_the_line(path, exercise.reference):
        report = judge(exercise.reference, exercise, [])
        if not report.passed and report.mistake not in (NO_RECURSION, TOO_LONG):
            raise ValueError(f"The reference {exercise.name} fails its check. {report.message}")


def _unseen_cases_of(exercise: Exercise) -> list[Case]:
    given = list(exercise.unseen_cases()) if exercise.unseen_cases else []
    cases = _as_cases(given, exercise) if given else []
    if exercise.parts and not {case.part for case in cases} <= set(exercise.parts):
        raise ValueError(f"Each of the unseen_cases of {exercise.name} needs one of its parts.")
    return cases


def _as_cases(given: object, exercise: Exercise) -> list[Case]:
    cases = list(given) if isinstance(given, Iterable) else []
    if not cases or not all(isinstance(c, Case) and type(c.arguments) is tuple for c in cases):
        raise ValueError(
            f"The cases of {exercise.name} must each be yielded with a tuple of arguments, "
            "as in yield Case((mined, 0, 1)) or yield Case((mined,))."
        )
    return cases


def _try_each(cases: list[Case], guard: Guard, exercise: Exercise) -> None:
    """Raise unless the reference ends and gives answers. A check calls it with no guard."""
    does_nothing = not exercise.changes
    for case in cases:
        outcome = guard.run(case.fresh_arguments(), Watch(exercise.budget(case)))
        if outcome.error:
            raise ValueError(describe_error(exercise.call_text(case), outcome))
        does_nothing = does_nothing and outcome.value is None
    if does_nothing:
        raise ValueError(
            f"The reference returns None on every case, such as {exercise.call_text(cases[0])}. "
            'If it is meant to change a grid, name that parameter, as in changes="state".'
        )


def _try_the_comparison(exercise: Exercise) -> None:
    for case, expected in exercise.expectations.items():
        if exercise.accepts:
            verdict = exercise.accepts(deepcopy(expected), expected, *case.fresh_arguments())
            if not is_acceptance(verdict):
                raise ValueError(
                    f"accepts returns {verdict!r} for the reference's own answer to "
                    f"{exercise.call_text(case)}, which is {short(expected)}. "
                    "It must return True for a right answer."
                )


@contextmanager
def _naming_the_line(path: PathLike, function: object = None) -> Iterator[None]:
    """Add the course file's line to an error, or else the line of the function's `def`."""
    code = getattr(function, "__code__", None)
    line = code.co_firstlineno if code and code.co_filename == str(path) else None
    try:
        yield
    except (Exception, SystemExit) as error:
        says = str(error) if type(error) is ValueError else f"{type(error).__name__}: {error}"
        for frame, number in walk_tb(error.__traceback__):
            line = number if frame.f_code.co_filename == str(path) else line
        if isinstance(error, SyntaxError) and error.filename == str(path):
            line, says = error.lineno, f"SyntaxError: {error.msg}"
        raise ValueError(f"{path}, line {line}: {says}" if line else f"{path}: {says}") from None
