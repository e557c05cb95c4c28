"""Tells what a line did to a collection or an object, from a copy taken just before."""

from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable
from operator import is_
from types import FunctionType, ModuleType
from typing import Any

from ipywidgets import Widget

from ...model.wording import plural
from ..grids.short_text import short
from ..guard.own_code import PLAIN_TYPES
from .named_squares import as_square
from .steps import Edit

MAX_COPIED = 1000  # items: of a longer collection, only the length is followed
DICTIONARIES = {dict, defaultdict, Counter, OrderedDict}
COLLECTIONS = {list, deque, set} | DICTIONARIES
UNCHANGING = PLAIN_TYPES | {tuple, frozenset, range}


def attributes_of(thing: Any) -> dict[str, Any]:
    """Return a copy of an object's attributes."""
    attributes = dict(vars(thing)) if type(thing).__dictoffset__ else {}
    for name in getattr(type(thing), "__slots__", ()):
        if hasattr(thing, name):
            attributes[name] = getattr(thing, name)
    return attributes


def is_object(value: Any) -> bool:
    """Return whether a value keeps data in attributes."""
    kind = type(value)
    if issubclass(kind, (type, FunctionType, ModuleType, tuple, dict, Widget)):
        return False
    return bool(kind.__dictoffset__) or hasattr(kind, "__slots__")


class Touched:
    """Something that the current line may change. `name` is what the source calls it."""

    def __init__(
        self, thing: Any, name: str, look: Callable[[], dict[str, Any]] | None = None
    ) -> None:
        """Take the first copy. For variables, which belong to no object, `look` returns them."""
        self.thing, self.name, self._look = thing, name, look
        self._before: Any = self._contents()

    def look_again(self) -> None:
        """Take a new copy, so that what has happened so far is not told again."""
        self._before = self._contents()

    @property
    def is_seen_whole(self) -> bool:
        """Whether no change can be missed. An array or a file has more than its attributes."""
        is_variable = self._look is not None
        return is_variable or (type(self.thing) in COLLECTIONS and type(self._before) is not int)

    def edits(self) -> list[Edit]:
        """Return what has changed since this was last asked."""
        before = self._before
        self.look_again()
        after = self._before
        if type(before) is int or type(after) is int:
            growth = len(self.thing) - (before if type(before) is int else len(before))
            text = plural(abs(growth), "item")
            return [Edit("adds" if growth > 0 else "takes", self.name, text)] if growth else []
        if type(after) is dict:
            return self._stores(before, after)
        if type(after) is set:
            return self._moves(list(after - before), list(before - after))
        return self._list_edits(before, after)

    def _contents(self) -> Any:
        thing = self.thing
        if self._look:
            return self._look()
        if type(thing) not in COLLECTIONS:
            return {} if isinstance(thing, Widget) else attributes_of(thing)  # such as a canvas
        if len(thing) > MAX_COPIED:
            return len(thing)
        if type(thing) in DICTIONARIES:
            return dict(thing.items())
        return set(thing) if type(thing) is set else list(thing)

    def _list_edits(self, before: list[Any], after: list[Any]) -> list[Edit]:
        if len(before) == len(after):
            return self._stores(dict(enumerate(before)), dict(enumerate(after)))
        shorter, longer = sorted((before, after), key=len)
        # Compared by identity, since == on a student's objects may run their code.
        is_same = [*map(is_, shorter, longer), False]
        start = is_same.index(False)
        end = start + len(longer) - len(shorter)
        if not all(map(is_, shorter[start:], longer[end:])):
            return [Edit("changes", self.name)]
        items = longer[start:end]
        return self._moves(items, []) if longer is after else self._moves([], items)

    def _moves(self, added: list[Any], taken: list[Any]) -> list[Edit]:
        items = added or taken
        if added and taken:
            return [Edit("changes", self.name)]
        if len(items) == 1:
            text, square = short(items[0]), as_square(items[0])
        else:
            text, square = plural(len(items), "item"), None
        return [Edit("adds" if added else "takes", self.name, text, square)] if items else []

    def _stores(self, before: dict[Any, Any], after: dict[Any, Any]) -> list[Edit]:
        stored = [key for key, value in after.items() if before.get(key, self) is not value]
        if len(stored) > 2 and type(self.thing) in COLLECTIONS:
            return [Edit("changes", self.name)]
        if not stored and list(before) != list(after):  # a key has gone, or has moved
            return [Edit("changes", self.name)]
        return [Edit("sets", self._place(key), short(after[key])) for key in stored]

    def _place(self, key: Any) -> str:
        if type(self.thing) in COLLECTIONS:
            return f"{self.name}[{short(key)}]"
        return f"{self.name}.{key}" if self.name else str(key)
