"""One grid of a running function, in any of the forms in which students keep a board."""

from typing import Any

from ..grids.plain import Cells, is_grid, size_of, without_numpy
from ..guard.own_code import PLAIN_TYPES
from .edits import attributes_of, is_object
from .named_squares import as_square

MAX_FOLLOWED = 20_000  # rows and columns: runaway code may grow a grid to any size
BOARD_SIGNS = set(".*#-_ 012345678FMX")


def layers_of(value: Any) -> list[str]:
    """Return the attributes to follow in a grid of objects, [""] for a plain grid, or else []."""
    if type(value) is dict:
        return [""] if _fills_a_board(value) else []
    if is_grid(value):
        return [""]
    if type(value) is not list or not value:
        return []
    first = value[0]
    if type(first) is str and len(first) > 1 and BOARD_SIGNS.issuperset(first):
        is_even = all(type(row) is str and len(row) == len(first) for row in value)
        return [""] if is_even else []
    if type(first) is list and first and is_object(first[0]):
        return [name for name, v in attributes_of(first[0]).items() if type(v) in PLAIN_TYPES]
    return []


def _fills_a_board(cells: dict[Any, Any]) -> bool:
    if len(cells) < 2 or not all(as_square(key) and min(key) >= 0 for key in cells):
        return False
    rows, cols = size_of(cells)
    return rows * cols == len(cells) and type(cells[0, 0]) in PLAIN_TYPES


class FollowedGrid:
    """One grid, or one attribute of a grid's objects, and a copy of it as last seen."""

    def __init__(self, number: int, name: str, grid: Any, attribute: str) -> None:
        self.number, self.name, self.grid, self.attribute = number, name, grid, attribute
        self.names = {f".{attribute}" if attribute else name}
        self.form = "{}[{}, {}]" if type(grid) is dict else "{}[{}][{}]"
        self.form += f".{attribute}" if attribute else ""
        self.size = size_of(grid) if type(grid) is dict else (0, 0)
        self.seen: list[list[Any]] = []
        self.widths: list[int] = []  # of the rows in `seen`
        self.last_index = 0  # the row most lately asked for, which may be negative

    @property
    def starts_with_a_number(self) -> bool:
        return bool(self.seen and self.seen[0]) and type(self.seen[0][0]) is int

    def changes(self) -> Cells:
        """Return the squares that differ from when last asked."""
        rows = self._rows()
        if _is_same(rows, self.seen):  # by far the commonest case, and quick
            return {}
        cells: Cells = {}
        rows = rows[:MAX_FOLLOWED]
        self.seen[len(rows) :] = [[] for _ in range(len(rows) - len(self.seen))]
        for r, (row, old) in enumerate(zip(rows, self.seen, strict=True)):
            if type(row) is not list:
                row = list(row) if type(row) is str else without_numpy(row)
            if type(row) is not list or _is_same(row, old):
                continue
            for c, value in enumerate(row[:MAX_FOLLOWED]):
                if c < len(old) and value is old[c]:
                    continue
                value = without_numpy(value)
                if c >= len(old) or value != old[c]:
                    cells[r, c] = value
                    old[c : c + 1] = [value]
            del old[len(row) :]
        self.widths = list(map(len, self.seen))
        return cells

    def _rows(self) -> list[Any]:
        grid, attribute = self.grid, self.attribute
        if type(grid) is dict:
            rows, cols = self.size
            return [[grid.get((r, c)) for c in range(cols)] for r in range(rows)]
        if attribute:
            lists = (row if type(row) is list else [] for row in grid)
            return [[getattr(cell, attribute, None) for cell in row] for row in lists]
        return grid if type(grid) is list else list(grid.tolist())


def _is_same(now: list[Any], before: list[Any]) -> bool:
    try:
        return now == before
    except ValueError:  # there is an array in it, which is neither equal nor unequal
        return False
