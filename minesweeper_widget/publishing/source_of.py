"""Writes the values of a course file as Python again, with nothing but what they need."""

import ast
import inspect
import sys
from collections.abc import Mapping
from contextlib import suppress
from math import inf
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from ..lessons import EXERCISES, Mistake
from ..lessons.checking.course_file import MODULE
from ..lessons.guard.own_code import named_globals

PLAIN_NAMES = {"__builtins__": {}, "inf": inf, "set": set, "frozenset": frozenset, "range": range}
# The built-in values that a course file may borrow, by their ids.
BORROWED = {
    id(value): f"EXERCISES[{name!r}].{field}"
    for name, exercise in EXERCISES.items()
    for field, value in [
        ("reference", exercise.reference),
        ("why", exercise.why),
        *((f"mistakes[{n}]", mistake) for n, mistake in enumerate(exercise.mistakes)),
    ]
    if value is not None
} | {id(EXERCISES): "EXERCISES"}


def literal(value: Any) -> str:
    """Return plain data as code that gives the same again."""
    text = repr(value)
    with suppress(Exception):
        if eval(text, dict(PLAIN_NAMES)) == value:
            return text
    raise ValueError(
        f"{text:.60} is not plain data. Use only numbers, texts, lists, tuples, sets and dicts."
    )


class SourceWriter:
    """Gives an expression for each value, and gathers the definitions that those need."""

    def __init__(self, course_file: Path, private: Mapping[Any, str]) -> None:
        self._tree, self._private = ast.parse(course_file.read_bytes()), private
        self.definitions: dict[str, str] = {}  # by the name that each one sets
        self.functions: list[str] = []  # the names of the lecturer's own among them

    def expression(self, value: Any) -> str:
        if id(value) in BORROWED:
            return BORROWED[id(value)]
        if isinstance(value, Mistake):
            fields = value._asdict().items()
            own = [(n, v) for n, v in fields if v is not Mistake._field_defaults.get(n, inf)]
            return f"Mistake({', '.join(f'{n}={self.expression(v)}' for n, v in own)})"
        if not callable(value):
            return literal(value)
        if name := self._private.get(value):
            raise ValueError(f"It needs the reference {name}, which is to be hidden.")
        if not isinstance(value, FunctionType) or value.__module__ != MODULE:
            return self._imported(value)
        node = self._node_of(value)
        if isinstance(node, ast.FunctionDef):
            if node.name in self.definitions:
                return node.name
            self.definitions[node.name] = ast.unparse(node)  # which leaves the comments out
            self.functions.append(node.name)
        for name, needed in named_globals(value).items():
            self._define(name, needed)
        return node.name if isinstance(node, ast.FunctionDef) else ast.unparse(node)

    def _define(self, name: str, value: Any) -> None:
        if name in self.definitions:
            return
        if isinstance(value, ModuleType):
            self.definitions[name] = f"import {value.__name__} as {name}"
        elif (text := self.expression(value)) != name:
            self.definitions[name] = f"{name} = {text}"

    def _imported(self, value: Any) -> str:
        module, name = getattr(value, "__module__", ""), getattr(value, "__name__", "")
        if module == MODULE or getattr(sys.modules.get(module), name, None) is not value:
            raise _not_a_plain_function(value)
        self.definitions[name] = f"from {module} import {name}"
        return name

    def _node_of(self, function: FunctionType) -> ast.FunctionDef | ast.Lambda:
        code = function.__code__
        lambdas = [node for node in ast.walk(self._tree) if isinstance(node, ast.Lambda)]
        named = [node for node in self._tree.body if isinstance(node, ast.FunctionDef)]
        candidates = lambdas if code.co_name == "<lambda>" else named
        nodes = [
            node
            for node in candidates
            if node.lineno == code.co_firstlineno
            and [argument.arg for argument in node.args.args] == inspect.getargs(code).args
        ]
        if len(nodes) != 1 or function.__closure__:
            raise _not_a_plain_function(function)
        return nodes[0]


def _not_a_plain_function(value: object) -> ValueError:
    return ValueError(
        f"{getattr(value, '__qualname__', value)!s:.60} cannot be published by itself. "
        "Make it a plain function, with its def at the margin of the course file."
    )
