"""What the checker found, as data and as plain text."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from IPython.display import display

from ...model.wording import listed
from ..grids.pictures import Picture
from ..stepping import Walk
from ..stepping.opener import Opener
from ..stepping.shorten import shortened
from ..tracing import Trace
from . import report_html as html
from .exercise import Exercise, Trial
from .failure_pictures import failure_pictures
from .findings import Finding
from .printing import Printable

VerdictWord = Literal["passed", "failed", "not started", "not run", "not checked", "imported"]
KEY = "(* mine, # hidden, F flag, . blank, X shown mine, [ ] asked, ! differs)"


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

    @property
    def passed(self) -> bool:
        return self.verdict == "passed"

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
        parts = [f"{self.verdict.capitalize()}: {self.message}", self.name_warning]
        if self.places:
            parts += [self._cause(), _marked_source(self.places[0])]
        parts += [self.hint and f"Hint: {self.hint}", self._other_places()]
        pictures = [f"{caption}:\n{picture!r}" for caption, picture in self._pictures()]
        parts += [*pictures, KEY if pictures else "", self.remark, self._how_to_step()]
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
        above = [html.warning(self.name_warning), *map(html.line, [self._cause(), hint])]
        evidence = [html.source(place.source, _marked_line(place)) for place in self.places[:1]]
        evidence.append(html.figures(self._pictures()))
        below = map(html.line, [self._other_places(), self.remark, last_line])
        parts = [html.heading(self.verdict, self.message), *above, *evidence, *below]
        return html.card(self.verdict, "".join(parts))

    def _pictures(self) -> list[tuple[str, Picture]]:
        return failure_pictures(self.exercise, self.failure) if self.failure else []

    def _cause(self) -> str:
        """Return the first place's cause if the run bears it out, and otherwise its symptom."""
        return next((p.says if p.is_sure else p.symptom for p in self.places[:1]), "")

    def _other_places(self) -> str:
        if not self.places:
            return ""
        first = self.places[0]
        others = [p for p in self.places[1:] if p.is_sure] if first.is_sure else self.places
        lines = [
            f"line {p.line}" + f" of {p.function}" * (p.function != first.function) for p in others
        ]
        if first.is_sure:
            return f"If that line is right, look at {listed(lines, 'or')}." if lines else ""
        return f"The checker is not sure of the cause. Step through, and watch {listed(lines)}."

    def _how_to_step(self) -> str:
        if self.replay is None:
            return ""
        if self.command:
            return f"To step through this case, run: `{self.command}.walk()`"
        return "To step through this case, add `.walk()` after your check(...)."


def _marked_line(place: Finding) -> int | None:
    return place.line if place.is_sure else None


def _marked_source(place: Finding) -> str:
    lines = place.source.items()
    return "\n".join(
        f"{'>' if n == _marked_line(place) else ' '}{n:3}  {text}" for n, text in lines
    )
