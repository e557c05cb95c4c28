"""Takes a snapshot of what a student's code keeps between calls, such as global variables."""

from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from copy import copy, deepcopy
from functools import cache
from types import FunctionType
from typing import Any, TypeVar

from .forms import Form, forms_of, global_variables
from .own_code import PLAIN_TYPES, is_closed, is_own, mentioned_names, reachable
from .run import Guard
from .seeding import own_generators, way_back_for

T = TypeVar("T")

CACHE = type(cache(len))
HOLDERS = (list, set, dict, deque)

Kept = tuple[Any, Form, Any]  # an object, a form in which it holds data, and a copy of that data


class Memory:
    """A snapshot of all that guarded functions keep, which can be put back into the same objects.

    So a check or a trace can be repeated, and a game's move can be taken back.
    A `functools.cache` cannot be copied. It is emptied instead, which changes no answer.
    """

    def __init__(self, guard: Guard, *others: Guard) -> None:
        self._guards = guard, *others
        self._take()
        self._empty_caches()

    def again(self) -> "Memory":
        """Return a new snapshot, of things as they are now. Taking it empties no cache."""
        memory = copy(self)
        memory._take()
        return memory

    def _take(self) -> None:
        starts = tuple((g.function, *g.functions, *g.classes) for g in self._guards)
        first = self._guards[0].function
        self._found = found = reachable(first, starts)
        self._kept = [(thing, f, f.copy(thing)) for thing in found for f in forms_of(thing)]
        functions = [f for f in found if type(f) is FunctionType and (f is first or is_own(f))]
        self._globals = _globals_of(functions)
        self._caches = [thing for thing in found if type(thing) is CACHE]
        self.generators = own_generators(found)
        self._ways_back = list(map(way_back_for, self.generators))

    def holders(self) -> list[Any]:
        """Return the lists, sets and dictionaries."""
        return [thing for thing in self._found if isinstance(thing, HOLDERS)]

    def changed(self) -> list[Any]:
        """Return the lists, sets and dictionaries that differ from the snapshot."""
        return [thing for thing, _, _ in _changed(self._kept) if isinstance(thing, HOLDERS)]

    def sets(self) -> list[Any]:
        return [thing for thing in self._found if isinstance(thing, set)]

    def is_in_use(self) -> bool:
        """Return whether anything has changed, or is a set that may have been filled before.

        To draw a random number is not to remember something, so generators do not count.
        """
        return bool(self.sets() or _changed(self._globals + self._kept))

    def restore(self, emptying: Iterable[Any] = ()) -> None:
        """Put everything back, and then empty some of the holders."""
        for thing, form, old in _changed(self._globals + self._kept):
            form.put_back(thing, old)
        for way_back in self._ways_back:
            way_back()
        for holder in emptying:
            holder.clear()
        self._empty_caches()

    def shared(self) -> dict[int, Any]:
        """Return all that `restore` looks after, by id, as `deepcopy` takes what not to copy."""
        things = [thing for thing in self._found if _is_followed(thing)] + self.generators
        return {id(thing): thing for thing in things}

    def detached(self, value: T) -> T:
        """Return the value, or a copy of it if `restore` would change it."""
        if type(value) in PLAIN_TYPES:
            return value
        parts = {id(part): part for part in reachable(None, value)}
        inside = [k for k in self._kept if id(k[0]) in parts and not isinstance(k[0], type)]
        if _changed(inside):
            as_they_are = {key: part for key, part in parts.items() if not _is_followed(part)}
            with suppress(Exception):  # copying may run the student's own methods
                return deepcopy(value, as_they_are)
        return value

    def _empty_caches(self) -> None:
        for cached_function in self._caches:
            cached_function.cache_clear()


def _is_followed(thing: object) -> bool:
    return bool(forms_of(thing)) or not is_closed(thing)


def _globals_of(functions: list[FunctionType]) -> list[Kept]:
    """Copy the global variables that the functions mention, and note those that do not exist."""
    namespaces = {id(function.__globals__): function.__globals__ for function in functions}
    kept = []
    for namespace in namespaces.values():
        codes = [function.__code__ for function in functions if function.__globals__ is namespace]
        form = global_variables(set().union(*map(mentioned_names, codes)))
        kept.append((namespace, form, form.copy(namespace)))
    return kept


def _changed(kept: list[Kept]) -> list[Kept]:
    return [(thing, f, old) for thing, f, old in kept if not f.are_same(f.copy(thing), old)]
