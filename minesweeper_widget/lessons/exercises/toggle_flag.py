"""`toggle_flag`: puts a flag on, or takes it off."""

from collections.abc import Iterator

from ...model import FLAGGED, HIDDEN, SHOWN
from ..checking import Case, Exercise
from ..grids.plain import STATES, States
from .boards import TINY, every_grid, squares_of


def toggle_flag(state: States, row: int, col: int) -> None:
    if state[row][col] == HIDDEN:
        state[row][col] = FLAGGED
    elif state[row][col] == FLAGGED:
        state[row][col] = HIDDEN


def _why(expected: States, state: States, row: int, col: int) -> str:
    rules = {HIDDEN: "gets a flag", FLAGGED: "becomes hidden again", SHOWN: "stays as it is"}
    was = state[row][col]
    return f"The square {(row, col)} is {was}, so it {rules[was]}. No other square changes."


def _cases() -> Iterator[Case]:
    large = [[STATES[(r * r + c) % 3] for c in range(13)] for r in range(11)]
    for state in [*every_grid(TINY, STATES), large]:
        for r, c in squares_of(state):
            yield Case((state, r, c), part="shown" if state[r][c] == SHOWN else "on-and-off")


TOGGLE_FLAG = Exercise(toggle_flag, _cases, changes="state", why=_why)
