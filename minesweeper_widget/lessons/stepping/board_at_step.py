"""The board at each step of a trace."""

import re
from bisect import bisect_right
from collections.abc import Set

from ...model import Square
from ...model.squares import around
from ...view.geometry import MAX_DRAWN_SIDE
from ...view.tiles import Tiles
from ..grids.tiles import board_size, layered_tiles, mines_in, roles_of
from ..tracing import Call, Step, Trace
from ..tracing.current_squares import CurrentSquares
from ..tracing.named_squares import as_square

COUNTS_MINES = re.compile(r"(count|num).*(mine|bomb|neighb|adjacent|around)|mines_(around|near)")


class BoardAtStep:
    """Lays the trace's grids over each other, and marks what a step is busy with."""

    def __init__(self, trace: Trace) -> None:
        self._trace = trace
        final = trace.grids_at(len(trace.steps))
        self._roles = roles_of(final, trace.grid_names)
        self.rows, self.cols = board_size(final)
        if trace.error:  # runaway code may have grown its grid without end
            self.rows, self.cols = min(self.rows, MAX_DRAWN_SIDE), min(self.cols, MAX_DRAWN_SIDE)
        self.grids_on_show = {number for number, role in enumerate(self._roles) if role != "unseen"}
        self._current = CurrentSquares(trace, self.grids_on_show)
        self._counts = self._counts_found(mines_in(final, self._roles))
        self._changed_at = [change.step for change in trace.changes]
        self._plain: tuple[int, Tiles] = (-1, {})  # most steps change no grid, so keep the last

    def plain_tiles(self, number: int) -> Tiles:
        """Return the board after the step with this number, without marks."""
        version = bisect_right(self._changed_at, number)
        if version != self._plain[0]:
            grids = self._trace.grids_at(number)
            plain = layered_tiles(grids, self._roles, self.rows, self.cols, self._counts)
            self._plain = version, plain
        return self._plain[1]

    def tiles(self, number: int, marks_waiting: bool = True) -> Tiles:
        """Return the same, with marks on what the step is busy with."""
        tiles, step = dict(self.plain_tiles(number)), self._trace.steps[number]
        current = self._current.of(step.frame)
        waiting = step.stack[:-1] if marks_waiting else []
        marked: dict[str, Set[Square | None]] = {
            "waiting": {self._current.of(frame) for frame in waiting} - {current},
            "current": {current},
            "read": {read.square for read in step.reads if read.grid in self.grids_on_show},
            "written": {write.square for write in step.writes if write.grid in self.grids_on_show},
            "listed": self._listed(step, number),  # last, or a frame would cover its dot
        }
        for mark, squares in marked.items():
            for square in tiles.keys() & squares:
                tiles[square] = tiles[square].marked(mark)
        return tiles

    def square_of(self, call: Call) -> Square | None:
        """Return the square that a call was made for. It may be off the board."""
        return call.square and self._current.of(self._trace.steps[call.first_step].frame)

    def _listed(self, step: Step, number: int) -> set[Square]:
        """Return the squares in the queues and sets that the calls under way can get at."""
        holders = {holder for frame in step.stack for holder in frame.lists if holder.is_edited}
        squares = set()
        for holder in holders:
            for square in filter(as_square, holder.at(number)):
                squares.add(self._current.listed(square, holder))
        return squares

    def _counts_found(self, mines: set[Square]) -> dict[Square, int]:
        """Return the counts that the code went by, where they may not be the true ones."""
        counts = {}
        for step in self._trace.steps:
            for write in step.writes:
                if write.asked != write.square:  # it counts around (-1, -1), not the far corner
                    counts[write.square] = len(mines.intersection(around(write.asked)))
        for call in self._trace.all_calls:
            result = call.result or ""
            if result.isdigit() and call.square and COUNTS_MINES.search(call.name):
                row, col = self._current.row_first(call.square, call)
                if -self.rows <= row < self.rows and -self.cols <= col < self.cols:
                    counts[row % self.rows, col % self.cols] = int(result)
        return counts
