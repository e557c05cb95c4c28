"""Finds what a function can get at: its helpers, and the data that it keeps between calls."""

import gc
import random
import sys
import sysconfig
from collections import ChainMap, UserDict, UserList, deque
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from pathlib import Path
from queue import Queue
from types import (
    BuiltinMethodType,
    CellType,
    CodeType,
    FunctionType,
    MethodType,
    ModuleType,
    SimpleNamespace,
)
from typing import Any

import numpy as np

from .recompile import codes_in

LIBRARIES = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    str(Path(random.__file__).parent),  # in a browser, the standard library is in a zip file
    str(Path(__file__).parents[2] / "_")[:-1],  # this package, with a slash at the end
    "<frozen",
)
PLAIN_TYPES = {int, float, str, bool, type(None)}
COLLECTIONS = (list, tuple, dict, set, frozenset, deque)
WRAPPERS = (partial, MethodType, CellType, staticmethod, classmethod, property)
# Classes of the standard library that only keep a student's data in their attributes.
PLAIN_CLASSES = (SimpleNamespace, UserDict, UserList, ChainMap, Queue)


def reachable(start: object, given: object = None) -> list[Any]:
    """Return the objects that `start` and `given` lead to, without looking inside libraries."""
    found = {id(start): start, id(given): given}
    queue: list[Any] = [start, given]
    for thing in queue:
        if thing is start and isinstance(thing, FunctionType):  # even if it is a library's
            held = _held_by_own_function(thing)
        else:
            kind: type = type(thing)
            held = _way_into(kind)(thing)
        for other in held:
            if type(other) not in PLAIN_TYPES and id(other) not in found:
                found[id(other)] = other
                queue.append(other)
    return list(found.values())


def named_globals(function: FunctionType) -> dict[str, Any]:
    """Return the global variables that a function mentions."""
    namespace = function.__globals__
    return {
        name: namespace[name] for name in mentioned_names(function.__code__) if name in namespace
    }


@lru_cache(maxsize=1024)
def mentioned_names(code: CodeType) -> tuple[str, ...]:
    """Return the names that some code mentions, other than its local variables."""
    return tuple(dict.fromkeys(name for inner in codes_in(code) for name in inner.co_names))


def is_own(thing: object) -> bool:
    """Return whether this is a function, a class or a module of the student's."""
    if isinstance(thing, FunctionType):
        # Generated code, such as a dataclass's, has no file, but its module has.
        module_file = thing.__globals__.get("__file__") or ""
        return _is_own_file(thing.__code__.co_filename) and _is_own_file(module_file)
    if isinstance(thing, ModuleType):
        return _is_own_file(vars(thing).get("__file__") or "<frozen")
    return isinstance(thing, type) and _is_own_class(thing)


def is_closed(thing: object) -> bool:
    """Return whether this is a library's object that `reachable` does not look into."""
    kind: type = type(thing)
    return _way_into(kind) is _wrapped_by


@lru_cache(maxsize=1024)
def _way_into(kind: type) -> Callable[[Any], Iterable[object]]:
    """Return the function that lists what an object of this class holds."""
    if issubclass(kind, FunctionType):
        return lambda f: _held_by_own_function(f) if is_own(f) else [vars(f)]
    if issubclass(kind, ModuleType):
        return _held_by_module
    if issubclass(kind, type):
        return lambda c: [*vars(c).values(), *c.__bases__] if is_own(c) else []
    if issubclass(kind, np.ndarray):
        return lambda array: [array.base, *(array.flat if array.dtype == object else ())]
    if issubclass(kind, BuiltinMethodType):  # as after `add = seen.add`
        return lambda method: [method.__self__]
    if is_own(kind) or issubclass(kind, PLAIN_CLASSES):
        return _held_by_instance
    return gc.get_referents if issubclass(kind, COLLECTIONS + WRAPPERS) else _wrapped_by


def _held_by_own_function(function: FunctionType) -> Iterable[object]:
    held = function.__closure__, function.__defaults__, function.__kwdefaults__, vars(function)
    return [*held, *named_globals(function).values()]


def _held_by_module(module: ModuleType) -> Iterable[object]:
    names = vars(module) if is_own(module) else {}
    return [value for name, value in names.items() if not name.startswith("__")]


def _held_by_instance(thing: object) -> Iterable[object]:
    attributes = vars(thing) if type(thing).__dictoffset__ else None
    return [type(thing), attributes, *gc.get_referents(thing)]  # the last finds slots and items


def _wrapped_by(thing: object) -> Iterable[object]:
    attributes = getattr(thing, "__dict__", {})
    return [attributes["__wrapped__"]] if "__wrapped__" in attributes else []


@lru_cache(maxsize=1024)
def _is_own_class(kind: type) -> bool:
    module = getattr(kind, "__module__", "")
    if module == "__main__" or is_own(sys.modules.get(module)):
        return True
    members = (member for base in kind.__mro__ for member in vars(base).values())
    functions = (getattr(m, "__func__", m) if isinstance(m, WRAPPERS) else m for m in members)
    return any(isinstance(f, FunctionType) and is_own(f) for f in functions)


def _is_own_file(filename: str) -> bool:
    is_installed = "site-packages" in filename or "dist-packages" in filename  # Debian's name
    return not (is_installed or filename.startswith(LIBRARIES))
