"""Squares and the steps between them. A square is (row, col), from 0 at the top left."""

from collections.abc import Iterator
from itertools import product

Square = tuple[int, int]
Offsets = tuple[tuple[int, int], ...]

FOUR_WAYS: Offsets = ((-1, 0), (0, -1), (0, 1), (1, 0))
EIGHT_WAYS: Offsets = ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1))


def all_squares(rows: int, cols: int) -> Iterator[Square]:
    """Yield every square in reading order."""
    return product(range(rows), range(cols))


def around(square: Square, ways: Offsets = EIGHT_WAYS) -> list[Square]:
    """Return the squares one step away, on the board or not: enough for looking in a set."""
    row, col = square
    if ways is not EIGHT_WAYS:
        return [(row + down, col + right) for down, right in ways]
    # Written out because a large flood spends most of its time here.
    up, down, left, right = row - 1, row + 1, col - 1, col + 1
    return [
        (up, left),   (up, col),   (up, right),
        (row, left),               (row, right),
        (down, left), (down, col), (down, right),
    ]  # fmt: skip


def neighbors(square: Square, rows: int, cols: int, ways: Offsets = EIGHT_WAYS) -> list[Square]:
    """Return the squares one step away that are on the board.

    >>> neighbors((0, 0), rows=2, cols=3)
    [(0, 1), (1, 0), (1, 1)]
    """
    if ways is EIGHT_WAYS and 0 < square[0] < rows - 1 and 0 < square[1] < cols - 1:
        return around(square)
    return [(row, col) for row, col in around(square, ways) if 0 <= row < rows and 0 <= col < cols]
