"""`blob_size`: the size of a group of mines that are joined along their sides."""

from collections.abc import Iterator

from ...model import Square
from ...model.squares import around
from ..checking import Case, Exercise
from ..grids.plain import Mined
from .boards import TINY, drawn, every_grid, is_on_board, random_boards, squares_of, turned

SPIRAL = "*******/......*/*****.*/*...*.*/*.***.*/*.....*/*******/*......"


def blob_size(mined: Mined, row: int, col: int) -> int:
    counted: set[Square] = set()

    def count(r: int, c: int) -> int:
        if not is_on_board(mined, r, c) or not mined[r][c] or (r, c) in counted:
            return 0
        counted.add((r, c))
        return 1 + count(r - 1, c) + count(r + 1, c) + count(r, c - 1) + count(r, c + 1)

    return count(row, col)


def _cases() -> Iterator[Case]:
    boards = every_grid([*TINY, (2, 3), (3, 2)], (False, True))
    for mined in *boards, *random_boards([(3, 4), (5, 4), (6, 8)], 0.55, 2):
        for row, col in squares_of(mined):
            yield Case((mined, row, col))
    for text in *turned(SPIRAL), "/".join(["*" * 13] * 11):
        mined = drawn(text)
        row, col = next((r, c) for r, c in around((1, 1)) if mined[r][c])
        yield Case((mined, row, col))


BLOB_SIZE = Exercise(blob_size, _cases, recursive=True)
