"""`count_neighbors`: how many mines are around a square. Its `mistakes` have their own file."""

from collections.abc import Iterator

from ...checking import Case, Exercise
from ...grids.plain import count_neighbors
from ..boards import TINY, drawn, every_board, every_grid, random_boards, squares_of
from .mistakes import MISTAKES, ONE_MINE, SIDE


def _cases() -> Iterator[Case]:
    boards = [
        *every_grid(TINY, (False, True)),
        *every_board([(2, 3), (3, 2), (3, 3), (3, 4), (4, 3)], 1),
        drawn("***/*.*/***"),
        *random_boards([(3, 3), (3, 5), (6, 4)], 0.5, 2),
        *random_boards([(11, 13)], 0.4, 1),
    ]
    for mined in boards:
        yield from (Case((mined, row, col)) for row, col in squares_of(mined))
    for mined in every_board([(SIDE, SIDE)], 1):
        yield from (Case((mined, row, col), name=ONE_MINE) for row, col in squares_of(mined))


COUNT_NEIGHBORS = Exercise(count_neighbors, _cases, mistakes=MISTAKES)
