"""Splits a cell into statements, even if some of them have syntax errors."""

import ast
import builtins
import re
from collections.abc import Callable
from contextlib import suppress
from textwrap import dedent
from typing import NamedTuple

Transform = Callable[[str], str]  # IPython's, which turns magics into plain Python

WRAPPING_MAGICS = ("time", "capture", "prun")  # they run the rest of their cell as it is
MAIN_TESTS = ("__name__ == '__main__'", "'__main__' == __name__")
# A line at the left edge starts a statement, unless it goes on with the one above.
STATEMENT_START = re.compile(r"^(?=[^\s#)\]}])(?!(?:else|elif|except|finally)\b)", re.MULTILINE)
MAX_PIECES = 300  # lines at the left edge in one statement, as in a long string
MAX_PIECES_WITH_MAGICS = 3  # IPython is too slow to be asked about every length
NOT_PYTHON = (SyntaxError, ValueError, RecursionError)


class CellStatement(NamedTuple):
    """One statement at the top level of a cell."""

    line: int  # as the cell numbers it
    node: ast.stmt | None  # None if it has a syntax error
    source: str  # the plain Python that `node` was parsed from
    error: str = ""  # that syntax error, in Python's own words


def split(cell: str, transform: Transform) -> list[CellStatement]:
    """Return a cell's statements in order, with those of `%%time` or a main block taken out.

    >>> [(s.line, bool(s.node)) for s in split("a = 1\\nb = (\\nc = 3", str)]
    [(1, True), (2, False), (3, True)]
    """
    cell = cell.replace("\r\n", "\n")
    source, errors = _as_python(cell, transform)
    statements = [CellStatement(line, None, source, error) for line, error in errors]
    for node in _top_level(ast.parse(source).body):
        match node:
            case ast.Expr(
                ast.Call(
                    ast.Attribute(attr="run_cell_magic"),
                    [ast.Constant(magic), _, ast.Constant(str(body)) as argument],
                )
            ) if magic in WRAPPING_MAGICS:
                argument.value = "pass"  # the magic still runs, because %%capture sets a name
                statements.append(CellStatement(node.lineno, node, source))
                inner = split("\n" * node.lineno + body, transform)
                if not cell.lstrip().startswith("%%"):  # an exported script has it on one line
                    inner = [statement._replace(line=node.lineno) for statement in inner]
                statements += inner
            case _:
                statements.append(CellStatement(node.lineno, node, source))
    return sorted(statements, key=lambda statement: statement.line)


def is_definition(node: ast.AST | None) -> bool:
    """Say whether a statement only imports, defines, or assigns without calling the student."""
    match node:
        case ast.Import() | ast.ImportFrom() | ast.FunctionDef() | ast.ClassDef() | ast.Pass():
            return True
        case ast.Assign() | ast.AnnAssign() | ast.AugAssign():
            calls = [part for part in ast.walk(node) if isinstance(part, ast.Call)]
            return all(ast.unparse(call.func) in vars(builtins) for call in calls)
        case ast.If() | ast.Try() | ast.ExceptHandler():
            parts = ast.iter_child_nodes(node)
            return all(is_definition(part) for part in parts if not isinstance(part, ast.expr))
    return False


def _top_level(nodes: list[ast.stmt]) -> list[ast.stmt]:
    flat = []
    for node in nodes:
        if isinstance(node, ast.If) and ast.unparse(node.test) in MAIN_TESTS:
            flat += _top_level(node.body)
        else:
            flat.append(node)
    return flat


def _as_python(cell: str, transform: Transform) -> tuple[str, list[tuple[int, str]]]:
    """Return the cell with its broken statements left blank, and their errors with the lines."""
    with suppress(*NOT_PYTHON):
        return _transformed(cell, transform), []
    source, errors = "", []
    pieces = STATEMENT_START.split(dedent(cell))
    while pieces:
        count, python = _first_statement(pieces, transform)
        if python is None:
            errors.append(_error_in(pieces[0], source.count("\n")))
            python = "\n" * pieces[0].count("\n")
        source += python
        del pieces[:count]
    return source, errors


def _error_in(statement: str, lines_above: int) -> tuple[int, str]:
    code = "\n" * lines_above + statement  # Python's words may have a line's number in them
    last_line = max(lines_above, code.rstrip().count("\n")) + 1
    try:
        ast.parse(code)
    except NOT_PYTHON as error:
        line = getattr(error, "lineno", None) or lines_above + 1
        return min(line, last_line), f"{type(error).__name__}: {getattr(error, 'msg', error)}"
    return lines_above + 1, "SyntaxError"


def _first_statement(pieces: list[str], transform: Transform) -> tuple[int, str | None]:
    """Return the fewest pieces that make a statement: their number, and their Python."""
    for count in range(1, min(len(pieces), MAX_PIECES) + 1):
        text = "".join(pieces[:count])
        with suppress(*NOT_PYTHON):
            ast.parse(text)
            return count, text
        if count <= MAX_PIECES_WITH_MAGICS:
            with suppress(*NOT_PYTHON):
                return count, _transformed(text, transform)
    return 1, None


def _transformed(text: str, transform: Transform) -> str:
    """Return plain Python, with the blank lines that IPython drops put back, or raise."""
    code = re.sub(r"\A\s*\n", "", text)
    python = "\n" * (text.count("\n") - code.count("\n")) + transform(code)
    ast.parse(python)
    return python + "\n" * (text.count("\n") - python.count("\n"))
