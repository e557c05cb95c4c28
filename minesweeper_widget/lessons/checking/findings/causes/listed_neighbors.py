"""Finds the missing neighbor in code that has a line for each, where others would write a loop."""

import ast
import re

from .....model import Square
from ....tracing import Call
from ..failing_run import FailingRun
from ..statements import Statement
from ..suspects import Moment, Suspect, Suspects, Weight

QUESTION = "Which neighbors does your code name, and which is missing?"


def of_listed_neighbors(run: FailingRun, call: Call, square: Square) -> Suspects:
    """Find the line for a square that a call never came to, or the lack of one."""
    center = run.square_of(call)
    lines = {s: _offsets_in(run, s) for s in run.lines_of(run.definition(call.name))}
    lines = {statement: offsets for statement, offsets in lines.items() if offsets}
    if center is None or sum(map(len, lines.values())) < 2:
        return
    wanted = (square[0] - center[0], square[1] - center[1])
    for statement, offsets in lines.items():
        if wanted in offsets:
            yield from _kept_from_running(run, call, statement)
    if any(wanted in offsets for offsets in lines.values()) or max(map(abs, wanted)) > 1:
        return

    for statement, offsets in lines.items():
        for twin, others in lines.items():
            if offsets == others and statement is not twin and statement.parent is twin.parent:
                says = f"{statement} names the same neighbor as {twin}"
                yield Suspect(run.latest(statement), Weight.LIKELY, says, QUESTION)
    first, last = next(iter(lines)), list(lines)[-1]
    where = f"lines {first.line} to {last.line}" if first is not last else str(last)
    says = f"no neighbor on {where} lies in its direction from {center}"
    yield Suspect(run.latest(last), Weight.PROBABLE + 0.05, says, QUESTION)
    after = [s for s in run.lines_of(last) if s.line > last.line]
    yield from (Suspect(run.latest(s), Weight.POSSIBLE + 0.05, says, QUESTION) for s in after[-1:])


def _kept_from_running(run: FailingRun, call: Call, statement: Statement) -> Suspects:
    ran = {moment.statement: moment for moment in run.moments_in(call)}
    for inner in [statement, *statement.around(ast.If)]:
        test = inner.parent
        if inner in ran:
            yield Suspect(ran[inner], Weight.PROBABLE)
            return
        if test in ran and inner.is_in_else and inner.is_test:
            says = f"the elif on {inner} is skipped, because the test on {test} is true"
            question = "Can more than one of these tests be true at once?"
            skipped = Moment(inner, ran[test].step)
            yield Suspect(skipped, Weight.VERY_LIKELY, says, question, "early-exit")
            return


def _offsets_in(run: FailingRun, statement: Statement) -> set[Square]:
    """Return (-1, 0) for `grid[row - 1][col]`, `reveal(row - 1, col)` or `(row - 1, col)`."""
    offsets = set()
    for node in statement.own_nodes:
        match node:
            case (
                ast.Subscript(ast.Subscript(_, row), col)
                | ast.Tuple([row, col])
                | ast.List([row, col])
            ):
                parts = [row, col]
            case ast.Call(ast.Name(name), arguments) if name in run.called:
                parts = [a for a in arguments if _offset(a) is not None and _is_number(run, a)][:2]
            case _:
                continue
        steps = [_offset(part) for part in parts]
        if len(steps) == 2 and None not in steps and any(steps):
            offsets.add((steps[0] or 0, steps[1] or 0))
    return offsets


def _offset(node: ast.expr) -> int | None:
    found = re.fullmatch(r"\w+(?:\[\d\])?( [+-] 1)?", ast.unparse(node))
    return int((found[1] or "0").replace(" ", "")) if found else None


def _is_number(run: FailingRun, node: ast.expr) -> bool:
    return not isinstance(node, ast.Name) or node.id in run.number_names
