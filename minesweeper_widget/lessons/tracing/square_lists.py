"""Follows which squares the lists, deques and sets of a running function hold."""

from collections import deque
from typing import Any

from ...model import Square
from .edits import MAX_COPIED
from .steps import SquareList

SQUARE_HOLDERS = {list, deque, set}
MOST_KEPT = 2_000_000  # squares, in all the copies of one trace


class ListFollower:
    """Keeps a copy of a collection's squares for each step at which they change."""

    def __init__(self) -> None:
        self._found: dict[int, tuple[Any, SquareList]] = {}  # holding each keeps its id unique
        self._room = MOST_KEPT

    def follow(self, holder: Any, step: int) -> SquareList:
        """Note what a collection holds as of this step, and return its history."""
        if id(holder) not in self._found:
            self._found[id(holder)] = holder, SquareList()
        history = self._found[id(holder)][1]
        squares = _pairs_in(holder) if len(holder) <= min(MAX_COPIED, self._room) else ()
        if squares != history.at(step):
            history.steps.append(step)
            history.contents.append(squares)
            self._room -= len(squares)
        return history


def _pairs_in(holder: Any) -> tuple[Square, ...]:
    if not set(map(type, holder)) <= {tuple, list} or set(map(len, holder)) != {2}:
        return ()
    pairs = tuple(map(tuple, holder))
    return pairs if type(pairs[0][0]) is int and type(pairs[0][1]) is int else ()
