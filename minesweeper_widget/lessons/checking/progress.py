"""Where a student stands in a whole lab. Marking uses the same reports."""

import inspect
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from html import escape
from types import FrameType
from typing import Any

from ...model.wording import listed
from ..guard import Guard
from ..guard.student_calls import Function
from .cell_log import CELL_LOG
from .exercise import Exercise
from .judge import judge
from .notebook_names import defined_twice, why_outdated
from .printing import Printable
from .report import Report
from .report_html import card, sign_of, warning
from .runner import Runner, with_runner


def own_report(
    exercise: Exercise, names: Mapping[str, Any], cells: Sequence[str] | None = None
) -> Report | None:
    """Check a student's own answer among a notebook's names. Return None if there is none."""
    function = names.get(exercise.name)
    if not callable(function):
        return None
    if is_given(function, exercise):
        return Report(exercise, "imported", why_not_own(function, exercise))
    report = report_as_marked(function, exercise, cells)
    if (report.passed or report.parts) and (why := why_not_own(function, exercise)):
        return Report(exercise, "imported", why)
    return report


def report_as_marked(
    function: Function, exercise: Exercise, cells: Sequence[str] | None = None
) -> Report:
    """Judge a function, unless it is one that Restart and Run All would not leave defined."""
    if why := why_outdated(function):
        twice = defined_twice(Guard(function).functions, CELL_LOG.sources())
        return Report(exercise, "not run", why, defined_twice=twice)
    return judge(function, exercise, cells)


def why_not_own(function: Function, exercise: Exercise) -> str:
    """Say why a function that seems to earn points earns nothing, if it does not."""
    if is_given(function, exercise):
        return f"{exercise.name} is imported, not written."
    if _calls_the_reference(function, exercise):
        return f"{exercise.name} only calls the answer that is given."
    return ""


def _calls_the_reference(function: Function, exercise: Exercise) -> bool:
    """Run a few of the cases again, and listen for calls of the exercise's own answer."""
    code = getattr(exercise.reference, "__code__", None)
    if code is None:
        return False
    place = code.co_filename, code.co_firstlineno

    def is_the_reference(frame: FrameType) -> bool:
        # By its place, since the guard swaps the code of a reference in a course file.
        return (frame.f_code.co_filename, frame.f_code.co_firstlineno) == place

    def listen(runner: Runner) -> bool:
        return runner.makes_a_call(is_the_reference, runner.cases[:: 1 + len(runner.cases) // 10])

    return with_runner(function, exercise, listen)


def near_miss(exercise: Exercise, names: Mapping[str, Any]) -> str:
    """Return the name of a function that looks like a misspelling of the exercise's, if any."""
    functions = {name.lower(): name for name in list(names) if inspect.isfunction(names[name])}
    for close in get_close_matches(exercise.name.lower(), functions, cutoff=0.8):
        name = functions[close]
        if name != exercise.name and not is_given(names[name], exercise):
            return name
    return ""


def with_renaming_advice(report: Report, names: Mapping[str, Any]) -> Report:
    """Point out a function with nearly the right name, if the right name has no answer."""
    other = report.verdict in ("not run", "not started") and near_miss(report.exercise, names)
    if not other:
        return report
    remark = f"If {other} is your answer, rename it to {report.exercise.name}."
    return replace(report, remark=remark)


def is_given(function: object, exercise: Exercise) -> bool:
    """Return whether a function comes from the course or this package, and not the student."""
    return function is exercise.reference or is_ours(function)


def is_ours(value: object) -> bool:
    """Return whether a function or a class comes from this package."""
    return str(getattr(value, "__module__", "")).startswith("minesweeper_widget")


@dataclass(frozen=True, repr=False)
class Progress(Printable):
    """A report for each exercise of a lab."""

    reports: list[Report]

    def _lines(self) -> list[str]:
        lines = [f"{sum(map(bool, self.reports))} of {len(self.reports)} exercises pass."]
        if any(report.exercise.points != 1 or report.parts for report in self.reports):
            earned = sum(report.points for report in self.reports)
            most = sum(report.exercise.points for report in self.reports)
            lines[0] += f" That is {earned:g} of {most:g} points."
        for report in self.reports:
            sign = sign_of(report.verdict)
            lines.append(f"{sign} {report.exercise.name}: {report.verdict}{_detail(report)}")
        return lines

    def _warnings(self) -> list[str]:
        texts = dict.fromkeys(report.name_warning for report in self.reports)
        return [f"Before you hand in: {text}" for text in texts if text]

    def __repr__(self) -> str:
        return "\n".join(self._lines() + self._warnings())

    def _repr_html_(self) -> str:
        first, *rest = map(escape, self._lines())
        html = f"<b>{first}</b><br>{'<br>'.join(rest)}{''.join(map(warning, self._warnings()))}"
        is_ready = all(report.passed and not report.defined_twice for report in self.reports)
        return card("passed" if is_ready else "not started", html)


def _detail(report: Report) -> str:
    if report.verdict == "not run":
        return f". {report.message} {report.remark}".rstrip()
    if report.verdict == "not started":  # the kernel cannot see what has only been typed
        return f", or its cell was not run after you wrote it. {report.remark}".removesuffix(". ")
    if report.shortfalls:
        return f", but it {listed(report.shortfalls)}"
    mistake = f" ({report.mistake})" if report.mistake else ""
    if report.parts and not report.passed:
        return f"{mistake}, but it earns the points for {listed(report.parts)}"
    return mistake


def progress_of(exercises: Iterable[Exercise], names: Mapping[str, Any]) -> Progress:
    """Check the answers to these exercises among a notebook's names."""
    reports = []
    for exercise in exercises:
        report = own_report(exercise, names)
        if report is None:
            report = Report(exercise, "not run", "Run its cell, and fix any error that it shows.")
        reports.append(with_renaming_advice(report, names))
    return Progress(reports)
