"""Squares and the steps between them. A square is (row, col), from 0 at the top left."""

Square = tuple[int, int]
Squares = set[Square] | frozenset[Square]
Offsets = tuple[tuple[int, int], ...]

FOUR_WAYS: Offsets = ((-1, 0), (0, -1), (0, 1), (1, 0))
EIGHT_WAYS: Offsets = ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1))


def all_squares(rows: int, cols: int) -> list[Square]:
    """Return every square of a board, in reading order."""
    squares = []
    for row in range(rows):
        for col in range(cols):
            squares.append((row, col))
    return squares


def around(square: Square, ways: Offsets = EIGHT_WAYS) -> list[Square]:
    """Return the squares one step away, on the board or not: enough for looking in a set."""
    row, col = square
    squares = []
    for down, right in ways:
        squares.append((row + down, col + right))
    return squares


def neighbors(square: Square, rows: int, cols: int, ways: Offsets = EIGHT_WAYS) -> list[Square]:
    """Return the squares one step away that are on the board.

    >>> neighbors((0, 0), rows=2, cols=3)
    [(0, 1), (1, 0), (1, 1)]
    """
    row, col = square
    on_board = []
    for down, right in ways:
        if 0 <= row + down < rows and 0 <= col + right < cols:
            on_board.append((row + down, col + right))
    return on_board


def count_in(squares: list[Square] | Squares, group: Squares) -> int:
    """Return how many of the squares are in the group.

    >>> count_in([(0, 0), (0, 1)], {(0, 1), (5, 5)})
    1
    """
    count = 0
    for square in squares:
        if square in group:
            count += 1
    return count


def joined(first: Squares, second: list[Square] | Squares) -> set[Square]:
    """Return a new set with the squares of both."""
    squares = set(first)
    for square in second:
        squares.add(square)
    return squares


def without(first: Squares, second: Squares) -> set[Square]:
    """Return a new set with the squares of the first that are not in the second."""
    squares = set(first)
    for square in second:
        squares.discard(square)
    return squares
