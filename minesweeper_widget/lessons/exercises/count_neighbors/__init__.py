"""`count_neighbors`: how many mines are around a square. Its `mistakes` have their own file."""

from collections.abc import Iterator

from ....model.squares import around
from ....model.wording import listed
from ...checking import Case, Exercise
from ...grids.plain import Mined, count_neighbors
from ..boards import (
    TINY,
    drawn,
    every_board,
    every_grid,
    is_on_board,
    middle_or_edges,
    random_boards,
    squares_of,
)
from .mistakes import MISTAKES, ONE_MINE, SIDE


def _why(expected: int, mined: Mined, row: int, col: int) -> str:
    mines = [(r, c) for r, c in around((row, col)) if is_on_board(mined, r, c) and mined[r][c]]
    why = f"no neighbor of {(row, col)} is a mine"
    if mines:
        are = "is the only mine" if len(mines) == 1 else "are the mines"
        why = f"{listed(map(str, mines))} {are} next to {(row, col)}"
    itself = " A mine is not its own neighbor." if mined[row][col] else ""
    return f"The answer is {expected}, because {why}.{itself}"


def _case(mined: Mined, row: int, col: int, name: str = "") -> Case:
    part = "on-a-mine" if mined[row][col] else middle_or_edges(mined, (row, col))
    return Case((mined, row, col), name=name, part=part)


def _cases() -> Iterator[Case]:
    boards = [
        *every_grid(TINY, (False, True)),
        *every_board([(2, 3), (3, 2), (3, 3), (3, 4), (4, 3)], 1),
        drawn("***/*.*/***"),
        *random_boards([(3, 3), (3, 5), (6, 4)], 0.5, 2),
        *random_boards([(11, 13)], 0.4, 1),
    ]
    for mined in boards:
        yield from (_case(mined, row, col) for row, col in squares_of(mined))
    for mined in every_board([(SIDE, SIDE)], 1):
        yield from (_case(mined, row, col, ONE_MINE) for row, col in squares_of(mined))


COUNT_NEIGHBORS = Exercise(count_neighbors, _cases, mistakes=MISTAKES, why=_why)
