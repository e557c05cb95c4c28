"""The walk: keeps the board and the panes on the same step."""

from bisect import bisect_right
from collections.abc import Callable
from contextlib import suppress
from inspect import signature
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ...model import validate
from ...model.formats.files import PathLike, write_whole
from ...view import Theme
from ...view.geometry import MAX_DRAWN_SIDE
from ...view.hold import DRAWING
from ...view.svg import save_picture
from ...view.theme import find_theme
from ...view.words import unseen
from ...widget.board_view import BoardView, check_drawable, numbered
from ...widget.panel import Panel, asset
from ..tracing import Step, Trace, trace
from .narration import sentence
from .saved_page import CONSOLE_SCRIPTS, Table
from .shorten import shortened
from .step_views import BOARD_TITLE, StepViews, View
from .still_picture import telling_stop
from .stopping_points import stop_after

MOVES = ("first", "back", "next", "last", "over", "out")


def walk(
    function: Callable[..., Any],
    /,
    *arguments: Any,
    by: str = "line",
    fold: bool = False,
    large: bool = False,
    theme: str | Theme = "green",
    **keywords: Any,
) -> "Walk":
    """Step through `function(*arguments)`. The arguments are left untouched.

    `by` is "line" or "call", `fold` hides the calls that change nothing, and `large` is for a hall.
    `arrows=True` draws the call tree on the board.
    """
    arrows = take_arrows(function, keywords)
    run = shortened(trace(function, *arguments, **keywords))
    return Walk(run, by=by, fold=fold, large=large, arrows=arrows, theme=theme)


def take_arrows(function: Callable[..., Any], keywords: dict[str, Any]) -> Any:
    """Take the option `arrows` out of the keywords, unless the function has a use for it."""
    with suppress(TypeError, ValueError):
        signature(function).bind_partial(arrows=None)
        return False
    return keywords.pop("arrows", False)


class Console(anywidget.AnyWidget):
    """The buttons, keys and panes. The timer for playing is in the browser."""

    _esm = "".join(asset(__package__, name) for name in CONSOLE_SCRIPTS)
    _css = asset(__package__, "walk.css")

    fixed = traitlets.Dict().tag(sync=True)  # what is the same at every step
    view = traitlets.Dict().tag(sync=True)
    wants_focus = traitlets.Bool().tag(sync=True)


