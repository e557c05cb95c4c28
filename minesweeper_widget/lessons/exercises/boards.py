"""Boards to make cases from: every tiny one, drawn ones, and seeded random ones."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import Any, TypeVar

from ...model import Board, Square
from ...model.squares import all_squares
from ...model.wording import listed
from ..grids.plain import Mined, mined_of

T = TypeVar("T")
TINY = ((1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2))


def every_grid(sizes: Sequence[tuple[int, int]], values: Sequence[T]) -> Iterator[list[list[T]]]:
    """Yield every way to fill grids of these sizes with these values."""
    for rows, cols in sizes:
        for cells in product(values, repeat=rows * cols):
            yield [list(cells[row * cols : (row + 1) * cols]) for row in range(rows)]


def every_board(sizes: Sequence[tuple[int, int]], most_mines: int) -> Iterator[Mined]:
    """Yield every board of these sizes with up to so many mines, the emptiest first."""
    for (rows, cols), count in product(sizes, range(most_mines + 1)):
        for mines in combinations(all_squares(rows, cols), count):
            yield mined_of(Board(rows, cols, frozenset(mines)))


def random_boards(sizes: Sequence[tuple[int, int]], share: float, each: int) -> Iterator[Mined]:
    """Yield the same random boards every time, with about this share of squares mined."""
    for (rows, cols), seed in product(sizes, range(each)):
        yield mined_of(Board.random(rows, cols, round(rows * cols * share), seed=seed))


def drawn(text: str, marks: str = "*") -> Mined:
    """Return where any of some marks stands in rows of text."""
    return [[cell in marks for cell in row] for row in text.split("/")]


def turned(text: str) -> Iterator[str]:
    """Yield rows of text mirrored and turned in all eight ways, so that no side is favored."""
    rows = text.split("/")
    for lines in rows, ["".join(column) for column in zip(*rows, strict=True)]:
        for down, across in product((1, -1), repeat=2):
            yield "/".join(line[::across] for line in lines[::down])


def some_of(squares: Iterable[Square]) -> str:
    """Name a few squares, and count the rest."""
    names = [str(square) for square in sorted(squares)]
    return listed(names if len(names) <= 6 else [*names[:4], f"{len(names) - 4} more"])


def is_on_board(grid: Sequence[Sequence[Any]], row: int, col: int) -> bool:
    """Return whether a square is on the grid."""
    return 0 <= row < len(grid) and 0 <= col < len(grid[0])


def middle_or_edges(grid: Sequence[Sequence[Any]], *squares: Square) -> str:
    """Name the part of an exercise that a case is for, by the squares that it is about."""
    are_inside = all(0 < r < len(grid) - 1 and 0 < c < len(grid[0]) - 1 for r, c in squares)
    return "middle" if are_inside else "edges"


def squares_of(grid: Sequence[Sequence[Any]]) -> list[Square]:
    return all_squares(len(grid), len(grid[0]))
