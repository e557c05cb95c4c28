"""Checks a whole game as a person would: by playing it and looking. It reads no variable.

In reading order: `requirements` says what a game must do, and `program` calls its functions.
`layout` finds the squares, and `screen` reads their `looks`. A `player` clicks, and takes clicks
back with the guard's `Memory`. A `survey` steps on every square to find the mines. In a `match`,
the game is then played with people's `habits`, and the `referee` judges each move by the `legend`.
The `trials` give one verdict each, in the order that `judge` gives, for a `report`. A failure gets
`marks` on its picture, `places` to look at, and a `game_walk`. `sight` puts a picture into words.
"""

from ...checking.milestones import REQUIREMENTS
from .judge import check_game
from .report import GameReport

__all__ = ["REQUIREMENTS", "GameReport", "check_game"]
