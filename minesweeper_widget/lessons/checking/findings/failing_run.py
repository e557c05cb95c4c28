"""The run of a case that failed, with what its exercise knows about the arguments."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from ....model import Square
from ...grids.answer_types import has_shared_rows
from ...grids.plain import cells_of
from ...tracing import Call, Trace
from ...tracing.current_squares import CurrentSquares
from ...tracing.named_squares import names_the_column_first
from ..exercise import Case, Exercise, Trial
from .joined_run import JoinedRun
from .statements import Statement


class FailingRun(JoinedRun):
    """The joined run of one failing case of an exercise."""

    def __init__(
        self,
        exercise: Exercise,
        trial: Trial,
        trace: Trace,
        statements: Sequence[Statement],
        global_values: dict[str, Any],
    ) -> None:
        super().__init__(trace, statements)
        self.exercise, self.trial, self.global_values = exercise, trial, global_values
        self.changed_grid = self.grid_number(exercise.changes or "")

    @cached_property
    def has_shared_rows(self) -> bool:
        return super().has_shared_rows or has_shared_rows(self.trial.outcome.value)

    def grid_number(self, parameter: str) -> int | None:
        """Return the trace's number for the grid that was passed as this parameter."""
        positions = {name: position for position, name in enumerate(self.exercise.parameters)}
        return self.trace.given_grids.get(positions.get(parameter, -1))

    def is_given_grid(self, name: str) -> bool:
        """Return whether a name is that of a grid parameter, and is never given another value."""
        is_kept = not any(name in statement.assigns for statement in self.steps_of)
        return is_kept and self.grid_number(name) is not None

    def is_on_board(self, square: Square | None) -> bool:
        rows, cols = self.exercise.shape(self.trial.case)
        return square is not None and 0 <= square[0] < rows and 0 <= square[1] < cols

    def should_go_on_from(self, square: Square) -> bool:
        """Return whether the reference, when it is started on a square, changes others too."""
        exercise, case = self.exercise, self.trial.case
        takes_a_square = exercise.parameters[-2:] == ["row", "col"]
        if not (exercise.changes and takes_a_square and self.is_on_board(square)):
            return False
        before = cells_of(case.grids[exercise.parameters.index(exercise.changes)])
        try:
            after = cells_of(exercise.expect(Case((*case.arguments[:-2], *square))))
        except Exception:  # a reference need only work on its own cases
            return False
        return any(after[other] != before[other] for other in before if other != square)

    def square_of(self, call: Call) -> Square | None:
        """Return the square that a call is for. Its names may say x and y, in either order."""
        square, is_turned = call.square, names_the_column_first(call.source.parameters)
        if square and call.name != self.first_call.name:
            return self._current.row_first(square, call, if_unsure=is_turned)
        # The answer itself is given the row first, whatever it calls that.
        return (square[1], square[0]) if square and is_turned else square

    @cached_property
    def _current(self) -> CurrentSquares:
        return CurrentSquares(self.trace, set(range(len(self.trace.grid_names))))
