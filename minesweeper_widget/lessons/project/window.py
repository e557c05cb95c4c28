"""The frame for a student's own game: a canvas, two buttons and the mouse. It knows no rule."""

from functools import partial
from typing import Any

import ipywidgets
from ipycanvas import Canvas

from ...view.hold import DRAWING
from ...view.words import SquareWords, board_table
from ...widget.board_view import InputLayer
from ...widget.controls import StatusLine
from ...widget.live_table import LiveTable
from ...widget.panel import Panel, asset
from ..guard import Guard, require_function
from ..guard.student_calls import Function, describe_error, name_of
from .checker.program import canvas_size
from .drawings.picture import svg_of
from .drawings.recorder import Command
from .drawings.recording import RecordingCanvas
from .drawings.replay import replay
from .drawings.sketch import Sketch, figures_of
from .narrator import Drawing, Narrator

TITLE = "What the checker sees in your game"
LABEL = (
    "Your game. Arrow keys move, and with Shift they move by one pixel. "
    "Enter clicks, F shift-clicks, Escape leaves."
)
PRINTED_LINES = 12


def window(new_game: Function, draw: Function, click: Function, size: int = 400) -> "Window":
    """Return a window that plays your game on a canvas of `size` by `size` pixels.

    It calls `new_game()` at the start and for the button, and `click(x, y, shift)` for a click.
    After each of those it empties the canvas and calls `draw(canvas)`.
    """
    functions = map(require_function, (new_game, draw, click))
    return Window(*functions, size=canvas_size(size))


class PixelLayer(InputLayer):
    """An input layer whose squares are single pixels."""

    # A border would make the cursor wider than its square, by which it is moved.
    _css = f"""{asset("minesweeper_widget.widget", "style.css")}
    .minesweeper-pixels > .minesweeper-cursor {{
      border: none;
      box-shadow: 0 0 0 3px #fff, 0 0 0 5px #000;
    }}"""


class Window(Panel):
    """The widget that `window` returns. It passes clicks to a student's game, and draws it."""

    def __init__(self, new_game: Function, draw: Function, click: Function, *, size: int) -> None:
        self._new_game, self._draw, self._click, self._size = new_game, draw, click, size
        self._recording = RecordingCanvas(size)
        self._commands: list[Command] = []
        self._other_canvases: dict[Canvas, Sketch] = {}
        self._canvas, self._decoy = Canvas(width=size, height=size), Canvas(width=1, height=1)
        self.parts_to_close = [self._decoy, self._recording]
        self.problem, self.printed = StatusLine(), StatusLine().add_class("minesweeper-code")
        self.flag_mode = ipywidgets.ToggleButton(
            description="Flag mode", tooltip="While this is on, every click has shift=True"
        )
        button = ipywidgets.Button(description="New game", tooltip="New game (N)")
        button.on_click(lambda _: self.new_game())
        buttons = ipywidgets.HBox([button, self.flag_mode]).add_class("minesweeper-row")

        self._layer = PixelLayer(label=LABEL, shape=(size, size))
        self._layer.add_class("minesweeper-pixels").add_class("minesweeper-board")
        self._layer.on_msg(self._receive)
        self._table = LiveTable(TITLE, self._read_squares, self._layer.send)
        self._stack = ipywidgets.Box([self._canvas, self._layer]).add_class("minesweeper-stack")
        self._stack.layout.max_width = f"{size}px"
        super().__init__([buttons, self._stack, self.problem, self.printed])
        self.add_class("minesweeper")
        self.new_game()

    def new_game(self) -> None:
        """Do what the button does."""
        self.flag_mode.value = False
        with DRAWING:
            self._narrator = Narrator(self._change_and_draw(self._new_game), self._size)
            self._table.empty()

    def click(self, x: int, y: int, shift: bool = False) -> None:
        """Do what a click on this pixel does."""
        with DRAWING:
            drawing = self._change_and_draw(self._click, x, y, shift or self.flag_mode.value)
            self._narrator.follow(drawing)
            self._table.update_soon()

    def picture(self) -> str:
        return svg_of(figures_of(self._commands, self._recording), self._size)

    def __repr__(self) -> str:
        return self.problem.text or "A window with your game"

    def _picture_in_words(self) -> str:
        return board_table(TITLE, self._narrator.squares())

    def _drawing(self, commands: list[Command]) -> Drawing:
        """Put off working out the figures, unless another canvas has to be followed in order."""
        if self._other_canvases or len(commands) > len(self._commands):
            return figures_of(commands, self._recording, self._other_canvases).copy
        return partial(figures_of, commands, self._recording)

    def _read_squares(self) -> SquareWords:
        """Return the squares in words, and let the arrow keys stop at them."""
        self._layer.key_stops = self._narrator.middles()
        return self._narrator.squares()

    def _speech(self, gesture: str, x: int, y: int) -> str:
        if gesture == "look":
            return self._narrator.about_pixel(x, y)
        parts = self._narrator.about_pixel(x, y), self._narrator.about_texts()
        printed = self.printed.text and f"Printed: {self.printed.text}"
        return " ".join(filter(None, [self.problem.text, *parts, printed]))

    def _change_and_draw(self, change: Function, *arguments: object) -> Drawing:
        recording = self._recording
        changed = recording.recorder.run(Guard(change), arguments)
        recording.empty()
        # Even after an error, the picture should show the state as it now is.
        drawn = recording.recorder.run(Guard(self._draw), [recording])
        commands = recording.take_commands()
        self._commands = [command for command in commands if command.canvas is recording]
        replay(commands, self._canvas, self._decoy)
        problem = ""
        if changed.error:
            problem = describe_error(name_of(change), changed)
        elif drawn.error:
            problem = describe_error(name_of(self._draw), drawn)
        self.problem.say(problem, problem=bool(problem))
        self.printed.say(_first_lines(changed.printed + drawn.printed))
        # An empty canvas would only push the message out of sight.
        self._stack.layout.display = "none" if drawn.error and not self._commands else None
        if problem:
            self._layer.send({"show_status": True})
        return self._drawing(commands)

    def _receive(self, _: object, message: dict[str, Any], buffers: object) -> None:
        gesture = message["gesture"]
        if gesture == "mount":  # a new page has missed all that was drawn
            replay(self._commands, self._canvas, self._decoy)
            self._table.send_whole()
            return
        speech = ""
        try:
            if gesture in ("click", "double", "enter", "flag"):
                self.click(message["col"], message["row"], shift=gesture == "flag")
            elif gesture == "new":
                self.new_game()
            # Reading a picture takes time, which a player with a mouse should not wait for.
            if message.get("by_key"):
                speech = self._speech(gesture, message["col"], message["row"])
            elif gesture != "ping":
                speech = self.problem.text
        finally:
            self._layer.send({"view": message["view"], "say": speech})


def _first_lines(printed: str) -> str:
    lines = printed.splitlines()
    if len(lines) > PRINTED_LINES:
        lines[PRINTED_LINES:] = ["(The rest of what was printed is left out.)"]
    return "\n".join(line if len(line) <= 1000 else f"{line[:1000]}…" for line in lines)
