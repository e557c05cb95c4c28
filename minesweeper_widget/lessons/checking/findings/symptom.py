"""What a symptom is, and the one kind that both reads and writes can have."""

import ast
from typing import NamedTuple

from ....model import Square
from ...tracing import Access
from .failing_run import FailingRun
from .sentences import indexed


class Symptom(NamedTuple):
    """The first sign that a run went wrong. `clause` puts it into words, and may be empty."""

    kind: str
    step: int
    clause: str = ""
    square: Square | None = None
    access: Access | None = None
    is_plain: bool = True  # whether this board shows it well
    detail: str = ""  # a narrower kind


def is_wrapped(run: FailingRun, step: int, access: Access) -> bool:
    """Return whether an index went below 0 by accident. One that is written as -1 is meant."""
    subscripts = run.moments[step].statement.find(ast.Subscript)
    is_meant = any(isinstance(subscript.slice, ast.UnaryOp) for subscript in subscripts)
    return access.asked != access.square and not is_meant


def wrapped(run: FailingRun, step: int, access: Access, verb: str) -> Symptom:
    (row, col), line = access.asked, run.steps[step].line
    where = " in the last column" if col == -1 and access.square[1] > 0 else ""
    where = " in the bottom row" if row == -1 and access.square[0] > 0 else where
    clause = f"line {line} {verb} {indexed(access)}, which is {access.square}{where}"
    return Symptom("wraps", step, clause, access.square, access, _lands_far_away(access))


def _lands_far_away(access: Access) -> bool:
    """Return whether index −1 leads beyond the neighbors. On a narrow board it does not."""
    pairs = zip(access.asked, access.square, strict=True)
    return all(asked == real or real >= 2 for asked, real in pairs)
