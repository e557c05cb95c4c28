"""Small changes to a line. They are never shown: many would pass without being a teacher's fix."""

import ast
from collections.abc import Iterator
from copy import copy
from itertools import permutations
from typing import NamedTuple

from ...grids.plain import STATES
from .statements import LOOPS, Statement

Operators = dict[type[ast.AST], type[ast.AST]]

NEAR: Operators = {ast.Lt: ast.LtE, ast.Gt: ast.GtE, ast.And: ast.Or, ast.Add: ast.Sub}
NEAR |= {new: old for old, new in NEAR.items()} | {ast.Div: ast.FloorDiv}
OPPOSITE: Operators = {ast.Lt: ast.Gt, ast.LtE: ast.GtE, ast.Eq: ast.NotEq, ast.In: ast.NotIn}
OPPOSITE |= {new: old for old, new in OPPOSITE.items()} | {ast.Mod: ast.FloorDiv}


class SmallEdit(NamedTuple):
    """New text for one part of a statement. A bold one changes the meaning a lot."""

    statement: Statement
    old: ast.stmt | ast.expr
    new: str
    is_bold: bool = False

    def applied_to(self, source: str) -> str:
        """Return the source with the edit made, and every line where it was."""
        lines, old = source.encode().splitlines(keepends=True), self.old
        last = old.end_lineno or old.lineno
        new = self.new + "\n" * (last - old.lineno)
        new = f"({new})" if isinstance(old, ast.expr) else new
        before = b"".join(lines[: old.lineno - 1]) + lines[old.lineno - 1][: old.col_offset]
        after = lines[last - 1][old.end_col_offset :] + b"".join(lines[last:])
        return before.decode() + new + after.decode()


class Variables(NamedTuple):
    """The names that a line could have used in place of one that it did."""

    numbers: set[str]
    lengths: set[str]  # those of the numbers that come from `len`
    grid: str
    given: set[str]  # functions


def edits_of(statement: Statement, variables: Variables) -> Iterator[SmallEdit]:
    for new in _other_statements(statement):
        yield SmallEdit(statement, statement.node, new, is_bold=new == "pass")
    for node in [] if "print" in statement.calls else statement.find(ast.expr):
        for new in _near_misses(node, variables):
            yield SmallEdit(statement, node, new)
        for new in _bold_changes(node, variables):
            yield SmallEdit(statement, node, new, is_bold=True)


def _other_statements(statement: Statement) -> Iterator[str]:
    is_in_loop = bool(statement.around(*LOOPS))
    match statement.node:
        case ast.Return(ast.Call() as call):
            yield f"if {ast.unparse(call)}: return True"
        case ast.Return() | ast.Break() if is_in_loop:
            yield "continue"
        case ast.Assign([ast.Name(name)], ast.Constant(int(step))) if is_in_loop:
            yield from (f"{name} += {step}", "pass")
        case ast.Return() | ast.AugAssign() | ast.Assign([ast.Subscript()]):
            yield "pass"


def _near_misses(node: ast.expr, variables: Variables) -> Iterator[str]:
    text, grid = ast.unparse(node), variables.grid
    yield from _with_other_operators(node, NEAR)
    match node:
        case ast.Compare(left, [ast.Eq() | ast.NotEq()], [ast.Name(name)]) if (
            name.lower() in STATES
        ):
            for state in STATES:
                yield from (f"{ast.unparse(left)} {sign} {state!r}" for sign in ("==", "!="))
        case ast.Name(name, ast.Load()) if name in variables.lengths:
            yield from sorted({f"len({grid}[0])", f"len({grid})", f"{name} - 1"})
        case ast.Call(ast.Name("len"), [sized]):
            lengths = {f"{text} - 1", f"len({ast.unparse(sized)}[0])", f"len({grid})"}
            yield from sorted(lengths - {text})
        case ast.Call(function) if ast.unparse(function).endswith(("range", "randint")):
            yield from (f"{text[:-1]} {change})" for change in ("+ 1", "- 1"))
        case ast.Call(ast.Name(name), [mined, _, _]) if name in variables.given:
            for row, col in permutations(sorted(variables.numbers - variables.lengths)[:4], 2):
                yield f"{name}({ast.unparse(mined)}, {row}, {col})"
        case ast.Subscript(ast.Subscript(rows, row), col):
            yield f"{ast.unparse(rows)}[{ast.unparse(col)}][{ast.unparse(row)}]"
        case ast.Tuple([first, second], ast.Load()):
            yield f"{ast.unparse(second)}, {ast.unparse(first)}"
        case ast.Compare(left, [ast.GtE()], [ast.Constant(1)]):
            yield f"{ast.unparse(left)} >= 0"


def _bold_changes(node: ast.expr, variables: Variables) -> Iterator[str]:
    yield from _with_other_operators(node, OPPOSITE)
    match node:
        case ast.UnaryOp(ast.Not(), operand):
            yield ast.unparse(operand)
        case ast.Constant(bool(value)):
            yield str(not value)
        case ast.Constant(int(value)):
            yield from (str(value + 1), str(value - 1))
        case ast.Name(name, ast.Load()) if name in variables.numbers:
            others = sorted(variables.numbers - {name})
            yield from sorted(others, key=lambda other: abs(len(other) - len(name)))[:3]


def _with_other_operators(node: ast.expr, others: Operators) -> Iterator[str]:
    if isinstance(node, ast.Compare):
        for place, operator in enumerate(node.ops):
            if type(operator) in others:
                operators = [*node.ops[:place], others[type(operator)](), *node.ops[place + 1 :]]
                yield _unparsed_with(node, ops=operators)
    elif isinstance(node, ast.BoolOp | ast.BinOp) and type(node.op) in others:
        yield _unparsed_with(node, op=others[type(node.op)]())


def _unparsed_with(node: ast.expr, **parts: object) -> str:
    changed = copy(node)
    vars(changed).update(parts)
    return ast.unparse(changed)
