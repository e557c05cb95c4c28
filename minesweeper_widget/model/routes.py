"""Ways across a board, for the rules that have a start and a goal."""

from collections.abc import Callable
from heapq import heappop, heappush
from math import dist
from random import Random

from .random_choices import pick_index
from .setup import Setup
from .squares import EIGHT_WAYS, Offsets, Square, Squares, around, count_in, neighbors

MayEnter = Callable[[Square, Squares], bool]  # `is_safe` or `is_blank`


def is_safe(square: Square, mines: Squares) -> bool:
    return square not in mines


def is_blank(square: Square, mines: Squares) -> bool:
    return square not in mines and count_in(around(square), mines) == 0


def has_safe_way(setup: Setup, mines: Squares) -> bool:
    """Return whether the player can get to the goal without stepping on a mine."""
    if setup.rules.reach is None:
        return True
    return _start_joins(setup, setup.goal, setup.rules.reach, mines, is_safe)


def opens_by_itself(setup: Setup, mines: Squares) -> bool:
    """Return whether the flood from the start squares would show the goal."""
    return _start_joins(setup, squares_beside_goal(setup), EIGHT_WAYS, mines, is_blank)


def squares_beside_goal(setup: Setup) -> set[Square]:
    """Return the neighbors of the goal's squares."""
    beside: list[Square] = []
    for square in setup.goal:
        beside += neighbors(square, setup.rows, setup.cols)
    return set(beside)


def walking_ways(reach: Offsets | None) -> Offsets:
    """Return the ways to walk in: those of the reach, or all eight if it names none."""
    if reach is None or len(reach) == 0:
        return EIGHT_WAYS
    return reach


def walking_distances(
    starts: Squares, rows: int, cols: int, reach: Offsets | None, mines: Squares
) -> dict[Square, int]:
    """Return the steps from the nearest of `starts` to each square, going around the mines.

    >>> walking_distances({(0, 0)}, rows=1, cols=5, reach=None, mines={(0, 3)})
    {(0, 0): 0, (0, 1): 1, (0, 2): 2}
    """
    distances = {}
    for square in starts:
        distances[square] = 0
    queue = list(starts)
    while len(queue) > 0:
        square = queue.pop(0)
        for neighbor in neighbors(square, rows, cols, walking_ways(reach)):
            if neighbor not in distances and neighbor not in mines:
                distances[neighbor] = distances[square] + 1
                queue.append(neighbor)
    return distances


def random_shortest_way(
    end: Square, distances: dict[Square, int], reach: Offsets | None, rng: Random
) -> list[Square]:
    """Return a way back from `end` on which each square's distance is one less."""
    square = end
    way = [square]
    while distances[square] > 0:
        nearer = []
        for neighbor in around(square, walking_ways(reach)):
            if neighbor in distances and distances[neighbor] == distances[square] - 1:
                nearer.append(neighbor)
        square = nearer[pick_index(len(nearer), rng)]
        way.append(square)
    return way


def _start_joins(
    setup: Setup, ends: Squares, ways: Offsets, mines: Squares, may_enter: MayEnter
) -> bool:
    """Return whether a chain of squares that may be entered joins the start to one of the ends.

    Two searches take turns, one from each side. If either side is walled in, its search soon runs
    out of squares, and that stops both. So a huge board is rarely searched in full.
    """
    if len(setup.start) == 0 or len(ends) == 0:
        return False
    forward = _Search(setup.start, min(ends), mines, may_enter)
    backward = _Search(ends, min(setup.start), mines, may_enter)
    while len(forward.waiting) > 0 and len(backward.waiting) > 0:
        if forward.step(setup, ways) in ends or backward.step(setup, ways) in setup.start:
            return True
    return False


class _Search:
    """A search that always goes on from the waiting square that is nearest to its target."""

    def __init__(
        self, starts: Squares, target: Square, mines: Squares, may_enter: MayEnter
    ) -> None:
        self.target, self.mines, self.may_enter = target, mines, may_enter
        self.seen = set(starts)
        self.waiting = []  # pairs of a distance and a square
        for square in sorted(starts):
            if may_enter(square, mines):
                self.waiting.append((0.0, square))

    def step(self, setup: Setup, ways: Offsets) -> Square:
        """Return the next square, and add its new neighbors to those that are waiting."""
        square = heappop(self.waiting)[1]  # takes out the pair with the smallest distance
        for neighbor in neighbors(square, setup.rows, setup.cols, ways):
            if neighbor not in self.seen and self.may_enter(neighbor, self.mines):
                heappush(self.waiting, (dist(neighbor, self.target), neighbor))  # adds a pair
            self.seen.add(neighbor)
        return square
