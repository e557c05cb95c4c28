"""A board in play: its mines, and what has been done to each square."""

from collections.abc import Callable
from typing import Literal

from .board import Board
from .squares import Square, Squares, around, count_in

State = Literal["hidden", "shown", "flagged"]
HIDDEN: State = "hidden"
SHOWN: State = "shown"
FLAGGED: State = "flagged"

Changes = dict[Square, State]  # the new state of some squares, such as {(0, 1): FLAGGED}


class Field:
    """A board, with the state of each square.

    The rules and the steps only read it. `Game` alone calls `apply`.
    `count` is the function that works out a square's number: `mines_around`, or one of your own.
    `goal` holds the squares to walk to, if there are any.
    """

    def __init__(
        self, board: Board, count: Callable[[Board, Square], int], goal: Squares = frozenset()
    ) -> None:
        self.board, self.goal = board, goal
        self.shown: set[Square] = set()
        self.flagged: set[Square] = set()
        self._count_function = count
        self._known_counts: dict[Square, int] = {}

    def state(self, square: Square) -> State:
        """Return whether the square is hidden, shown or flagged."""
        if square in self.shown:
            return SHOWN
        if square in self.flagged:
            return FLAGGED
        return HIDDEN

    def count(self, square: Square) -> int:
        """Return the number that the square shows. Each square is counted once."""
        if square not in self._known_counts:
            self._known_counts[square] = self._count_function(self.board, square)
        return self._known_counts[square]

    def flags_around(self, square: Square) -> int:
        """Return how many of the square's neighbors are flagged."""
        return count_in(around(square), self.flagged)

    def apply(self, changes: Changes) -> Changes:
        """Make the changes, and return the changes that would take them back."""
        # Count the new safe squares first. If your own count fails, nothing has changed yet.
        for square in changes:
            if changes[square] == SHOWN and square not in self.board.mines:
                self.count(square)

        reverse: Changes = {}
        for square, new_state in changes.items():
            old_state = self.state(square)
            if old_state != new_state:
                reverse[square] = old_state
            self.shown.discard(square)
            self.flagged.discard(square)
            if new_state == SHOWN:
                self.shown.add(square)
            elif new_state == FLAGGED:
                self.flagged.add(square)
        return reverse

    def moved_to(self, board: Board) -> "Field":
        """Return a field with the same flags over other mines. Nothing is shown on it."""
        field = Field(board, self._count_function, self.goal)
        field.flagged = set(self.flagged)
        return field
