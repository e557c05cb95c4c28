"""What a game's source says about lines that may not have run: who sets what, and when."""

import ast
import re
from collections.abc import Iterable, Sequence

from ....checking.findings.statements import CHANGING_METHODS, OUTSIDE, Statement

Lines = list[Statement]


class ProgramText:
    """A game's statements. A *name* here may also be an attribute or a dictionary's key."""

    def __init__(self, statements: Sequence[Statement]) -> None:
        self.statements = statements

    def under(self, *functions: str) -> Lines:
        """Return the statements of some functions, and then of all that they may call."""
        names, found = list(functions), []
        for name in names:  # it grows as it goes
            for statement in self.statements:
                if statement.function == name:
                    found.append(statement)
                    names += sorted(statement.calls.difference(names))
                elif isinstance(statement.node, ast.FunctionDef) and _is_in(statement, name):
                    names += [statement.function] if statement.function not in names else []
        return found

    def guards(self, statement: Statement) -> Lines:
        """Return the tests in its function that can keep a statement from running."""
        found = []
        for inner in [statement, *statement.around(ast.stmt)]:
            above = [s for s in self.statements if s.parent is inner.parent and s.line < inner.line]
            is_in_else = inner.is_in_else
            found += [s for s in reversed(above) if s.can_leave and s.is_in_else == is_in_else]
            found += [inner.parent] if inner.parent and inner.parent.is_test else []
        return found

    def all_guards(self, statement: Statement, among: Lines) -> Lines:
        """Return its guards, and those of the lines that call its function."""
        callers = [s for s in among if statement.function in s.calls - {s.function}]
        return [guard for line in [statement, *callers] for guard in self.guards(line)]

    def answers(self, statement: Statement) -> Lines:
        """Return the lines that decide what the functions in a statement give back."""
        lines = self.under(*sorted(statement.calls - {statement.function}))
        if not any(line.is_exit and line.value for line in lines):
            return []
        return [line for line in lines if line.is_test or line.has(ast.Compare, ast.Call)]

    def setters(self, statements: Iterable[Statement], among: Lines) -> Lines:
        """Return the lines among some that set what these statements read."""
        wanted = {(name, s.function) for s in statements for name in read_by(s)}
        return [
            line
            for line in among
            if any(
                name in set_by(line) and (line.function == reader or self._shares(line, name))
                for name, reader in wanted
            )
        ]

    def own_names(self, function: str) -> set[str]:
        """Return the local variables of a function."""
        lines = [s for s in self.statements if s.function == function and function != OUTSIDE]
        declared = [s.node for s in lines if isinstance(s.node, ast.Global | ast.Nonlocal)]
        names = {name for line in lines for name in [*line.assigns, *line.parameters]}
        return names.difference(*(node.names for node in declared))

    def _shares(self, line: Statement, name: str) -> bool:
        return name not in line.assigns or name not in self.own_names(line.function)


def read_by(statement: Statement) -> set[str]:
    parts = [*statement.find(ast.Attribute), *statement.find(ast.Subscript)]
    return statement.uses | {_name_of(part) for part in parts}


def set_by(statement: Statement) -> set[str]:
    changed: list[ast.expr] = [
        part
        for part in statement.own_nodes
        if isinstance(part, ast.Attribute | ast.Subscript) and isinstance(part.ctx, ast.Store)
    ]
    methods = CHANGING_METHODS | {"clear", "update", "setdefault"}
    changed += [part.value for part in statement.find(ast.Attribute) if part.attr in methods]
    return statement.assigns | set(map(_name_of, changed))


def readers(setters: Lines, among: Lines) -> Lines:
    """Return the tests among some lines that read what other lines set."""
    names = {name for line in setters for name in set_by(line)}
    return [line for line in among if line.is_test and read_by(line) & names]


def constants_in(statement: Statement) -> set[object]:
    return {part.value for part in statement.find(ast.Constant)}


def steps_aside(statement: Statement) -> bool:
    """Say whether a line goes from a square to those around it, as `row - 1` and `row + 1` do."""
    parts = [ast.unparse(node) for node in statement.own_nodes if isinstance(node, ast.expr)]
    return any(re.search(r"\w - 1\b.*[,:]|\(-1, [-012]|\[-1, 0|abs\(", part) for part in parts)


def tests_bounds(statement: Statement) -> bool:
    is_in_range = statement.is_test and "range" in statement.calls
    return is_in_range or statement.has(ast.Lt, ast.LtE, ast.Gt, ast.GtE)


def _name_of(node: ast.expr) -> str:
    """Return `flag` for `flag[r][c]`, `cell.flag` and `cell["flag"]`."""
    match node:
        case ast.Attribute(attr=name) | ast.Subscript(slice=ast.Constant(str(name))):
            return name
        case ast.Subscript(value):
            return _name_of(value)
    return ast.unparse(node)


def _is_in(method: Statement, class_name: str) -> bool:
    is_a_maker = method.function in ("__init__", "__post_init__")
    return is_a_maker and method.parent is not None and method.parent.function == class_name
