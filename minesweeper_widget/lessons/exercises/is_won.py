"""`is_won`: whether every mine is flagged and every other square is shown."""

from collections.abc import Iterator
from itertools import product

from ...model import FLAGGED, SHOWN
from ..checking import Case, Exercise
from ..grids.plain import STATES, Mined, States
from .boards import TINY, every_grid, random_boards, squares_of


def is_won(mined: Mined, state: States) -> bool:
    for row in range(len(mined)):
        for col in range(len(mined[0])):
            wanted = FLAGGED if mined[row][col] else SHOWN
            if state[row][col] != wanted:
                return False
    return True


def _why(expected: bool, mined: Mined, state: States) -> str:
    for row, col in squares_of(mined):
        if mined[row][col] and state[row][col] != FLAGGED:
            return f"The answer is False, because the mine at {(row, col)} has no flag."
        if not mined[row][col] and state[row][col] != SHOWN:
            return (
                f"The answer is False, because the safe square {(row, col)} is "
                f"{state[row][col]}, and not shown."
            )
    return "The answer is True, because no mine lacks a flag, and every safe square is shown."


def _case(mined: Mined, state: States) -> Case:
    """Return a case for "mines" if its answer depends on their flags alone."""
    are_shown = all(mined[r][c] or state[r][c] == SHOWN for r, c in squares_of(mined))
    is_about_mines = are_shown and any(map(any, mined))
    return Case((mined, state), part="mines" if is_about_mines else "safe-squares")


def _cases() -> Iterator[Case]:
    for size in TINY[:5]:
        for mined, state in product(every_grid([size], (False, True)), every_grid([size], STATES)):
            yield _case(mined, state)
    for mined in random_boards([(2, 3), (3, 2), (3, 5), (5, 4), (11, 12)], 0.3, 1):
        won = [[FLAGGED if mine else SHOWN for mine in row] for row in mined]
        yield _case(mined, won)
        for (row, col), other in product(list(squares_of(mined))[-20:], STATES):
            spoiled = [line.copy() for line in won]
            spoiled[row][col] = other
            yield _case(mined, spoiled)


IS_WON = Exercise(is_won, _cases, why=_why)
