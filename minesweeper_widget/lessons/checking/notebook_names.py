"""Finds the names that an answer uses and that a notebook defines twice. The later one wins."""

import ast
import dis
import warnings
from collections import defaultdict
from collections.abc import Iterable, Sequence
from types import FunctionType

from ..cell_log import cell_of
from ..guard.recompile import codes_in


def defined_twice(functions: Sequence[FunctionType], cells: Sequence[str]) -> tuple[str, ...]:
    """Return such names, given an answer with its helpers, and the cells that are known."""
    versions: dict[str, set[str]] = defaultdict(set)
    for cell in {*cells, *map(cell_of, functions)}:
        for name, statement in _definitions(cell).items():
            versions[name].add(ast.dump(statement))
    return tuple(sorted(name for name in _names_used(functions) if len(versions[name]) > 1))


def _definitions(cell: str) -> dict[str, ast.AST]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Python gave them when the cell ran
            statements = ast.parse(cell).body
    except (SyntaxError, ValueError):
        return {}
    definitions: dict[str, ast.AST] = {}
    for statement in statements:
        match statement:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                definitions[name] = statement
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                definitions[name] = statement
    return definitions


def _names_used(functions: Iterable[FunctionType]) -> set[str]:
    names = set()
    for function in functions:
        names.add(function.__qualname__)
        for code in codes_in(function.__code__):
            for instruction in dis.get_instructions(code):
                if instruction.opname == "LOAD_GLOBAL":
                    names.add(instruction.argval)
    return names
