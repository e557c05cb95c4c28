"""`can_reveal`: whether a square is hidden and has a shown neighbor."""

from collections.abc import Iterator

from ...model import FLAGGED, HIDDEN, SHOWN
from ...model.squares import around
from ..checking import Case, Exercise
from ..grids.plain import STATES, States
from .boards import (
    TINY,
    every_board,
    every_grid,
    is_on_board,
    middle_or_edges,
    random_boards,
    squares_of,
)


def can_reveal(state: States, row: int, col: int) -> bool:
    if state[row][col] != HIDDEN:
        return False
    for r in range(row - 1, row + 2):
        for c in range(col - 1, col + 2):
            if is_on_board(state, r, c) and state[r][c] == SHOWN:
                return True
    return False


def _why(expected: bool, state: States, row: int, col: int) -> str:
    square = row, col
    if state[row][col] != HIDDEN:
        return f"The answer is False, because {square} itself is {state[row][col]}, and not hidden."
    for r, c in around(square):
        if is_on_board(state, r, c) and state[r][c] == SHOWN:
            which = "diagonal neighbor" if r != row and c != col else "neighbor"
            return (
                f"The answer is True, because {square} is hidden and its {which} {(r, c)} is shown."
            )
    return f"The answer is False, because no neighbor of {square} is shown."


def _case(state: States, row: int, col: int) -> Case:
    part = "flags" if any(FLAGGED in line for line in state) else middle_or_edges(state, (row, col))
    return Case((state, row, col), part=part)


def _cases() -> Iterator[Case]:
    for state in every_grid(TINY, STATES):
        yield from (_case(state, r, c) for r, c in squares_of(state))
    for shown in *every_board([(3, 4), (4, 3)], 1), *random_boards([(11, 13)], 0.1, 1):
        state = [[SHOWN if cell else HIDDEN for cell in row] for row in shown]
        yield from (_case(state, r, c) for r, c in squares_of(state))


CAN_REVEAL = Exercise(can_reveal, _cases, why=_why)
