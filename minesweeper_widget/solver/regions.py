"""Splits the open numbers into regions that have no square in common."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from .clues import Clues
from .masks import bits


class Group(NamedTuple):
    """Squares that touch the same numbers. Only how many of them are mined matters."""

    squares: list[int]
    numbers: tuple[int, ...]


class Region(NamedTuple):
    """Numbers joined by shared squares, and their groups, both in breadth-first order.

    In that order few numbers are half done at any moment, which keeps a sweep small.
    """

    numbers: list[int]
    groups: list[Group]


def regions_of(clues: Clues) -> Iterator[Region]:
    groups_at: dict[int, list[Group]] = defaultdict(list)
    for group in _groups(clues):
        for number in group.numbers:
            groups_at[number].append(group)

    reached: set[int] = set()
    done: set[int] = set()
    for start in clues:
        if start in reached:
            continue
        region = Region([start], [])
        reached.add(start)
        for number in region.numbers:  # the list is the queue, and grows as the loop runs
            for group in groups_at[number]:
                if done.isdisjoint(group.numbers):
                    region.groups.append(group)
                    region.numbers.extend([n for n in group.numbers if n not in reached])
                    reached.update(group.numbers)
            done.add(number)
        yield region


def _groups(clues: Clues) -> list[Group]:
    touched_by: dict[int, tuple[int, ...]] = {}
    for number, (near, _) in clues.items():
        for square in bits(near):
            touched_by[square] = (*touched_by.get(square, ()), number)
    alike = defaultdict(list)
    for square, numbers in touched_by.items():
        alike[numbers].append(square)
    return [Group(squares, numbers) for numbers, squares in alike.items()]
