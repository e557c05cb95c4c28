"""Lets the statements that Run All never got to fill missing names, and change nothing else."""

import builtins
from collections import defaultdict
from collections.abc import Callable, Collection
from typing import Any

from ...lessons.checking.notebook_names import names_used
from ...lessons.guard import Guard, Memory


class Rescue:
    """What Run All left defined. Make one before those statements run, and `end` it afterwards."""

    def __init__(self, names: dict[str, Any], marked: Collection[str]) -> None:
        """Save what is defined. `marked` are the names of the functions that earn points."""
        self._names, self._marked = names, marked
        self._defined = dict(names)
        self._memories = [Memory(Guard(answer)) for answer in self._answers()]
        self._filled: dict[str, Any] = {}
        self._cells: dict[str, str] = {}

    def after_a_statement(self, cell: str) -> None:
        for name, value in list(self._names.items()):
            is_missing = name not in self._defined and name not in vars(builtins)
            if is_missing and (name not in self._filled or self._filled[name] is not value):
                self._filled[name], self._cells[name] = value, cell

    def end(self) -> dict[str, list[str]]:
        """Put back all that was defined. Return the new names that a mark rests on, by cell."""
        for memory in self._memories:
            memory.restore()
        self._names.clear()
        self._names.update(self._defined | self._filled)
        functions = [function for answer in self._answers() for function in Guard(answer).functions]
        needed = {*self._marked, *names_used(functions)}
        rescued = defaultdict(list)
        for name, cell in self._cells.items():
            if name in needed:
                rescued[cell].append(name)
        return rescued

    def _answers(self) -> list[Callable[..., Any]]:
        return [self._names[name] for name in self._marked if callable(self._names.get(name))]
