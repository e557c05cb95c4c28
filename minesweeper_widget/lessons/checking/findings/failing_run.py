"""A failing run joined to its source, so that one can ask where a value or a decision came from."""

import ast
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from ....model import Square
from ...grids.answer_types import has_shared_rows
from ...grids.plain import cells_of
from ...tracing import Access, Call, Trace
from ...tracing.current_squares import CurrentSquares
from ...tracing.named_squares import names_the_column_first
from ..exercise import Case, Exercise, Trial
from .statements import OUTSIDE, Statement, names_in
from .suspects import Moment


class FailingRun:
    """The trace of a failing case, with the statement of each step. A step is a number here."""

    def __init__(
        self,
        exercise: Exercise,
        trial: Trial,
        trace: Trace,
        statements: Sequence[Statement],
        global_values: dict[str, Any],
    ) -> None:
        self.exercise, self.trial, self.trace, self.steps = exercise, trial, trace, trace.steps
        self.statements, self.global_values = statements, global_values
        self.last, self.first_call = len(self.steps) - 1, trace.all_calls[0]
        self.called = {call.name for call in trace.all_calls}
        self.recursive = {s.function for s in statements if s.function in s.calls}
        self.changed_grid = self.grid_number(exercise.changes or "")

        by_line = {(s.function, s.line): s for s in reversed(statements)}
        self.moments: list[Moment] = []
        self.steps_of: dict[Statement, list[int]] = {}
        self._moments_in: dict[Call, list[Moment]] = defaultdict(list)
        for number, step in enumerate(self.steps):
            # A decorated function begins on its decorator's line, which is no statement.
            statement = by_line.get((step.call.name, step.line)) or self.definition(step.call.name)
            self.moments.append(Moment(statement, number))
            self.steps_of.setdefault(statement, []).append(number)
            self._moments_in[step.call].append(self.moments[-1])

    # The source

    def definition(self, function: str) -> Statement:
        return next(s for s in self.statements if s.function == function)

    def lines_of(self, statement: Statement) -> list[Statement]:
        """Return the statements of the function that a statement is in."""
        return [other for other in self.statements if other.function == statement.function]

    def global_definitions(self, name: str) -> list[Statement]:
        return [s for s in self.statements if s.function == OUTSIDE and name in s.assigns]

    def declared_outside(self, statement: Statement) -> set[str]:
        """Return the names that a statement's function declares `global` or `nonlocal`."""
        nodes = (s.node for s in self.lines_of(statement))
        return {name for n in nodes if isinstance(n, ast.Global | ast.Nonlocal) for name in n.names}

    @cached_property
    def index_names(self) -> set[str]:
        """The variables that are used as indexes, and those that they are worked out from."""
        names = names_in(*(s.slice for line in self.statements for s in line.find(ast.Subscript)))
        names.update(*(s.uses for s in self.statements if s.assigns & names))
        return names & self.number_names

    # The run

    @cached_property
    def number_names(self) -> set[str]:
        """The local variables that held whole numbers."""
        texts = (pair for step in self.steps for pair in step.frame.locals.items())
        return {name for name, text in texts if text.lstrip("-").isdigit()}

    @cached_property
    def has_shared_rows(self) -> bool:
        sets_a_column = any(
            len({write.square[0] for write in step.writes if not write.effect}) > 1
            for step in self.steps
        )
        return sets_a_column or has_shared_rows(self.trial.outcome.value)

    def reads(self, grid: int | None = None) -> list[tuple[int, Access]]:
        """Return each read of one grid, or of any, with its step."""
        reads = ((n, read) for n, step in enumerate(self.steps) for read in step.reads)
        return [(n, read) for n, read in reads if grid in (None, read.grid)]

    def writes(self, grid: int | None = None) -> list[tuple[int, Access]]:
        writes = ((n, write) for n, step in enumerate(self.steps) for write in step.writes)
        return [(n, write) for n, write in writes if grid in (None, write.grid)]

    def grid_number(self, parameter: str) -> int | None:
        """Return the trace's number for the grid that was passed as this parameter."""
        positions = {name: position for position, name in enumerate(self.exercise.parameters)}
        return self.trace.given_grids.get(positions.get(parameter, -1))

    def is_given_grid(self, name: str) -> bool:
        """Return whether a name is that of a grid parameter, and is never given another value."""
        is_kept = not any(name in statement.assigns for statement in self.steps_of)
        return is_kept and self.grid_number(name) is not None

    def latest(self, statement: Statement, up_to: int | None = None) -> Moment:
        """Return the last time that a line ran, or its first if it had not run by then."""
        steps = self.steps_of.get(statement, [self.last])
        by_then = [step for step in steps if up_to is None or step <= up_to]
        return Moment(statement, by_then[-1] if by_then else steps[0])

    def turn_for(self, moment: Moment, square: Square) -> Moment:
        """Return a time that a line ran with a square's row and column in hand, if there is one."""
        for step in self.steps_of.get(moment.statement, []):
            variables = self.steps[step].frame.locals
            texts = Counter(map(variables.get, moment.statement.uses & self.index_names))
            if texts >= Counter(map(str, square)):
                return self.moments[step]
        return moment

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

    # Calls

    def moments_in(self, call: Call, up_to: int | None = None) -> list[Moment]:
        """Return what one call did itself, the latest first."""
        return [m for m in reversed(self._moments_in[call]) if up_to is None or m.step <= up_to]

    def call_site(self, call: Call) -> Moment | None:
        return self.moments_in(call.caller, call.first_step)[0] if call.caller else None

    def helpers_called_at(self, moment: Moment) -> list[Call]:
        """Return the latest call of each of the student's functions that this line made."""
        caller, latest = self.steps[moment.step].call, {}
        for call in self.trace.all_calls:
            is_by_now = call.caller is caller and call.first_step <= moment.step + 1
            if is_by_now and call.name in moment.statement.calls:
                latest[call.name] = call
        return list(latest.values())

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

    # Going back from a step

    def decisions_before(self, step: int) -> list[Moment]:
        """Return the tests that let a call come to this step, the latest first."""
        here = self.moments[step].statement
        enclosing = [here, *here.around(ast.If, ast.While)]
        found: dict[Statement, Moment] = {}
        for moment in self.moments_in(self.steps[step].call, step):
            test = moment.statement
            if test.is_test and (test in enclosing or (test.can_leave and test.line < here.line)):
                found.setdefault(test, moment)
        return list(found.values())

    def all_decisions(self, step: int) -> list[Moment]:
        """Return the tests before a step, in its call and its caller, and the comparisons used."""
        decisions = self.decisions_before(step)
        site = self.call_site(self.steps[step].call)
        decisions += self.decisions_before(site.step) if site else []
        behind = []
        for moment in [*decisions, *self.origins(step, self.moments[step].statement.uses)]:
            behind += self.origins(moment.step, moment.statement.uses)
            behind += self.decisions_before(moment.step) if moment.statement.changes else []
            for helper in self.helpers_called_at(moment):
                if helper.last_step is not None and helper.last_step <= step:
                    behind += self.moments_in(helper)
        return decisions + [moment for moment in behind if moment.statement.find(ast.Compare)]

    def origins(self, step: int, names: Iterable[str]) -> list[Moment]:
        """Return the lines that gave these variables their values, the nearest first."""
        found: dict[Statement, Moment] = {}
        to_do = deque((step, name) for name in sorted(names))
        while to_do:
            for moment, used in self._sources(*to_do.popleft()):
                if moment.statement not in found:
                    found[moment.statement] = moment
                    to_do.extend((moment.step, name) for name in sorted(used))
        return list(found.values())

    def _sources(self, step: int, name: str) -> list[tuple[Moment, set[str]]]:
        """Return the lines that set or filled one variable, each with the names that it used."""
        call, sources = self.steps[step].call, []
        for moment in self.moments_in(call, step - 1):
            statement = moment.statement
            if name in statement.assigns | statement.changes:
                sources.append((moment, statement.uses))
                for helper in self.helpers_called_at(moment):
                    end = self.moments_in(helper)[0]
                    sources += [(end, end.statement.uses)] if end.step < step else []
                if name in statement.assigns and name not in statement.uses:
                    return sources
        parameters, site = self.definition(call.name).parameters, self.call_site(call)
        if name in parameters and site:
            place = parameters.index(name)
            calls = [c for c in site.statement.find(ast.Call) if call.name in names_in(c.func)]
            sources.append((site, names_in(*(a for c in calls for a in c.args[place : place + 1]))))
        elif name not in parameters:  # it belongs to an outer function, or to the cell
            for statement, steps in self.steps_of.items():
                if name in statement.assigns | statement.changes and steps[0] < step:
                    sources.append((self.moments[steps[0]], statement.uses))
            sources += [(Moment(line, 0), set()) for line in self.global_definitions(name)]
        return sources
