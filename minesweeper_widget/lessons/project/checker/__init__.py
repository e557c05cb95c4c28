"""Checks a whole game as a person would: by playing it and looking. It reads no variable.

In reading order: `requirements` says what a game must do, and `program` calls its functions.
`layout` finds the squares, and `screen` says how each looks. A `player` clicks, and takes clicks
back with the guard's `Memory`. A `survey` steps on every square to find the mines. The `trials`
then try one requirement each, in the order that `judge` gives, for a `report`.
"""

from .judge import check_game
from .report import GameReport
from .requirements import REQUIREMENTS

__all__ = ["REQUIREMENTS", "GameReport", "check_game"]
