"""What `check_game` found, as values, as text and as HTML."""

from html import escape

from ....model.wording import plural
from ....view.svg import image_html
from ...checking.printing import Printable
from ...checking.report_html import beside, card, colored_sign, sign_of
from ..drawings.figures import Figure
from ..drawings.outlines import rectangle
from ..drawings.picture import svg_of
from .layout import Layout
from .requirements import Broken, CannotTell, Crashed, History

VERDICTS = {True: "passed", False: "failed", None: "not started"}
CLICKS_LISTED = 8
PICTURE_SIZE = 300


class GameReport(Printable):
    """The result of `check_game`. `checks` has True, False or None (untried) by requirement."""

    def __init__(self, rules: str, sentences: dict[str, str], size: int) -> None:
        self.rules = rules
        self.checks: dict[str, bool | None] = dict.fromkeys(sentences)
        self.failures: dict[str, Broken] = {}
        self.doubts: dict[str, str] = {}
        self.layout: Layout | None = None
        self.drawing: list[Figure] = []  # of a lost game if there was one, since that shows most
        self.sentences, self._size = sentences, size

    @property
    def passed(self) -> bool:
        """True if the checker could play the game to an end, and no requirement failed."""
        return bool(self.checks["loses"]) and not self.failures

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

    def __repr__(self) -> str:
        lines = [self._headline()]
        for name, verdict in self.checks.items():
            lines.append(f"{sign_of(VERDICTS[verdict])} {name}: {self.sentences[name]}")
        lines += self._notes()
        if name := self._first_failure():
            failure = self.failures[name]
            lines += [f"Fix {name} first. {failure}", _clicks_made(failure.history)]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        html = f"<div><b>{escape(self._headline())}</b></div>"
        name = self._first_failure()
        if name:
            says = escape(str(self.failures[name])).replace("\n", "<br>")
            html += f"<div><b>Fix <code>{name}</code> first.</b> {says}</div>"
            html += f"<div>{escape(_clicks_made(self.failures[name].history))}</div>"
        html += beside("".join(map(self._row, self.checks)))
        if name and self.failures[name].figures:
            html += beside(self._picture(self.failures[name]))
        html += "".join(f"<div>{escape(note)}</div>" for note in self._notes())
        is_failed = self.failures and not self.is_not_started
        return card("passed" if self.passed else "failed" if is_failed else "not checked", html)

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
        failure = self.failures.get(self._first_failure())
        if not self.drawing or (failure and failure.figures == self.drawing):
            return ""
        caption = "Your game, at one moment while the checker played it"
        return f"<p>{caption}</p>{image_html(svg_of(self.drawing, self._size), caption)}"

    def _first_failure(self) -> str:
        return next((name for name in self.checks if name in self.failures), "")

    def _headline(self) -> str:
        met, total = list(self.checks.values()).count(True), len(self.checks)
        if met == total:
            return f"Your game meets all {total} requirements of the {self.rules} rules."
        failed, untried = len(self.failures), total - met - len(self.failures)
        counts = [f"{met} met", f"{failed} failed", f"{untried} not checked"]
        told = [count for count in counts if not count.startswith("0")]
        return f"The {total} requirements of the {self.rules} rules: {', '.join(told)}."

    def _notes(self) -> list[str]:
        notes = [f"{name} was not checked. {why}" for name, why in self.doubts.items()]
        waiting = [name for name in self.checks if self.checks[name] is None]
        if self.failures and set(waiting) - set(self.doubts):
            notes.append("The checker tries a requirement with ○ once those that it needs are met.")
        elif waiting:
            notes.append("A requirement with ○ has not failed. Check it yourself by playing.")
        return notes

    def _row(self, name: str) -> str:
        sign = colored_sign(VERDICTS[self.checks[name]])
        return f"<div>{sign} <code>{name}</code> {escape(self.sentences[name])}</div>"

    def _picture(self, failure: Broken) -> str:
        figures, caption = failure.figures, "Your game at that moment"
        if failure.square and self.layout:
            box = self.layout.box(failure.square)
            frame = rectangle(box.left, box.top, box.width, box.height)
            marks = Figure("stroke", frame, "black", 1, 7), Figure("stroke", frame, "gold", 1, 4)
            figures = [*figures, *marks]
            caption += f", with {failure.square} marked"
        picture = image_html(svg_of(figures, self._size, PICTURE_SIZE), caption)
        return f"<div>{caption}</div>{picture}"


def _clicks_made(history: History) -> str:
    steps = []
    for move in history:
        if move is None:
            steps.append("new game")
        else:
            steps.append(f"{'shift-click' if move.shift else 'click'} {move.square}")
    if len(steps) > CLICKS_LISTED:
        left_out = len(steps) - CLICKS_LISTED + 1
        steps[1 : 1 + left_out] = [plural(left_out, "earlier step")]
    how = ", as (row, column) from 0" if any(history) else ""
    return f"What the checker did{how}: {', '.join(steps)}."