class Walk(Panel):
    """A widget that steps through a trace. `index` counts `stops`, the steps that it shows."""

    stops: list[int]
    _index: int

    def __init__(
        self,
        trace: Trace,
        *,
        by: str = "line",
        fold: bool = False,
        large: bool = False,
        arrows: bool = False,
        theme: str | Theme = "green",
    ) -> None:
        self._theme = find_theme(theme)
        self._options = _checked_options(by=by, fold=fold, large=large, arrows=arrows)
        self._use(trace)
        self._board = BoardView(BOARD_TITLE)
        self._console = Console(fixed=self._views.fixed_parts()).add_class("minesweeper-console")
        self._console.on_msg(self._receive)
        super().__init__([self._console, numbered(self._board)])
        self.add_class("minesweeper").add_class("minesweeper-walk")
        self._fit_board()
        self.set()

    @property
    def index(self) -> int:
        return self._index

    @index.setter
    def index(self, index: int) -> None:
        if not 0 <= validate.integer("index", index) < len(self.stops):
            raise IndexError(f"index must be from 0 to {len(self.stops) - 1}, not {index}.")
        self._index = int(index)
        self._draw()

    @property
    def step(self) -> Step:
        """The step on show."""
        return self.trace.steps[self.stops[self._index]]

    @property
    def sentence(self) -> str:
        return sentence(self.trace, self.stops[self._index], self._options["fold"])

    def go(self, move: str) -> None:
        """Do what a button does: "first", "back", "next", "last", "over" or "out"."""
        here, last = self._index, len(self.stops) - 1
        targets = {"first": 0, "back": max(0, here - 1), "next": min(last, here + 1), "last": last}
        if validate.choice("move", move, MOVES) in targets:
            self.index = targets[move]
        else:
            self.index = stop_after(self.trace, self.stops, here, move)

    def set(self, **options: Any) -> None:
        """Change `by`, `fold`, `large` or `arrows`, and stay near to the current step."""
        was_large, number = self._options["large"], self.stops[self._index]
        self._options = _checked_options(**self._options | options)
        self.stops = self._open_stops(self._views.stops(self._options["by"], self._options["fold"]))
        if self._options["large"] != was_large:
            self._fit_board()
        self.go_to_step(number)

    def go_to_step(self, number: int) -> None:
        """Show the step of the trace with this number, or the last stop before it."""
        self.index = bisect_right(self.stops, number) - 1

    def take_focus(self) -> None:
        """Scroll the walk into view and give it the keys, once it is on the page."""
        self._console.wants_focus = True

    def picture(self) -> str:
        """Return the step on show as SVG, or a busier one in place of the first step."""
        return self._picture_at(self._pictured_index())

    def save(self, path: PathLike) -> None:
        """Write the whole walk to an .html file that needs no kernel, or this step to an .svg."""
        suffix = Path(path).suffix.lower()
        if suffix == ".svg":
            save_picture(path, self._picture_at(self._index))
        elif suffix == ".html":
            table = Table(self._options)
            self._fill(table)
            write_whole(path, table.page().encode())
        else:
            raise ValueError(
                f"Cannot save a walk as {path}. End the name in .html for the whole walk, "
                "or in .svg for this step."
            )

    def __repr__(self) -> str:
        return f"Walk({self.trace!r})"

    def _use(self, trace: Trace) -> None:
        self._views = self._new_views(trace)
        self.trace, self._boards = trace, self._views.boards
        check_drawable(self._boards.rows, self._boards.cols)
        self.stops, self._index = [0], 0

    def _show_run(self, trace: Trace) -> None:
        """Go to the first step of another run."""
        self._use(trace)
        self._console.fixed = self._views.fixed_parts()
        self._fit_board()
        self.set()

    def _fit_board(self) -> None:
        rows, cols = max(1, self._boards.rows), max(1, self._boards.cols)
        square, room = (72, 480) if self._options["large"] else (44, 320)
        size = max(room // MAX_DRAWN_SIDE + 1, min(square, room // max(rows, cols)))
        self._board.reset(rows, cols, self._theme, size)

    def _draw(self) -> None:
        self._board.painter.paint(self._views.tiles(self.stops[self._index]))
        self._console.view = self._view()

    def _picture_at(self, index: int) -> str:
        return self._views.picture(self.stops[index], *self._fold_and_arrows, self._heading(index))

    def _picture_in_words(self) -> str:
        index = self._pictured_index()
        says = sentence(self.trace, self.stops[index], self._options["fold"])
        return unseen(f"{self._heading(index)} {says}") + self._views.table(self.stops[index])

    @property
    def _fold_and_arrows(self) -> tuple[bool, bool]:
        return self._options["fold"], self._options["arrows"]

    def _receive(self, _: object, message: dict[str, Any], buffers: object) -> None:
        try:
            with DRAWING:
                self._act_on(message)
        finally:
            self._console.send({"done": True})

    # A walk that asks questions changes these.

    def _pictured_index(self) -> int:
        return self._index or telling_stop(self.trace, self.stops)

    def _heading(self, index: int) -> str:
        return f"Step {index + 1} of {len(self.stops)}."

    def _new_views(self, trace: Trace) -> StepViews:
        return StepViews(trace, self._theme)

    def _open_stops(self, stops: list[int]) -> list[int]:
        return stops

    def _view(self) -> View:
        place = {"index": self._index, "stops": len(self.stops)}
        panes = self._views.panes(self.stops[self._index], *self._fold_and_arrows)
        return self._options | place | panes

    def _act_on(self, message: dict[str, Any]) -> None:
        if "go" in message:
            self.go(message["go"])
        elif "jump" in message:
            self.index = min(message["jump"], len(self.stops) - 1)
        else:
            self.set(**message["set"])

    def _fill(self, table: Table) -> None:
        table.add_run(self._views)


def _checked_options(by: str, fold: bool, large: bool, arrows: bool) -> dict[str, Any]:
    return {
        "by": validate.choice("by", by, ("line", "call")),
        "fold": validate.boolean("fold", fold),
        "large": validate.boolean("large", large),
        "arrows": validate.boolean("arrows", arrows),
    }
