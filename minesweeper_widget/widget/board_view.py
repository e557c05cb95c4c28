"""A board on the page: a canvas under a transparent layer that takes the input."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import anywidget
import ipywidgets
import traitlets

from ..model import Square
from ..model.validate import SizeError
from ..view import THEMES, Theme
from ..view.canvas import CanvasPainter
from ..view.geometry import MAX_DRAWN_SIDE, square_size
from ..view.tiles import Tiles
from ..view.words import MEANINGS, Meanings, SquareWords, words_of
from .live_table import LiveTable
from .panel import asset

# Takes a gesture's name and its square, and returns what a screen reader should say.
InputHandler = Callable[[str, Square], str]

# In a small window squares shrink to this many pixels, and then the board scrolls.
SMALLEST_SQUARE = 24
SMALLEST_WITH_LABEL = 27
SMALLEST_IF_TALL = 20  # for a board that would not fit in MOST_HEIGHT otherwise
# The window's height, less the notebook's bars, our buttons and the status line.
MOST_HEIGHT = "max(400px, 100vh - 240px)"
# This also leaves room for a heading and a short cell above the game.
BEST_HEIGHT = "(100vh - 420px)"


def check_drawable(rows: int, cols: int) -> None:
    """Refuse a board that is too large for a canvas."""
    for name, side in ("rows", rows), ("cols", cols):
        if side > MAX_DRAWN_SIDE:
            raise SizeError(name, side, MAX_DRAWN_SIDE)


@contextmanager
def drawing_limit() -> Iterator[None]:
    """Make an error about a size name the limit of a canvas, not the model's larger one."""
    try:
        yield
    except SizeError as error:
        name, side, _ = error.args
        raise SizeError(name, side, MAX_DRAWN_SIDE) from None


class InputLayer(anywidget.AnyWidget):
    """A transparent layer over the canvas, which reports gestures on squares.

    It knows no rule of the game. It puts the board's `LiveTable` on the page too.

    For the whole widget that it is in, which has the class `minesweeper`, it also guards the keys
    and reports a silent kernel.
    """

    _esm = "".join(
        asset(__package__, name) for name in ("keys.js", "silence.js", "speech.js", "input.js")
    )
    _css = asset(__package__, "style.css")

    shape = traitlets.Tuple((1, 1)).tag(sync=True)  # rows, cols
    # If only some rows and columns are worth a visit: those at which the arrow keys stop.
    key_stops = traitlets.Tuple(((), ())).tag(sync=True)
    label = traitlets.Unicode().tag(sync=True)
    interactive = traitlets.Bool(True).tag(sync=True)


class TellingPainter(CanvasPainter):
    """A painter that tells of the tiles that it was given, once they are on their way."""

    def __init__(self, theme: Theme, on_paint: Callable[[Tiles], None]) -> None:
        super().__init__(theme)
        self._on_paint = on_paint

    def paint(self, tiles: Tiles, banner: str = "") -> None:
        super().paint(tiles, banner)
        self._on_paint(tiles)


class BoardView(ipywidgets.Box):
    """A board on the page: it shows the tiles of its `painter`, and calls `on_input`.

    A screen reader hears its `title` and its `keys`, and reads its squares with these `meanings`.
    """

    def __init__(
        self,
        title: str,
        on_input: InputHandler | None = None,
        on_mount: Callable[[], None] | None = None,
        keys: str = "",
        meanings: Meanings = MEANINGS,
    ) -> None:
        self.painter = TellingPainter(THEMES["green"], self._note_tiles)
        self.row_numbers = ipywidgets.HTML().add_class("minesweeper-rows")
        self.col_numbers = ipywidgets.HTML().add_class("minesweeper-cols")
        self.parts_to_close = [self.painter.decoy, self.row_numbers, self.col_numbers]
        self._on_input, self._on_mount = on_input, on_mount
        self._layer = InputLayer(label=f"{title}. {keys}".strip(), interactive=bool(on_input))
        self._meanings = meanings
        self._unread: Tiles = {}  # painted, and not yet in the table
        self._table = LiveTable(title, self._read_tiles, self._layer.send)
        self._layer.add_class("minesweeper-board")
        self._layer.on_msg(self._receive)
        super().__init__([self.painter.canvas, self._layer])
        self.add_class("minesweeper-stack")

    def reset(self, rows: int, cols: int, theme: Theme, size: int | None = None) -> None:
        """Start on an empty canvas. `size` is a square's width in CSS pixels."""
        size = size or square_size(rows, cols)
        self.painter.reset(rows, cols, size, theme)
        self._unread = {}
        self._table.empty()
        self.layout.max_width = f"{cols * size}px"
        self._layer.shape = (rows, cols)
        self.row_numbers.value = _edge_numbers(rows, size)
        self.col_numbers.value = _edge_numbers(cols, size)

    def fit_window(self, has_labels: bool = False) -> None:
        """Shrink the squares to fit the window, but not until they are hard to hit or to read."""
        rows, cols = self.shape
        size = square_size(rows, cols)
        smallest = f"clamp({SMALLEST_IF_TALL}px, {MOST_HEIGHT} / {rows}, {SMALLEST_SQUARE}px)"
        smallest = f"{SMALLEST_WITH_LABEL}px" if has_labels else f"min({size}px, {smallest})"
        self.layout.min_width = f"calc({cols} * {smallest})"
        self.layout.max_width = (
            f"calc({cols} * clamp({smallest}, {BEST_HEIGHT} / {rows}, {size}px))"
        )

    def scroll_to(self, square: Square) -> None:
        """Put the cursor on a square, and bring it into sight on a board that scrolls."""
        self._layer.send({"scroll_to": square})

    def show_status(self) -> None:
        """Scroll the page to the status line and the cursor, if the player is using this widget."""
        self._layer.send({"show_status": True})

    @property
    def shape(self) -> tuple[int, int]:
        rows, cols = self._layer.shape
        return rows, cols

    def _note_tiles(self, tiles: Tiles) -> None:
        self._unread.update(tiles)
        self._table.update_soon()

    def _read_tiles(self) -> SquareWords:
        tiles, self._unread = self._unread, {}
        return words_of(tiles, self._meanings)

    def _receive(self, _: object, message: dict[str, Any], buffers: object) -> None:
        if message["gesture"] == "mount":
            # Whatever was drawn before this view could listen, or before a resize, is lost.
            self.painter.repaint()
            self._table.send_whole()
            if self._on_mount:
                self._on_mount()
            return
        if message["gesture"] == "ping":
            self._layer.send({"view": message["view"]})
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
    """Return the board in a frame that can scroll, with row and column numbers beside it."""
    frame = ipywidgets.Box([board, board.row_numbers, board.col_numbers])
    return frame.add_class("minesweeper-numbered")


def _edge_numbers(count: int, size: int) -> str:
    """Return the numbers along one edge as HTML. Beside tiny squares, some are left out."""
    every = 1 if size >= 16 else 5 if size >= 6 else 10
    numbers = "".join(f"<span>{'' if n % every else n}</span>" for n in range(count))
    font = "1em" if size >= 32 else "11px" if size >= 20 else "9px"
    return f'<div aria-hidden="true" style="font-size: {font}">{numbers}</div>'
