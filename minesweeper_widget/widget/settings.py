"""The settings folded away under the board."""

from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets

from ..model import LEVELS, RULES, Game, Rules
from ..solver.no_guess import is_no_guess
from ..view import THEMES, Theme
from .controls import StatusLine, row
from .panel import with_class

HELP = (
    "Flag: right-click, shift-click or long press. "
    "Double-click a number to reveal around it once its mines are flagged.\n"
    "Keys: arrows move, Enter reveals, F flags, H hints, U undoes, R redoes, N starts anew."
)


def _checkbox(description: str) -> ipywidgets.Checkbox:
    return ipywidgets.Checkbox(description=description, indent=False)


class Settings(ipywidgets.Accordion):
    """Rules and size wait for the Start button. The owner watches the other settings."""

    def __init__(self, on_start: Callable[..., None]) -> None:
        self._rules = ipywidgets.Dropdown(description="Rules")
        self._level = ipywidgets.Dropdown(description="Level", options=["custom", *LEVELS])
        self._size = [ipywidgets.IntText(description=name) for name in ("Rows", "Columns", "Mines")]
        self._message = StatusLine()
        self._on_start = on_start
        self.flood = _checkbox("Use recursion")
        self.show_mines = _checkbox("Show mines")
        self.show_chances = _checkbox("Show chances")
        self.no_guess = _checkbox("No guessing")
        self.theme = ipywidgets.Dropdown(description="Theme")
        start = ipywidgets.Button(description="Start with these settings")
        help_text = with_class(StatusLine(), "minesweeper-help")
        help_text.say(HELP)

        start.on_click(self._start)
        self._rules.observe(self._rules_chosen, "value")
        self._level.observe(self._level_chosen, "value")
        for box in self._size:
            box.observe(self._size_typed, "value")
        rows = [
            row(self._rules, self._level),
            row(*self._size),
            row(start, self.no_guess, self._message),
            row(self.flood, self.show_mines, self.show_chances, self.theme),
            help_text,
        ]
        super().__init__([ipywidgets.VBox(rows)], titles=["Settings and help"])
        self.add_class("minesweeper-settings")

    def show_game(self, game: Game) -> None:
        """Fill in the settings of the game in hand."""
        _offer(self._rules, RULES, game.rules, game.rules.name)
        self._fill_size(game.setup.rows, game.setup.cols, game.setup.mines)
        self.no_guess.value = is_no_guess(game.steps)
        self._message.say("")

    def show_theme(self, theme: Theme) -> None:
        _offer(self.theme, THEMES, theme, "your own")

    def _fill_size(self, *size: int) -> None:
        for box, value in zip(self._size, size, strict=True):
            box.value = value

    def _rules_chosen(self, _: object) -> None:
        rules: Rules | None = self._rules.value
        if rules and self._level.value == "custom":
            self._fill_size(rules.rows, rules.cols, rules.mines)

    def _level_chosen(self, _: object) -> None:
        if self._level.value in LEVELS:
            self._fill_size(*LEVELS[self._level.value])

    def _size_typed(self, _: object) -> None:
        size = tuple(box.value for box in self._size)
        self._level.value = next((name for name in LEVELS if LEVELS[name] == size), "custom")

    def _start(self, _: object) -> None:
        rows, cols, mines = (box.value for box in self._size)
        try:
            self._on_start(rules=self._rules.value, rows=rows, cols=cols, mines=mines)
        except Exception as error:  # raised from a callback, it would appear in no cell
            self._message.say(str(error), problem=True)


def _offer(menu: ipywidgets.Dropdown, known: Mapping[str, Any], chosen: Any, name: str) -> None:
    """Select a value in a menu, adding it to the known ones if it is the user's own."""
    offered = list(menu.options or known.items())
    if all(value != chosen for _, value in offered):
        offered.append((name, chosen))
    if offered != list(menu.options):
        menu.options = offered
    menu.value = chosen
