"""Where a student stands in a whole lab. Marking uses the same reports."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape
from typing import Any

from ...model import validate
from ..checking import Exercise, Report, judge
from ..checking.report import LOOKS, card
from .catalog import LABS


def own_report(exercise: Exercise, names: Mapping[str, Any]) -> Report | None:
    """Check a student's own answer among a notebook's names. Return None if there is none."""
    function = names.get(exercise.name)
    if not callable(function):
        return None
    if str(getattr(function, "__module__", "")).startswith("minesweeper_widget"):
        return Report(exercise, "imported", f"{exercise.name} is imported, not written.")
    with _reference_withheld(exercise):
        return judge(function, exercise)


@contextmanager
def _reference_withheld(exercise: Exercise) -> Iterator[None]:
    """Make an answer fail if it only hands the work on to our own."""

    def refuse(*arguments: object, **keywords: object) -> None:
        raise RuntimeError("the answer from the package does not count as your own")

    _ = exercise.expectations, exercise.parameters  # worked out while the reference is whole
    code, exercise.reference.__code__ = exercise.reference.__code__, refuse.__code__
    try:
        yield
    finally:
        exercise.reference.__code__ = code


@dataclass(frozen=True, repr=False)
class Progress:
    """A report for each exercise of a lab."""

    reports: list[Report]

    def _lines(self) -> list[str]:
        lines = [f"{sum(map(bool, self.reports))} of {len(self.reports)} exercises pass."]
        for report in self.reports:
            detail = f" ({report.mistake})" if report.mistake else ""
            lines.append(
                f"{LOOKS[report.verdict][0]} {report.exercise.name}: {report.verdict}{detail}"
            )
        return lines

    def __repr__(self) -> str:
        return "\n".join(self._lines())

    def _repr_html_(self) -> str:
        first, *rest = map(escape, self._lines())
        html = f"<b>{first}</b><br>{'<br>'.join(rest)}"
        return card("passed" if all(self.reports) else "not started", html)


def progress(lab: str, names: Mapping[str, Any]) -> Progress:
    """Check every exercise of the lab "game" or "recursion". For `names`, pass `globals()`."""
    reports = []
    for exercise in LABS[validate.choice("lab", lab, LABS)]:
        report = own_report(exercise, names)
        missing = Report(exercise, "not started", f"{exercise.name} is not defined.")
        reports.append(missing if report is None else report)
    return Progress(reports)
