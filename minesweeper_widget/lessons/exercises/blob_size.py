"""`blob_size`: the size of a group of mines that are joined along their sides."""

from collections.abc import Iterator

from ...model import FOUR_WAYS, Square
from ...model.routes import walking_distances
from ...model.squares import around
from ..checking import Case, Exercise
from ..grids.plain import Mined, board_of
from .boards import TINY, drawn, every_grid, is_on_board, random_boards, some_of, squares_of, turned

SPIRAL = "*******/......*/*****.*/*...*.*/*.***.*/*.....*/*******/*......"


def blob_size(mined: Mined, row: int, col: int) -> int:
    counted: set[Square] = set()

    def count(r: int, c: int) -> int:
        if not is_on_board(mined, r, c) or not mined[r][c] or (r, c) in counted:
            return 0
        counted.add((r, c))
        return 1 + count(r - 1, c) + count(r + 1, c) + count(r, c - 1) + count(r, c + 1)

    return count(row, col)


def _blob_and_corners(mined: Mined, start: Square) -> tuple[set[Square], set[Square]]:
    """Return the blob of a mine, and the other mines that touch it diagonally."""
    board = board_of(mined)
    safe = set(squares_of(mined)) - board.mines
    blob = set(walking_distances({start}, board.rows, board.cols, FOUR_WAYS, safe))
    return blob, {other for square in blob for other in around(square)} & board.mines - blob


def _why(expected: int, mined: Mined, row: int, col: int) -> str:
    if not mined[row][col]:
        return f"The answer is 0, because {(row, col)} is safe."
    blob, corners = _blob_and_corners(mined, (row, col))
    alone = " alone" * (expected == 1)
    why = f"The answer is {expected}, because the blob is {some_of(blob)}{alone}."
    return why + (f" The mine at {min(corners)} touches it only diagonally." if corners else "")


def _case(mined: Mined, row: int, col: int) -> Case:
    has_corners = mined[row][col] and _blob_and_corners(mined, (row, col))[1]
    part = "diagonals" if has_corners else "blobs"
    return Case((mined, row, col), part="lines" if 1 in (len(mined), len(mined[0])) else part)


def _cases() -> Iterator[Case]:
    boards = every_grid([*TINY, (2, 3), (3, 2)], (False, True))
    for mined in *boards, *random_boards([(3, 4), (5, 4), (6, 8)], 0.55, 2):
        for row, col in squares_of(mined):
            yield _case(mined, row, col)
    for text in *turned(SPIRAL), "/".join(["*" * 13] * 11):
        mined = drawn(text)
        row, col = next((r, c) for r, c in around((1, 1)) if mined[r][c])
        yield _case(mined, row, col)


BLOB_SIZE = Exercise(blob_size, _cases, recursive=True, why=_why)
