"""Finds the part of a long test that decided it, and the numbers that it compared."""

import ast
import operator
from collections.abc import Callable
from typing import Any

from ...grids.short_text import short
from .failing_run import FailingRun

OPERATORS: dict[type[ast.AST], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
COMPARISONS = {
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
}


def deciding_part(run: FailingRun, step: int, test: ast.expr, outcome: bool) -> str:
    """Return words such as "`c < len(mined)` is `1 < 1`", or nothing if that is not known."""
    match test:
        case ast.UnaryOp(ast.Not(), inner):
            part = deciding_part(run, step, inner, not outcome)
            return f"{part}, which is {str(not outcome).lower()}" if part.endswith("`") else part
        case ast.BoolOp(joined_by, parts) if outcome == isinstance(joined_by, ast.Or):
            # One part was enough: the first that has the outcome of the whole.
            undecided = [part for part in parts if _compared(run, step, part)[0] != (not outcome)]
            if undecided and _compared(run, step, undecided[0])[0] is not None:
                return deciding_part(run, step, undecided[0], outcome)
            if len(undecided) == 1:
                return f"`{ast.unparse(undecided[0])}` is {str(outcome).lower()}"
        case ast.Compare():
            result, numbers = _compared(run, step, test)
            if result == outcome:
                return f"`{ast.unparse(test)}` is `{numbers}`"
    return ""


def _compared(run: FailingRun, step: int, part: ast.expr) -> tuple[bool | None, str]:
    """Work out a comparison of numbers and squares. Return None for anything else."""
    if not isinstance(part, ast.Compare):
        return None, ""
    try:
        left = _value(run, step, part.left)
        result, text = True, short(left)
        for sign, side in zip(part.ops, part.comparators, strict=True):
            right = _value(run, step, side)
            result = result and OPERATORS[type(sign)](left, right)
            left, text = right, f"{text} {COMPARISONS[type(sign)]} {short(right)}"
    except (KeyError, TypeError, ValueError):
        return None, ""
    return result, text


def _value(run: FailingRun, step: int, node: ast.expr) -> Any:
    variables, outside = run.steps[step].frame.locals, run.global_values
    match node:
        case ast.Constant(int(value)):
            return value
        case ast.Name(name) if name not in variables and type(outside.get(name)) in (str, int):
            return outside[name]
        case ast.Subscript(ast.Subscript(ast.Name(grid), row), col):
            asked = (grid, (_value(run, step, row), _value(run, step, col)))
            return {(read.name, read.asked): read.value for read in run.steps[step].reads}[asked]
        case ast.UnaryOp(ast.USub(), inner):
            return -_value(run, step, inner)
        case ast.Name(name):
            return int(variables[name])
        case ast.BinOp(left, sign, right):
            return int(OPERATORS[type(sign)](_value(run, step, left), _value(run, step, right)))
        case ast.Call(ast.Name("len"), [ast.Name(grid)]) if run.is_given_grid(grid):
            return run.exercise.shape(run.trial.case)[0]
        case ast.Call(ast.Name("len"), [ast.Subscript(ast.Name(grid))]) if run.is_given_grid(grid):
            return run.exercise.shape(run.trial.case)[1]
    raise ValueError(ast.unparse(node))
