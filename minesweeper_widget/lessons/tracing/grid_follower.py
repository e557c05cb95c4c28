"""Follows the grids of a running function: which squares it reads, and which change."""

from collections.abc import Iterable
from typing import Any

from ..grids.plain import Cells
from .followed_grid import MAX_FOLLOWED, FollowedGrid, layers_of
from .named_squares import as_square
from .spies import AccessLog, DictSpy, GridSpy, RowSpy
from .steps import Access

MAX_GRIDS = 8


class GridFollower(AccessLog):
    """Knows the grids found so far, and collects the reads and writes of the current step."""

    def __init__(self) -> None:
        super().__init__()
        self.grids: list[FollowedGrid] = []
        self.has_new_grids = False
        self._spies: dict[int, GridSpy | DictSpy] = {}
        self.by_id: dict[int, FollowedGrid] = {}
        # These hold on to their values, which keeps the ids unique.
        self._rows: dict[int, tuple[FollowedGrid, int, list[Any]]] = {}
        self._objects: dict[int, Any] = {}
        self._not_grids: dict[int, Any] = {}

    def follow_if_grid(self, name: str, value: Any, is_given: bool = False) -> FollowedGrid | None:
        """Follow the value under this name if it is a grid. `is_given` is for a run's arguments."""
        key = id(value)
        if key not in self.by_id and key not in self._not_grids and len(self.grids) < MAX_GRIDS:
            self._try_to_follow(name, value, is_given)
        followed = self.by_id.get(key)
        if followed and followed.name != name:
            followed.name = name
            if not followed.attribute:
                followed.names.add(name)
        return followed

    def _try_to_follow(self, name: str, value: Any, is_given: bool) -> None:
        layers = [] if self._is_list_of_squares(value, is_given) else layers_of(value)
        for attribute in layers:
            self.grids.append(FollowedGrid(len(self.grids), name, value, attribute))
            self.by_id.setdefault(id(value), self.grids[-1])
            self.has_new_grids = True
        if layers and type(value) in (list, dict):
            spy = GridSpy if type(value) is list else DictSpy
            self._spies[id(value)] = spy(self, self.by_id[id(value)])
        if not layers and (type(value) is dict or _starts_with_a_pair(value)):
            self._not_grids[id(value)] = value  # whatever it may come to look like

    def _is_list_of_squares(self, value: Any, is_given: bool) -> bool:
        """Return whether a list of pairs holds squares, and is not a grid with two columns.

        `[[0, 1], [2, 3]]` is a grid only if it is the first one given, or is of its size.
        """
        if not _starts_with_a_pair(value):
            return False
        if not self.grids:
            return not is_given
        return len(value) == 1 or self.grids[0].widths != [2] * len(value)

    def is_part_of_a_grid(self, value: Any) -> bool:
        return id(value) in self.by_id or id(value) in self._rows or id(value) in self._objects

    def let_go_if_grid(self, value: Any) -> None:
        """Stop following a list of numbers that rows are taken from: it is a queue or a stack."""
        followed = self.by_id.get(id(value))
        if followed and type(value) is list and followed.starts_with_a_number:
            del self.by_id[id(value)]
            self._not_grids[id(value)], followed.grid = value, []
            del self._spies[id(value)]
            self._rows = {key: row for key, row in self._rows.items() if row[0] is not followed}

    def numbers_of(self, values: Iterable[Any]) -> dict[int, int]:
        """Return the numbers of those values that are followed grids, by their positions."""
        return {n: self.by_id[id(v)].number for n, v in enumerate(values) if id(v) in self.by_id}

    def find_parts(self, followed: FollowedGrid, cells: Cells) -> None:
        """Learn which lists are this grid's rows, and which objects are on these squares."""
        if type(followed.grid) is list and self.by_id.get(id(followed.grid)) is followed:
            rows = enumerate(followed.grid[:MAX_FOLLOWED])
            self._rows.update({id(row): (followed, r, row) for r, row in rows})
        for row, col in cells if followed.attribute else ():
            self._objects[id(followed.grid[row][col])] = followed.grid[row][col]

    def note_other_writes(self, grid: FollowedGrid, cells: Cells, widths: list[int]) -> None:
        """Add the changes that came through no subscript: append, shuffle, or an aliased row."""
        noted = {write.square for write in self.writes if write.grid == grid.number}
        name = self.by_id.get(id(grid.grid), grid).name
        for (row, col), value in cells.items():
            if (row, col) not in noted:
                write = Access(grid.number, name, (row, col), (row, col), value, form=grid.form)
                is_new = row >= len(widths) or col >= widths[row]
                self.writes.append(write._replace(effect="added") if is_new else write)

    def spy_on(self, value: Any) -> Any:
        """Return a stand-in for a followed grid or row, and anything else as it is."""
        key = id(value)
        if key in self._spies:
            return self._spies[key]
        if key in self._rows and type(value) in (list, str):
            return RowSpy(self, *self._rows[key])
        return value


def _starts_with_a_pair(value: Any) -> bool:
    return type(value) is list and bool(value) and as_square(value[0]) is not None
