"""The settings folded away under the board."""

from collections.abc import Callable
from typing import Any, TypeVar

import anywidget
import traitlets

from ..model import LEVELS, RULES, Setup
from ..solver.no_guess import NoGuessError
from ..view import THEMES, Theme
from .game_arguments import Arguments
from .panel import asset

T = TypeVar("T")

SIZE_BOXES = {"rows": "Rows", "cols": "Columns", "mines": "Mines"}


class Settings(anywidget.AnyWidget):
    """A form whose Start button calls `on_start`, and four settings that the owner watches."""

    _esm = asset(__package__, "settings.js")

    current = traitlets.Dict().tag(sync=True)  # the game in hand, as the form would describe it
    usual_sizes = traitlets.Dict().tag(sync=True)  # by the name of the rules
    levels = traitlets.Dict(LEVELS).tag(sync=True)
    themes = traitlets.List(list(THEMES)).tag(sync=True)

    flood = traitlets.Bool(True).tag(sync=True)
    show_mines = traitlets.Bool(False).tag(sync=True)
    show_chances = traitlets.Bool(False).tag(sync=True)
    theme = traitlets.Unicode("green").tag(sync=True)

    def __init__(self, on_start: Callable[[Arguments], None]) -> None:
        super().__init__()
        self._on_start = on_start
        self._rules, self._themes = dict(RULES), dict(THEMES)
        self.add_class("minesweeper-settings")
        self.on_msg(self._start)

    @property
    def chosen_theme(self) -> Theme:
        return self._themes[self.theme]

    def show_theme(self, theme: Theme) -> None:
        name = _name_in_menu(self._themes, theme, "your own")
        self.themes = list(self._themes)
        self.theme = name

    def show_setup(self, setup: Setup) -> None:
        """Fill in the form. What a player has typed stays, unless these settings are new."""
        name = _name_in_menu(self._rules, setup.rules, setup.rules.name)
        self.usual_sizes = {name: (r.rows, r.cols, r.mines) for name, r in self._rules.items()}
        size = {box: str(getattr(setup, box)) for box in SIZE_BOXES}
        self.current = {"rules": name, "no_guess": setup.no_guess, **size}
        self.send({"problem": ""})  # a refusal was about the game before this one

    def _start(self, _: object, form: dict[str, Any], buffers: object) -> None:
        try:
            size = {box: _whole_number(SIZE_BOXES[box], form[box]) for box in SIZE_BOXES}
            rules = self._rules[form["rules"]]
            self._on_start({"rules": rules, "no_guess": form["no_guess"], **size})
        except Exception as error:  # raised from a callback, it would appear in no cell
            problem = f"{_with_label(str(error))} The game has not changed."
            untick = isinstance(error, NoGuessError) and not self.current["no_guess"]
            if untick:
                problem += " No guessing is off."
            self.send({"problem": problem, "untick": untick})


def _with_label(message: str) -> str:
    """Return an error message that starts with the form's word: "Columns" for "cols"."""
    first_word, space, rest = message.partition(" ")
    return SIZE_BOXES.get(first_word, first_word) + space + rest


def _whole_number(label: str, text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise ValueError(f"{label} needs a whole number.") from None


def _name_in_menu(menu: dict[str, T], chosen: T, new_name: str) -> str:
    """Return a value's name in a menu, adding it if it is the user's own."""
    for name, value in menu.items():
        if value == chosen:
            return name
    if new_name in menu:
        new_name = f"{new_name} ({len(menu) + 1})"
    menu[new_name] = chosen
    return new_name
