"""The game itself, in plain Python: no drawing, and nothing outside the standard library."""

from .board import Board
from .field import FLAGGED, HIDDEN, SHOWN, Changes, Field, State
from .game import Game, Move, Status
from .position import Position
from .rules import RULES, Rules
from .setup import LEVELS, Setup
from .squares import EIGHT_WAYS, FOUR_WAYS, Square
from .steps import Steps

__all__ = [
    "EIGHT_WAYS",
    "FLAGGED",
    "FOUR_WAYS",
    "HIDDEN",
    "LEVELS",
    "RULES",
    "SHOWN",
    "Board",
    "Changes",
    "Field",
    "Game",
    "Move",
    "Position",
    "Rules",
    "Setup",
    "Square",
    "State",
    "Status",
    "Steps",
]
