"""The row of buttons above the board, and the line of text below it."""

import re
from html import escape

import anywidget
import ipywidgets
import traitlets

from ..model import Game
from ..model.rules import all_safe_shown
from .panel import asset

SQUARE = re.compile(r"\(-?\d+, -?\d+\)")  # such as (2, 3), which must stay on one line


class StatusLine(ipywidgets.HTML):
    """A line of plain text. Whatever it is given stays text."""

    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self.add_class("minesweeper-status")

    def say(self, text: str, problem: bool = False) -> None:
        self.text = text
        safe = escape(text, quote=False)
        safe = SQUARE.sub(r'<span class="minesweeper-square">\g<0></span>', safe)
        self.value = f'<span class="minesweeper-problem">{safe}</span>' if problem else safe


class Scoreboard(anywidget.AnyWidget):
    """A display of the mines left, and of a clock that ticks in the browser."""

    _esm = asset(__package__, "scoreboard.js")

    mines_left = traitlets.Int().tag(sync=True)
    clock = traitlets.Tuple((0.0, False)).tag(sync=True)  # seconds, running


class Controls(ipywidgets.HBox):
    """The buttons and the scoreboard. What a button does is up to the owner."""

    def __init__(self) -> None:
        self.new_game = ipywidgets.Button(description="New game", tooltip="New game (N)")
        self.flag_mode = ipywidgets.ToggleButton(
            description="Flag mode", tooltip="While this is on, a click flags a square"
        )
        self.undo = ipywidgets.Button(description="Undo", tooltip="Take back the last move (U)")
        self.hint = ipywidgets.Button(description="Hint", tooltip="A move and its reason (H)")
        self.give_up = ipywidgets.Button(description="Give up", tooltip="End and see the mines")
        self._scoreboard = Scoreboard().add_class("minesweeper-scoreboard")
        buttons = [self.new_game, self.flag_mode, self.undo, self.hint, self.give_up]
        super().__init__([*buttons, self._scoreboard])
        self.add_class("minesweeper-row")

    def follow(self, game: Game, has_earlier_game: bool) -> None:
        """Bring everything up to date. ipywidgets sends only the values that differ."""
        self.undo.disabled = not (game.can_undo or has_earlier_game)
        self.hint.disabled = self.give_up.disabled = game.status != "playing"
        is_cleared = game.status == "won" and all_safe_shown(game.field)
        self._scoreboard.mines_left = 0 if is_cleared else game.mines_left
        if game.clock.running != self._scoreboard.clock[1]:
            self.set_clock(game)

    def set_clock(self, game: Game) -> None:
        self._scoreboard.clock = (game.elapsed, game.clock.running)
