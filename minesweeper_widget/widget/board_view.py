"""A board on the page: a canvas under a transparent layer that takes the input."""

from collections.abc import Callable
from typing import Any

import anywidget
import ipywidgets
import traitlets

from ..model import Square
from ..view import THEMES, Theme
from ..view.canvas import CanvasPainter
from ..view.geometry import MAX_SIDE, square_size
from .panel import asset, with_class

# Takes a gesture's name and its square, and returns what a screen reader should say.
InputHandler = Callable[[str, Square], str]


def check_drawable(rows: int, cols: int) -> None:
    """Refuse a board that is too large for a canvas."""
    if max(rows, cols) > MAX_SIDE:
        raise ValueError(
            f"A {rows}×{cols} board is too large to draw: the most is {MAX_SIDE}×{MAX_SIDE}."
        )


class InputLayer(anywidget.AnyWidget):
    """Reports gestures on squares. It knows no rule of the game."""

    _esm = asset(__package__, "input.js")
    _css = asset(__package__, "style.css")

    shape = traitlets.Tuple((1, 1)).tag(sync=True)  # rows, cols
    label = traitlets.Unicode().tag(sync=True)
    interactive = traitlets.Bool(True).tag(sync=True)


class BoardView(ipywidgets.Box):
    """Shows whatever tiles its `painter` is given, and passes gestures to `on_input`."""

    def __init__(
        self,
        label: str,
        on_input: InputHandler | None = None,
        on_mount: Callable[[], None] | None = None,
    ) -> None:
        self.painter = CanvasPainter(THEMES["green"])
        self.offstage = [self.painter.decoy]
        self._on_input, self._on_mount = on_input, on_mount
        self._layer = InputLayer(label=label, interactive=on_input is not None)
        self._layer.add_class("minesweeper-board")
        self._layer.on_msg(self._receive)
        super().__init__([self.painter.canvas, self._layer])
        self.add_class("minesweeper-stack")

    def reset(self, rows: int, cols: int, theme: Theme, size: int | None = None) -> None:
        """Start on an empty canvas. `size` is a square's width in CSS pixels."""
        size = size or square_size(rows, cols)
        self.painter.reset(rows, cols, size, theme)
        self.layout.width = f"{cols * size}px"
        self._layer.shape = (rows, cols)

    @property
    def shape(self) -> tuple[int, int]:
        rows, cols = self._layer.shape
        return rows, cols

    def _receive(self, _: object, message: dict[str, Any], buffers: object) -> None:
        if message["gesture"] == "mount":
            # Whatever was drawn before this view could listen, or before a resize, is lost.
            self.painter.repaint()
            if self._on_mount:
                self._on_mount()
            return
        speech = ""
        rows, cols = self.shape
        try:
            # A click may have been on its way while a smaller board replaced this one.
            if self._on_input and message["row"] < rows and message["col"] < cols:
                speech = self._on_input(message["gesture"], (message["row"], message["col"]))
        finally:
            self._layer.send({"view": message["view"], "say": speech})


def numbered(board: BoardView) -> ipywidgets.Box:
    """Return the board with row and column numbers beside it. On a large one, some are left out."""
    every = 1 if max(board.shape) <= 20 else 5 if max(board.shape) <= 50 else 10
    margins = []
    for name, count in zip(("rows", "cols"), board.shape, strict=True):
        numbers = "".join(f"<span>{'' if n % every else n}</span>" for n in range(count))
        margins.append(with_class(ipywidgets.HTML(numbers), f"minesweeper-{name}"))
    box = ipywidgets.Box([*margins, board])
    if max(board.shape) > 12:
        box.add_class("minesweeper-crowded")
    return with_class(box, "minesweeper-numbered")
