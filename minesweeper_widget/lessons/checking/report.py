"""What the checker found, as data and as plain text."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from IPython.display import display

from ...model import Square
from ...model.wording import listed
from ..grids.pictures import Picture
from ..stepping import Walk
from ..stepping.opener import Opener
from ..stepping.shorten import shortened
from ..tracing import Trace
from . import report_html as html
from .cases import Trial
from .exercise import Exercise
from .failure_pictures import differences, failure_pictures
from .findings import Finding
from .printing import Printable
from .reasons import Reason

VerdictWord = Literal["passed", "failed", "not started", "not run", "not checked", "imported"]
KEY = {
    "*": "* mine",
    "#": "# hidden",
    "F": "F flag",
    ".": ". blank",
    "X": "X shown mine",
    "[": "[ ] asked",
    "(": "( ) named above",
    "+": "+ in the answer",
    "!": "! differs",
}


@dataclass(frozen=True, repr=False)
class Report(Printable):
    """The result of `check`. `mistake` is the id of a well-known mistake, or None."""

    exercise: Exercise
    verdict: VerdictWord
    message: str
    hint: str = ""
    mistake: str | None = None
    remark: str = ""
    failure: Trial | None = None
    replay: Callable[[], Trace] | None = None
    places: list[Finding] = field(default_factory=list)  # the likeliest cause first
    defined_twice: tuple[str, ...] = ()  # names that the answer uses
    command: str = ""  # the code that gives this report again, if it is known
    shortfalls: tuple[str, ...] = ()  # of an answer that passes, such as "uses no recursion"
    reason: Reason = Reason()  # why the expected answer is right  # noqa: RUF009
    square: Square | None = None  # that the explanation speaks of
    parts: tuple[str, ...] = ()  # those that are earned, if the exercise has any

    @property
    def passed(self) -> bool:
        return self.verdict == "passed"

    @property
    def points(self) -> float:
        """What the answer earns."""
        exercise = self.exercise
        return exercise.points_for(self.parts) if exercise.parts else exercise.points * self.passed

    @property
    def confirmed(self) -> bool:
        """Whether an experiment bears out the first place."""
        return bool(self.places) and self.places[0].is_sure

    def __bool__(self) -> bool:
        return self.passed

    @property
    def name_warning(self) -> str:
        """A sentence on the names that were defined twice, if there are any."""
        if not self.defined_twice:
            return ""
        verb = "was" if len(self.defined_twice) == 1 else "were"
        return (
            f"{listed(self.defined_twice)} {verb} defined twice, in different cells. Python keeps "
            "only the one that ran last. Rename or delete one, and then run both cells again."
        )

    def walk(self, **options: Any) -> "Walk | Report":
        """Open the failing case at the step of the first place. With none, give a report."""
        if self.replay is None:
            return replace(self, remark="There is no failing case to step through.")
        walk = Walk(shortened(self.replay()), **options)
        if self.places:
            walk.go_to_step(self.places[0].step)
        return walk

    def __repr__(self) -> str:
        return self.as_text(self._how_to_step())

    def as_text(self, last_line: str = "") -> str:
        parts = [f"{self.verdict.capitalize()}: {self.message}", self.name_warning]
        parts += [self.reason.text, self._cause(), *map(_marked_source, self.places[:1])]
        parts += [self.hint and f"Hint: {self.hint}"]
        drawn = self.pictures()
        pictures = {caption: repr(picture) for caption, picture in drawn}
        parts += [differences(drawn)]
        parts += [f"{caption}:\n{text}" for caption, text in pictures.items()]
        is_a_maze = self.failure and self.failure.case.boards != self.failure.case.grids
        meanings = KEY | {"#": "# wall"} if is_a_maze else KEY
        key = ", ".join(meanings[sign] for sign in KEY if sign in "".join(pictures.values()))
        parts += [key and f"Key: {key}", self.remark, self._points_by_part(), last_line]
        return "\n\n".join(filter(None, parts))

    def _repr_html_(self) -> str:
        return self.as_html(self._how_to_step())

    @property
    def _ipython_display_(self) -> Callable[[], None] | None:
        """The method by which IPython shows the report with a button, if it has a case to walk."""
        return self._display_with_a_button if self.replay else None

    def _display_with_a_button(self) -> None:
        display({"text/html": self.as_html(), "text/plain": repr(self)}, raw=True)
        display(Opener("Step through this case", self.walk))

    def as_html(self, last_line: str = "") -> str:
        hint = self.hint and f"Hint: {self.hint}"
        above = [html.warning(self.name_warning)]
        above += map(html.line, [self.reason.text, self._cause(), hint])
        evidence = [html.source(place.source, _marked_line(place)) for place in self.places[:1]]
        pictures = self.pictures()
        evidence += [html.figures(pictures), html.line(differences(pictures))]
        below = map(html.line, [self.remark, self._points_by_part(), last_line])
        parts = [html.heading(self.verdict, self.message), *above, *evidence, *below]
        return html.card(self.verdict, "".join(parts))

    def pictures(self) -> list[tuple[str, Picture]]:
        """Return the pictures of the failing case, each with its caption."""
        named = [self.square] if self.square else []
        return (
            failure_pictures(self.exercise, self.failure, self.reason, named)
            if self.failure
            else []
        )

    def _points_by_part(self) -> str:
        exercise = self.exercise
        if not exercise.parts or self.verdict not in ("passed", "failed"):
            return ""
        each = []
        for part in exercise.parts:
            worth = exercise.points_for([part])
            each.append(f"{part} {worth * (part in self.parts):g} of {worth:g}")
        return f"Points: {self.points:g} of {exercise.points:g} ({', '.join(each)})."

    def _cause(self) -> str:
        """Return the cause if an experiment bears it out, and otherwise only what was seen."""
        if not self.places:
            return ""
        first = self.places[0]
        if self.confirmed:
            return " ".join(filter(None, [first.symptom, first.says, first.proof]))
        if first.is_slip:
            return f"{first.symptom} The checker is not sure that this is the cause."
        listed_here = [
            p.line for p in self.places if first.source.get(p.line, "").strip() == p.text
        ]
        where = f"It may be on line {listed(map(str, sorted(listed_here)), 'or')}, or on another."
        return f"{first.symptom} The checker is not sure of the cause. {where}".strip()

    def _how_to_step(self) -> str:
        if self.replay is None:
            return ""
        if self.command:
            return f"To step through this case, run: `{self.command}.walk()`"
        return "To step through this case, add `.walk()` after your check(...)."


def _marked_line(place: Finding) -> int | None:
    return place.line if place.is_sure else None


def _marked_source(place: Finding) -> str:
    rows: list[str] = []
    for number, text in place.source.items():
        rows += ["   ..."] if rows and number - 1 not in place.source else []
        rows.append(f"{'>' if number == _marked_line(place) else ' '}{number:3}  {text}")
    return "\n".join(rows)
