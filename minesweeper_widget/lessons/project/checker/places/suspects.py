"""Goes back from each kind of failure to the lines behind it, the likeliest first."""

import ast
import re

from ....checking.findings.statements import LOOPS, OUTSIDE, Statement
from ..layout import Layout
from ..looks import number_in
from ..requirements import Broken, Crashed, clicked_twice, clicks_in
from ..screen import BOOM, WINNER, letters_of
from .move import TracedMove
from .painting import TracedPicture
from .program_text import (
    Lines,
    ProgramText,
    constants_in,
    read_by,
    readers,
    set_by,
    steps_aside,
    tests_bounds,
)
from .rerun import Rerun


class Suspects:
    """The evidence of one failure. There is a method for each requirement, under its name."""

    def __init__(self, rerun: Rerun, failure: Broken, layout: Layout | None) -> None:
        self._rerun, self._failure, self._layout = rerun, failure, layout
        self.text = ProgramText(rerun.statements)
        self.picture, self._move = TracedPicture(rerun, layout), TracedMove(rerun, self.text)
        self._in_new_game = self.text.under(rerun.names["new_game"])
        self._in_draw = self.text.under(rerun.names["draw"])
        self.game = list(dict.fromkeys(self._in_new_game + self._in_draw + self._move.lines))
        self._on_the_square = self.picture.strokes_on(failure.square)

    def lines(self, requirement: str) -> Lines:
        if isinstance(self._failure, Crashed):
            return self._crash(self._failure.function, self._failure.never_ended)
        blamed = self.picture.painters(self.picture.strokes_of(self._failure.drawn))
        if blamed and self._failure.sign == "covered":  # then its size matters, and not its color
            above = [s for s in self._in_draw if s.parent is blamed[0].parent]
            above = [s for s in reversed(above) if s.line < blamed[0].line]
            blamed[1:1] = self.text.setters(blamed[:1], above) + above
        words = {letters_of(figure.text) for figure in self._failure.drawn} - {""}
        if requirement == "loses" and not any(re.search(BOOM, word) for word in words):
            blamed[:0] = [line for line in self.game for word in words if _says(line, word)]
        return [*blamed, *getattr(self, requirement.replace("-", "_"))()]

    def grid(self) -> Lines:
        commonest = self.picture.by_rarity()[::-1]
        loops = [loop for stroke in commonest for loop in self.picture.around(stroke, *LOOPS)]
        return self.picture.painters(self._on_the_square) + loops

    def click(self) -> Lines:
        move, sign = self._move, self._failure.sign
        square, _, pixel = clicks_in(self._failure.history)[-1]
        is_in_middle = self._layout and square and pixel == self._layout.pixel(square)
        if sign == "missing" and move.changes and is_in_middle:
            fills = [stroke for stroke in self._on_the_square if stroke.figure.kind == "fill"]
            return self.picture.painters((fills or self._on_the_square)[-1:])[:2] + move.aim
        if sign == "extra" and is_in_middle:
            return move.decisions + move.aim
        return move.aim + move.decisions

    def flag(self) -> Lines:
        move = self._move
        if self._failure.sign == "missing" and len(move.changes) == 1:
            flag = self.picture.by_rarity()[:1]
            tests = [test for stroke in flag for test in self.picture.around(stroke, ast.If)]
            return self.picture.painters(flag)[:2] + tests[:1] + move.flagging
        tests = [line for line in move.flagging if line.is_test]
        return move.changes[:1] + tests[-2:] + move.flagging + move.decisions

    def flag_protects(self) -> Lines:
        move = self._move
        tests = readers(move.flagging, move.decisions)[:1] + move.decisions
        return list(dict.fromkeys(tests))[:2] + move.changes

    def reach(self) -> Lines:
        found = []
        for test in self._move.decisions:
            sources = [test, *self.text.answers(test), *self.text.setters([test], self._move.lines)]
            helpers = self.text.under(*sorted({name for s in sources for name in s.calls}))
            if any(map(steps_aside, sources + helpers)) and test not in self._move.aim:
                found += [test, *filter(tests_bounds, helpers), *filter(steps_aside, helpers)]
        return found + sorted(self._move.decisions, key=lambda test: not test.can_leave)

    def mines(self) -> Lines:
        draws = [line for line in self.game if line.draws_at_random or "Random" in line.calls]
        loops = [loop for line in draws for loop in line.around(*LOOPS)[:1]]
        inside = [s for s in self.game if s.is_test and set(s.around(*LOOPS)) & set(loops)]
        others = [s for s in self._in_new_game if s.has(ast.While, ast.Slice)]
        return (
            loops + draws[:1] + inside[::-1] + draws + others + self.text.setters(draws, self.game)
        )

    def start(self) -> Lines:
        own = [line for line in self._in_new_game if line.function == self._rerun.names["new_game"]]
        corners = [
            line for line in own if len(line.find(ast.Constant)) > 1 and not line.draws_at_random
        ]
        corners.sort(key=lambda line: (line.has(ast.comprehension), not line.has(ast.Subscript)))
        return corners if self._failure.sign == "missing" else self.mines()[:2] + corners

    def numbers(self) -> Lines:
        digits = [s for s in self.picture.strokes if number_in(s.figure.text) is not None]
        here = [stroke for stroke in digits if stroke in self._on_the_square]
        tests = [test for s in (here or digits)[-1:] for test in self.picture.around(s, ast.If)]
        tests = tests or [s for s in self._in_draw if s.is_test and constants_in(s) & {0, 1}]
        steps = [line for line in self.game if steps_aside(line) and not line.draws_at_random]
        functions = {name for line in steps for name in [line.function, *line.calls]}
        bounds = [s for s in self.game if s.function in functions and tests_bounds(s)]
        bounds = [
            s for s in bounds if s not in self._move.aim and not isinstance(s.node, ast.While)
        ]
        sums = [s for s in self.game if s.calls & {"sum", "len"} and s.calls & functions]
        written = self.picture.painters(here)[:1]
        first = tests[: bool(self._failure.sign)] + bounds[:1] + steps[:2]
        return first + sums + written + steps + bounds + tests

    def loses(self) -> Lines:
        return self._ending(BOOM)

    def wins(self) -> Lines:
        return self._ending(WINNER)

    def shows_mines(self) -> Lines:
        ends = self._setters_of(BOOM)[:1]
        finds = [test for end in ends for test in self._move.guards(end)[:1]]
        of_a_mine = {s for test in finds for s in read_by(test) | constants_in(test)}
        of_a_mine -= {name for test in finds for name in self.text.own_names(test.function)}
        of_the_end = {name for end in ends for name in set_by(end)}

        def likeness(test: Statement) -> tuple[int, bool]:
            signs = read_by(test) | constants_in(test)
            return len(signs & of_a_mine), bool(signs & of_the_end)

        tests = [line for line in self._in_draw if line.is_test and likeness(line)[0]]
        tests = sorted(tests, key=likeness, reverse=True)[:1]
        drawing = [s for s in self._in_draw if s.parent in tests and not s.is_in_else]
        beside = [
            s for s in self._move.lines if set(finds) & set(s.around(ast.If)) and s not in ends
        ]
        unseen = self.picture.painters(self.picture.once_on_each(self._failure.mines))
        return unseen + tests + drawing[::-1] + [line for line in beside if not line.is_in_else]

    def stops(self) -> Lines:
        tests = [line for line in self._move.lines if line.is_test]
        ends = self._setters_of(BOOM) + self._setters_of(WINNER)
        return readers(ends, tests) + tests[:1] + ends

    def new_game(self) -> Lines:
        changed = {name for line in self._move.lines for name in set_by(line)}
        own = [line for line in self._in_new_game if not line.around(*LOOPS)]
        # What is only changed, and not given a new value, is the likeliest to be left over.
        kept = [line for line in own if isinstance(line.node, ast.Expr) and set_by(line)]
        declared = [line for line in own if isinstance(line.node, ast.Global)]
        return kept[:1] + (declared or own)[:1] + [s for s in own if set_by(s) & changed][::-1]

    def _crash(self, function: str, never_ended: bool) -> Lines:
        if (run := self._rerun.runs.get(function)) is None:
            return []
        step = next((n for n, step in enumerate(run.steps) if step.event == "error"), run.last)
        line = run.moments[step].statement
        if never_ended:  # it may have been stopped in a helper of the endless loop
            stack = [run.statement_at(f.call.name, f.line) for f in run.steps[step].stack]
            if loops := [
                s for at in stack for s in [at, *at.around(ast.While)] if s.has(ast.While)
            ]:
                return [*loops, *self.text.setters(loops, self.game)[::-1]]
        behind = [*run.decisions_before(step)[:1], *run.origins(step, line.uses)]
        earlier = [moment.statement for moment in behind if moment.statement.function != OUTSIDE]
        earlier.sort(key=lambda other: not (other.is_test or other.has(ast.BinOp)))
        return [line, *self.text.answers(line)[:1], *earlier]

    def _ending(self, word: str) -> Lines:
        move, ends = self._move, self._setters_of(word)
        tests = [test for end in ends for test in move.guards(end)[:1]]
        helpers = [line for test in tests for line in self.text.answers(test)]
        counters = [
            s
            for s in self.text.setters(tests, move.lines)
            if set_by(s) & read_by(s) and s.has(ast.Add, ast.Sub)
        ]
        counted = [test for counter in counters for test in move.guards(counter)]
        if self._failure.sign == "extra" and clicked_twice(self._failure.history):
            losing = [test for end in self._setters_of(BOOM) for test in move.guards(end)[:1]]
            return [test for test in counted if test not in losing][:2] + tests + counters
        starts = self.text.setters(counters, self._in_new_game)
        said = [line for line in self._in_draw if _says(line, word)]
        in_draw = [test for line in said for test in self.text.guards(line)[:1]]
        in_draw = [line for test in in_draw for line in [test, *self.text.answers(test)]]
        if not ends and not said:  # the word is nowhere, so the other one may stand in its place
            ends = self._setters_of(WINNER if word == BOOM else BOOM)
        return tests + helpers + starts[:1] + counted[:1] + ends + in_draw + said

    def _setters_of(self, word: str) -> Lines:
        """Return the lines of `click` that bring a word about."""
        if own := [line for line in self._move.lines if _says(line, word) and not line.is_test]:
            return own
        said = [line for line in self._in_draw if _says(line, word)]
        tests = [test for line in said for test in self.text.guards(line)[:1]]
        ends = self.text.setters(said + tests, self._move.lines)
        values = {value for line in said + tests for value in constants_in(line)}
        return [line for line in ends if values & constants_in(line)] or ends


def _says(line: Statement, word: str) -> bool:
    return any(re.search(word, letters_of(str(value))) for value in constants_in(line))
