"""What `check_game` found, as values, as text and as HTML."""

from collections.abc import Callable, Collection
from contextlib import suppress
from copy import copy
from html import escape
from typing import Any

from IPython.display import display

from ....model import Square
from ....model.wording import plural
from ....view.svg import image_html
from ....view.words import board_table, with_notes
from ...checking import report_html
from ...checking.findings import Finding
from ...checking.printing import Printable
from ...checking.report_html import beside, card, colored_sign, sign_of
from ...stepping.opener import Opener
from ..drawings.figures import Figure
from ..drawings.picture import svg_of
from .game_walk import GameWalk
from .layout import Layout
from .marks import marks_of, notes_of
from .places import Lead
from .requirements import OWN_ERRORS, Broken, CannotTell, Click, Crashed, History
from .sight import Sight

VERDICTS = {True: "passed", False: "failed", None: "not started"}
CLICKS_LISTED = 8
PICTURE_SIZE = 300
LOOK_HERE = "Look at these lines first. The checker is not sure that the cause is among them."


class GameReport(Printable):
    """The result of `check_game`. `checks` has True, False or None (untried) by requirement."""

    def __init__(self, rules: str, sentences: dict[str, str], size: int) -> None:
        self.rules = rules
        self.checks: dict[str, bool | None] = dict.fromkeys(sentences)
        self.failures: dict[str, Broken] = {}
        self.doubts: dict[str, str] = {}
        self.layout: Layout | None = None
        self.has_grid = False  # whether that layout was seen, and not only supposed
        self.drawing: list[Figure] = []  # of a lost game if there was one, since that shows most
        self.leads: list[Lead] = []
        self.sentences, self._size = sentences, size
        self._title = f"of the {rules} rules"

    @property
    def passed(self) -> bool:
        """True if the checker could play the game to an end, and no requirement failed."""
        return bool(self.checks.get("loses", all(self.checks.values()))) and not self.failures

    @property
    def places(self) -> list[Finding]:
        """The lines to look at first, for the first requirement that failed."""
        return [lead.place for lead in self.leads]

    def __bool__(self) -> bool:
        return self.passed

    def record(self, requirement: str, result: Broken | CannotTell) -> None:
        """Note how a trial ended, if it did not pass."""
        result.with_traceback(None)  # which would keep every game that was played
        if isinstance(result, Broken):
            if result.requirement:
                self.checks[requirement] = None
                requirement = result.requirement
            self.checks[requirement] = False
            self.failures.setdefault(requirement, result)
        else:
            self.checks[requirement], self.doubts[requirement] = None, str(result)

    def only(self, requirements: Collection[str], title: str) -> "GameReport":
        """Return the report for a milestone. Another failure stays if it may hold that up."""
        part, names = copy(self), [name for name in self.checks if name in requirements]
        is_held_up = any(self.checks[name] is None for name in names)
        if is_held_up and self.failures.keys().isdisjoint(names):
            names += filter(None, [self.first_failure])
        part.checks = {name: self.checks[name] for name in self.checks if name in names}
        part.failures = {name: self.failures[name] for name in names if name in self.failures}
        part.doubts = {name: self.doubts[name] for name in names if name in self.doubts}
        part.leads = self.leads if part.first_failure == self.first_failure else []
        part._title = f"that matter for {title}"
        return part

    def walk(self, **options: Any) -> GameWalk:
        """Step through the call that the first place is in, beside the game's own picture."""
        if not self.leads:
            raise ValueError("There is no failing call to step through.")
        (place, call), failure = self.leads[0], self.failures[self.first_failure]
        walk = GameWalk(call, self._size, marks_of(failure, self.layout)[0], **options)
        walk.go_to_step(place.step)
        return walk

    def __repr__(self) -> str:
        lines = [self._headline()]
        for name, verdict in self.checks.items():
            lines.append(f"{sign_of(VERDICTS[verdict])} {name}: {self.sentences[name]}")
        lines += self._notes()
        if name := self.first_failure:
            failure = self.failures[name]
            lines += [f"Fix {name} first. {failure}", self._clicks_made(failure.history)]
            lines += filter(None, [self._about_places()])
            lines += [f"  {_where(place)}: {place.text}" for place in self.places]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        html = f"<div><b>{escape(self._headline())}</b></div>"
        name = self.first_failure
        if name:
            says = escape(str(self.failures[name])).replace("\n", "<br>")
            html += f"<div><b>Fix <code>{name}</code> first.</b> {says}</div>"
            html += f"<div>{escape(self._clicks_made(self.failures[name].history))}</div>"
            html += report_html.line(self._about_places())
        for place in self.places:
            code = f"{_where(place)}: <code>{escape(place.text)}</code>"
            html += f'<div style="margin-left:1.5em">{code}</div>'
        html += beside("".join(map(self._row, self.checks)))
        if name and self.failures[name].figures:
            html += beside(self._picture(self.failures[name]))
        html += "".join(f"<div>{escape(note)}</div>" for note in self._notes())
        is_failed = self.failures and not self.is_not_started
        return card("passed" if self.passed else "failed" if is_failed else "not checked", html)

    @property
    def _ipython_display_(self) -> Callable[[], None] | None:
        """The method by which IPython shows the report with a button, if it has a call to walk."""
        return self._display_with_a_button if self.leads else None

    def _display_with_a_button(self) -> None:
        display({"text/html": self._repr_html_(), "text/plain": repr(self)}, raw=True)
        display(Opener(f"Step through this {self.leads[0].call.role}", self.walk))

    @property
    def is_not_started(self) -> bool:
        failure = self.failures.get("grid")
        return isinstance(failure, Crashed) and failure.is_not_started

    def failure_html(self, requirement: str) -> str:
        """Return how one requirement failed, with its picture."""
        failure = self.failures[requirement]
        says = f"<div>{escape(str(failure).splitlines()[0])}</div>"
        return says + (self._picture(failure) if failure.figures else "")

    def game_html(self) -> str:
        """Return a picture of the game at its own size, unless the report has that one."""
        failure = self.failures.get(self.first_failure)
        if not self.drawing or (failure and failure.figures == self.drawing):
            return ""
        caption = "Your game, at one moment while the checker played it"
        image = image_html(svg_of(self.drawing, self._size), caption)
        return f"<p>{caption}</p>{image}{self._table(self.drawing, {})}"

    @property
    def first_failure(self) -> str:
        """The requirement to fix first, or "" if none failed."""
        return next((name for name in self.checks if name in self.failures), "")

    def _headline(self) -> str:
        met, total = list(self.checks.values()).count(True), len(self.checks)
        if met == total:
            return f"Your game meets all {total} requirements {self._title}."
        failed, untried = len(self.failures), total - met - len(self.failures)
        counts = [f"{met} met", f"{failed} failed", f"{untried} not checked"]
        told = [count for count in counts if not count.startswith("0")]
        return f"The {total} requirements {self._title}: {', '.join(told)}."

    def _notes(self) -> list[str]:
        notes = [f"{name} was not checked. {why}" for name, why in self.doubts.items()]
        waiting = [name for name in self.checks if self.checks[name] is None]
        if self.failures and set(waiting) - set(self.doubts):
            notes.append("The checker tries a requirement with ○ once those that it needs are met.")
        elif waiting:
            notes.append("A requirement with ○ has not failed. Check it yourself by playing.")
        return notes

    def _row(self, name: str) -> str:
        is_met = self.checks[name]
        sign = colored_sign(VERDICTS[is_met], "not checked" if is_met is None else "")
        return f"<div>{sign} <code>{name}</code> {escape(self.sentences[name])}</div>"

    def _about_places(self) -> str:
        """Return what some places show by themselves, and that the places are guesses."""
        facts = dict.fromkeys(place.says for place in self.places if place.is_sure)
        return " ".join([*facts, LOOK_HERE]) if self.places else ""

    def _picture(self, failure: Broken) -> str:
        marks, words = marks_of(failure, self.layout)
        caption = "Your game at that moment" + (words and f", with {words}")
        picture = svg_of([*failure.figures, *marks], self._size, PICTURE_SIZE)
        image = image_html(picture, caption) + self._table(failure.figures, notes_of(failure))
        return f'<div style="max-width:{PICTURE_SIZE}px">{caption}</div>{image}'

    def _table(self, figures: list[Figure], notes: dict[Square, str]) -> str:
        if self.layout and self.has_grid:
            with suppress(*OWN_ERRORS):  # a verdict stands without its table
                words = with_notes(Sight(self.layout).squares(figures), notes)
                return board_table("What the checker sees in your game", words)
        return ""

    def _clicks_made(self, history: History) -> str:
        steps = [self._name_of(move) if move else "new game" for move in history]
        if len(steps) > CLICKS_LISTED:
            left_out = len(steps) - CLICKS_LISTED + 1
            steps[1 : 1 + left_out] = [plural(left_out, "earlier step")]
        how = ", as (row, column) from 0" if any(move and move.square for move in history) else ""
        return f"What the checker did{how}: {', '.join(steps)}."

    def _name_of(self, click: Click) -> str:
        words = ["shift-click" if click.shift else "click", str(click.square or "in the margin")]
        is_in_middle = (
            self.layout and click.square and click.pixel == self.layout.pixel(click.square)
        )
        if click.pixel and not is_in_middle:
            words.append("at x={} and y={}".format(*click.pixel))
        return " ".join(words)


def _where(place: Finding) -> str:
    return f"line {place.line} of {place.function}"
