"""Stand-ins for a grid or a row, which note each read and write during one subscript or loop."""

from collections.abc import Iterator
from typing import Any

from .followed_grid import FollowedGrid
from .named_squares import as_square
from .steps import Access


class AccessLog:
    """The reads and writes of the current step, and the latest index that was off a grid."""

    def __init__(self) -> None:
        self.reads: list[Access] = []
        self.writes: list[Access] = []
        self.index_error: IndexError | None = None
        self.off_grid: tuple[Any, ...] = ()  # the grid's name and the indexes

    def item(self, items: list[Any], index: Any, *where: Any) -> Any:
        """Return `items[index]`, and note where it was if that fails."""
        try:
            return items[index]
        except IndexError as error:
            self.index_error, self.off_grid = error, (*where, index)
            raise


class Spy:
    """A stand-in for a followed grid, which passes on what is done to it."""

    def __init__(self, log: AccessLog, followed: FollowedGrid) -> None:
        self.log, self.followed, self.items = log, followed, followed.grid

    def __setitem__(self, index: Any, value: Any) -> None:
        self.items[index] = value

    def __delitem__(self, index: Any) -> None:
        del self.items[index]


class DictSpy(Spy):
    """A stand-in for a grid that is a dictionary of squares."""

    def __getitem__(self, key: Any) -> Any:
        value, grid = self.items[key], self.followed
        if square := as_square(key):
            read = Access(grid.number, grid.name, square, square, value, form=grid.form)
            self.log.reads.append(read)
        return value

    def __iter__(self) -> Iterator[Any]:
        yield from self.items


class GridSpy(Spy):
    """A stand-in for a list of rows, which notes the row that was asked for."""

    def __getitem__(self, index: Any) -> Any:
        row = self.log.item(self.items, index, self.followed.name)
        if type(index) is int:
            self.followed.last_index = index
        return row

    def __iter__(self) -> Iterator[Any]:
        for index, _ in enumerate(self.items):
            yield self[index]


class RowSpy(Spy):
    """A stand-in for one row, which notes each square that is read or written."""

    def __init__(self, log: AccessLog, followed: FollowedGrid, row: int, items: list[Any]) -> None:
        self.log, self.followed, self.items = log, followed, items
        self.row = self.asked_row = row
        # One list may be several rows, and index −1 is the last: go by what was asked for.
        grid, asked = followed.grid, followed.last_index
        if -len(grid) <= asked < len(grid) and grid[asked] is items:
            self.row, self.asked_row = asked % len(grid), asked

    def __getitem__(self, index: Any) -> Any:
        value = self.log.item(self.items, index, self.followed.name, self.asked_row)
        self.log.reads += self._accesses(index)
        return value

    def __setitem__(self, index: Any, value: Any) -> None:
        before = self.log.item(self.items, index, self.followed.name, self.asked_row)
        self.items[index] = value
        is_same = before is value
        writes = self._accesses(index)
        self.log.writes += [writes[0]._replace(effect="none")] if is_same else writes

    def __iter__(self) -> Iterator[Any]:
        for col, _ in enumerate(self.items):
            yield self[col]

    def _accesses(self, index: Any) -> list[Access]:
        grid, width = self.followed, len(self.items)
        accesses = []
        for col in range(width)[index] if isinstance(index, slice) else [int(index)]:
            square, asked = (self.row, col % width), (self.asked_row, col)
            accesses.append(Access(grid.number, grid.name, square, asked, self.items[col]))
        return accesses
