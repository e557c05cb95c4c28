"""Finds the names that an answer uses, and that Restart and Run All might leave another way."""

import ast
import dis
import warnings
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from types import FunctionType

from ..guard import Guard
from ..guard.own_code import is_own
from ..guard.recompile import codes_in
from ..guard.student_calls import Function
from .cell_log import CELL_LOG, cell_of, definitions_in


def defined_twice(functions: Sequence[FunctionType], cells: Sequence[str]) -> tuple[str, ...]:
    """Return the names that an answer and its helpers use, and that two cells define."""
    versions: dict[str, set[str]] = defaultdict(set)
    for cell in {*cells, *map(cell_of, functions)}:
        for name, statement in definitions_in(cell).items():
            if not isinstance(statement, ast.Import | ast.ImportFrom):
                versions[name].add(ast.dump(statement))
    return tuple(sorted(name for name in names_used(functions) if len(versions[name]) > 1))


def why_outdated(answer: Function) -> str:
    """Say so if an answer needs something that the kernel remembers but the notebook has lost."""
    for function in Guard(answer).functions:
        if CELL_LOG.sources() and _is_from_a_changed_file(function):
            return (
                f"{Path(function.__code__.co_filename).name} has changed, but Python imports a "
                "file only once. Restart the kernel, and run all cells."
            )
        names = function.__globals__ if function.__module__ == "__main__" else {}
        for name in [name for name in names_used([function]) if name in names]:
            cell = CELL_LOG.cell_that_lost(name, names[name])
            if cell and cell.error:
                return (
                    f"The cell that defined {name} now has an error ({cell.error}), so Python has "
                    f"only an old {name}. Fix the error, and run that cell again."
                )
            if cell:
                return (
                    f"Python has only an old {name}: its cell was deleted or changed. "
                    f"Run a cell that defines {name}, or else restart the kernel and run all cells."
                )
    return ""


def _is_from_a_changed_file(function: FunctionType) -> bool:
    path = Path(function.__code__.co_filename)
    if function.__module__ == "__main__" or not is_own(function) or not path.is_file():
        return False
    with warnings.catch_warnings(), suppress(SyntaxError, ValueError):
        warnings.simplefilter("ignore")  # Python gave them when it imported the file
        module = compile(path.read_bytes(), path, "exec", dont_inherit=True)
        return function.__code__ not in codes_in(module)
    return True


def names_used(functions: Iterable[FunctionType]) -> list[str]:
    """Return the names of some functions, and the global names that they read."""
    names = []
    for function in functions:
        names.append(function.__qualname__)
        for code in codes_in(function.__code__):
            for instruction in dis.get_instructions(code):
                if instruction.opname == "LOAD_GLOBAL":
                    names.append(instruction.argval)
    return list(dict.fromkeys(names))
