"""The notebook's cells as they last ran. A kernel remembers more than a handed-in file holds."""

import ast
import inspect
import linecache
import sys
import warnings
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from types import FunctionType
from typing import Any

from IPython import get_ipython

ANY_NAME = "*"


@dataclass
class LoggedCell:
    """The latest run of one cell. A cell that was deleted has no source."""

    source: str = ""
    error: str = ""


class CellLog:
    """Keeps each cell's latest run. It stays empty on a host that does not name its cells."""

    def __init__(self) -> None:
        self._cells: dict[object, LoggedCell] = {}
        self._replaced: dict[str, LoggedCell] = {}  # each earlier source, with its cell
        self._running: LoggedCell | None = None
        self._before_the_log: list[str] = []

    def listen_to(self, shell: Any) -> None:
        self._before_the_log = shell.history_manager.input_hist_parsed[:-1]
        shell.events.register("pre_run_cell", self._before_a_cell_runs)
        shell.events.register("post_run_cell", self._after_a_cell_ran)

    def sources(self) -> list[str]:
        return [cell.source for cell in self._cells.values()]

    def cell_that_lost(self, name: str, value: Any) -> LoggedCell | None:
        """Return the cell that made a name's value, if it has since stopped defining it."""
        function = inspect.unwrap(value) if callable(value) else None
        if inspect.isfunction(function) and cell_of(function) in self._replaced:
            source = cell_of(function)
            return None if source in self.sources() else self._replaced[source]
        earlier = [source for source in self._replaced if name in definitions_in(source)]
        current = map(_names_it_may_set, [*self._before_the_log, *self.sources()])
        if earlier and all(names.isdisjoint({name, ANY_NAME}) for names in current):
            return self._replaced[earlier[-1]]
        return None

    def _before_a_cell_runs(self, info: Any) -> None:
        shell = get_ipython()
        request = _request_to(shell)
        key = info.cell_id or request.get("metadata", {}).get("cellId")
        if key is None and request.get("content", {}).get("allow_stdin") is False:
            key = shell.execution_count  # a program runs the notebook, each cell once
        if key is None:
            return
        for old in [key, *request.get("metadata", {}).get("deletedCells", [])]:
            if cell := self._cells.get(old):
                self._replaced[cell.source] = cell
                cell.source = cell.error = ""
        self._running = self._cells.setdefault(key, LoggedCell())
        self._running.source = info.raw_cell
        with suppress(Exception):  # as for a wrong indent, which IPython is about to report
            self._running.source = shell.transform_cell(info.raw_cell).strip()

    def _after_a_cell_ran(self, result: Any) -> None:
        if self._running is None and result.info:  # the cell that imported this file
            self._before_a_cell_runs(result.info)
        error = result.error_before_exec or result.error_in_exec
        if self._running and error:
            # Python 3.14 has a private kind of SyntaxError for an open parenthesis.
            names = (kind.__name__ for kind in type(error).__mro__)
            self._running.error = next(name for name in names if not name.startswith("_"))


def _request_to(shell: Any) -> Any:
    """Return the message that asked for this cell. JupyterLite keeps it only in its kernel."""
    if hasattr(shell, "parent_header"):
        return shell.parent_header or {}
    return shell.kernel.get_parent() if hasattr(shell, "kernel") else {}


def cell_of(function: FunctionType) -> str:
    """Return the text of the cell in which a function was written."""
    return "".join(linecache.getlines(function.__code__.co_filename)).strip()


def definitions_in(cell: str) -> dict[str, ast.stmt]:
    """Return the names that a cell certainly defines, assigns or imports, with the statements."""
    definitions: dict[str, ast.stmt] = {}
    for statement in _parsed(cell).body:
        match statement:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                definitions[name] = statement
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                definitions[name] = statement
            case ast.Import(aliases) | ast.ImportFrom(names=aliases):
                definitions |= {alias.asname or alias.name: statement for alias in aliases}
    return definitions


def _names_it_may_set(cell: str) -> set[str]:
    """Return every name that a cell could set. Code that runs other code could set any."""
    names = set()
    for node in ast.walk(_parsed(cell)):
        match node:
            case ast.Name("exec") | ast.Attribute(attr="run_cell_magic"):
                names.add(ANY_NAME)
            case ast.Call(ast.Attribute(attr="run_line_magic"), [ast.Constant("run" | "time"), _]):
                names.add(ANY_NAME)
            case ast.ImportFrom(str(module), [ast.alias("*")]):
                names.update(dir(sys.modules.get(module)))
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                names.add(name)
            case ast.alias(name, other_name) if name != "*":
                names.add(other_name or name.partition(".")[0])
    return names


@lru_cache(maxsize=4096)
def _parsed(cell: str) -> ast.Module:
    """Return a cell's syntax tree, which is empty if a syntax error keeps it from running."""
    with warnings.catch_warnings(), suppress(SyntaxError, ValueError):
        warnings.simplefilter("ignore")  # Python gave them when the cell ran
        return ast.parse(cell)
    return ast.Module([], [])


CELL_LOG = CellLog()
if get_ipython():
    CELL_LOG.listen_to(get_ipython())
