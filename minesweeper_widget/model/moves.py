"""What a game remembers of each move, so that it can be undone."""

from typing import Literal, NamedTuple

from .field import Changes
from .squares import Square

Action = Literal["reveal", "flag", "chord", "resign"]
Status = Literal["playing", "won", "lost"]


class Move(NamedTuple):
    """Something the player did, and whether flood was on at the time."""

    action: Action
    square: Square | None
    flood: bool


class Turn(NamedTuple):
    """One entry in a game's history.

    While the move is done, `changes` and `status` say how things were before it, ready for undo.
    While it is undone, they say how things were after it, ready for redo.
    """

    move: Move
    changes: Changes
    status: Status


def moves_of(turns: list[Turn]) -> list[Move]:
    """Return the move of each turn."""
    moves = []
    for turn in turns:
        moves.append(turn.move)
    return moves
