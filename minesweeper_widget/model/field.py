"""A board in play: its mines, and what has been done to each square."""

from collections.abc import Callable
from typing import Final, Literal

from .board import Board
from .squares import Square

State = Literal["hidden", "shown", "flagged"]
HIDDEN: Final = "hidden"
SHOWN: Final = "shown"
FLAGGED: Final = "flagged"

Changes = dict[Square, State]


class Field:
    """What the rules and steps look at. They only read it; `Game` alone calls `apply`."""

    def __init__(self, board: Board, count: Callable[[Board, Square], int]) -> None:
        self.board = board
        self.shown: set[Square] = set()
        self.flagged: set[Square] = set()
        self._count = count
        self._counts: dict[Square, int] = {}

    def state(self, square: Square) -> State:
        """Return whether the square is hidden, shown or flagged."""
        if square in self.shown:
            return SHOWN
        return FLAGGED if square in self.flagged else HIDDEN

    def count(self, square: Square) -> int:
        """Return the number that the square shows. Each square is counted once."""
        count = self._counts.get(square)
        if count is None:
            count = self._counts[square] = self._count(self.board, square)
        return count

    def apply(self, changes: Changes) -> Changes:
        """Make the changes, and return the changes that would take them back."""
        to_show = {square for square, state in changes.items() if state == SHOWN}
        # Count first: a count that was handed in may fail, and then nothing has changed yet.
        for square in to_show.difference(self._counts) - self.board.mines:
            self.count(square)

        reverse = {s: old for s, new in changes.items() if (old := self.state(s)) != new}
        self.shown.difference_update(reverse)
        self.flagged.difference_update(reverse)
        self.shown.update(to_show)
        self.flagged.update(square for square, state in changes.items() if state == FLAGGED)
        return reverse

    def moved_to(self, board: Board) -> "Field":
        """Return a field with the same flags over other mines. Nothing is shown on it."""
        field = Field(board, self._count)
        field.flagged = set(self.flagged)
        return field
