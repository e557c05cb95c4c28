"""`has_path`: whether safe squares join the top left to the bottom right."""

from collections.abc import Iterator
from itertools import pairwise
from random import Random

from ...model import FOUR_WAYS, Square
from ...model.routes import random_shortest_way, walking_distances
from ...model.squares import Offsets
from ..checking import Case, Exercise
from ..grids.plain import Mined, board_of
from .boards import (
    TINY,
    drawn,
    every_board,
    every_grid,
    is_on_board,
    random_boards,
    some_of,
    turned,
)

RIGHT_AND_DOWN = ((0, 1), (1, 0))
MAZES = (
    "..*./.*../..*.",  # only a diagonal step would get through
    "..../***./..*./.*../.***/....",
    "....../....../....../....../.....*/....*.",  # every way must be tried, but no square twice
    ".*.../...*.",  # goes up one step
    ".*...*.../.*.*.*.*./.*.*.*.*./...*...*.",  # goes up
    "..../***./..../.***/..../***./..../.***/....",  # goes left
    ".*...*.../.*.*.*.*./.*.*.*.**/...*...*.",
    ".*............/.*.**********./.*.*........*./.*.*.******.*./.*...*......*./.*****.******./.......*******",
    ".*............/.*.**********./.*.*........*./.*.*.******.*./.*...*......*./.*****.******./.......******.",
)


def has_path(mined: Mined) -> bool:
    tried: set[Square] = set()

    def leads_home(r: int, c: int) -> bool:
        if not is_on_board(mined, r, c) or mined[r][c] or (r, c) in tried:
            return False
        if r == len(mined) - 1 and c == len(mined[0]) - 1:
            return True
        tried.add((r, c))
        for next_r, next_c in [(r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1)]:
            if leads_home(next_r, next_c):
                return True
        return False

    return leads_home(0, 0)


def _why(expected: bool, mined: Mined) -> str | tuple[str, list[Square]]:
    board = board_of(mined)
    start, end = (0, 0), (board.rows - 1, board.cols - 1)
    for name, square in ("first", start), ("last", end):
        if square in board.mines:
            return f"The answer is False, because the {name} square, {square}, is a mine."
    distances = walking_distances({start}, board.rows, board.cols, FOUR_WAYS, board.mines)
    if not expected:
        why = f"The answer is False, because from {start} you can reach only {some_of(distances)}."
        if len(distances) == 1:
            why = f"The answer is False, because no step leads from {start} to a safe square."
        is_diagonal = end in walking_distances({start}, board.rows, board.cols, None, board.mines)
        return why + " A diagonal step does not count." * is_diagonal
    way = random_shortest_way(end, distances, FOUR_WAYS, Random(0))[::-1]
    if start == end:
        return (
            f"The answer is True, because the first square, {start}, is safe and is also the last."
        )
    why = f"The answer is True, because safe squares lead from {start} to {end}."
    for here, there in pairwise(way):
        if there < here:
            return f"{why} The way goes {'up' if there[0] < here[0] else 'left'} at {here}.", way
    return why, way


def _case(mined: Mined) -> Case:
    """Return a case for "detours" if a step up, left or diagonally would change its answer."""
    board = board_of(mined)

    def leads_home(ways: Offsets | None) -> bool:
        reached = walking_distances({(0, 0)}, board.rows, board.cols, ways, board.mines)
        return (board.rows - 1, board.cols - 1) in reached

    if mined[0][0] or leads_home(RIGHT_AND_DOWN) or not leads_home(None):
        return Case((mined,), part="forward")
    return Case((mined,), part="detours")


def _cases() -> Iterator[Case]:
    yield from map(_case, every_grid([*TINY, (2, 3), (3, 2)], (False, True)))
    yield from map(_case, every_board([(3, 3)], 3))
    yield from map(_case, random_boards([(3, 5), (5, 3), (4, 5)], 0.3, 25))
    yield from (_case(drawn(text)) for maze in MAZES for text in turned(maze))


HAS_PATH = Exercise(has_path, _cases, recursive=True, why=_why)
