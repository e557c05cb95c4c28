"""The traced `click` of a failure: where it aimed, what it decided and what it changed."""

import ast
from functools import cached_property

from ....checking.findings.statements import Statement
from .program_text import Lines, ProgramText, set_by, tests_bounds
from .rerun import Rerun


class TracedMove:
    """The lines of `click` and of its helpers, sorted by their part in the last move."""

    def __init__(self, rerun: Rerun, text: ProgramText) -> None:
        self._run, self._text = rerun.runs.get("click"), text
        self.lines = text.under(rerun.names["click"])
        self._parameters = self.lines[0].parameters if self.lines else []

    @cached_property
    def changes(self) -> Lines:
        """The lines by which the move changed the game."""
        if not (run := self._run):
            return []
        steps = [number for number, step in enumerate(run.steps) if step.writes or step.edits]
        return list(filter(set_by, dict.fromkeys(run.moments[step].statement for step in steps)))

    @cached_property
    def decisions(self) -> Lines:
        """The tests that let it change the game, and then the others that ran, the last first."""
        if not (run := self._run):
            return []
        tests = [test for line in self.changes for test in self.guards(line)]
        tests += [moment.statement for moment in reversed(run.moments)]
        return [s for s in dict.fromkeys(tests) if s in run.steps_of and self._has_a_say(s)]

    @cached_property
    def aim(self) -> Lines:
        """The lines that turn the pixel into a square, and that test it against the board."""
        names = set(self._parameters[:2])
        found: Lines = []
        for line in [s for s in self.lines[1:] if s.function == self.lines[0].function]:
            divides = line.has(ast.FloorDiv, ast.Div, ast.Mod)
            is_first = not found and (line.assigns or line.is_test)
            if line.uses & names and (divides or tests_bounds(line) or is_first):
                found += [line] if divides else [*self._text.answers(line), line]
                names |= line.assigns
        return found

    @cached_property
    def flagging(self) -> Lines:
        """The lines that are only for a shift-click, and the tests that have more to say on it."""
        shift = set(self._parameters[2:3])
        found = []
        for line in self.lines:
            is_under = any(
                test.uses & shift and not inner.is_in_else and not test.has(ast.Not)
                for inner in [line, *line.around(ast.If)]
                if (test := inner.parent) and test.is_test
            )
            if (is_under and (set_by(line) or line.is_test)) or (
                line.is_test and line.uses > shift
            ):
                found.append(line)
        return found

    def guards(self, line: Statement) -> Lines:
        return list(filter(self._has_a_say, self._text.all_guards(line, self.lines)))

    def _has_a_say(self, line: Statement) -> bool:
        """Say whether a line is a test of more than the shift key."""
        return line.is_test and line.uses != set(self._parameters[2:3])
