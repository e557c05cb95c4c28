"""`has_path`: whether safe squares join the top left to the bottom right."""

from collections.abc import Iterator

from ...model import Square
from ..checking import Case, Exercise
from ..grids.plain import Mined
from .boards import TINY, drawn, every_board, every_grid, is_on_board, random_boards, turned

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


def _cases() -> Iterator[Case]:
    yield from (Case((mined,)) for mined in every_grid([*TINY, (2, 3), (3, 2)], (False, True)))
    yield from (Case((mined,)) for mined in every_board([(3, 3)], 3))
    yield from (Case((mined,)) for mined in random_boards([(3, 5), (5, 3), (4, 5)], 0.3, 25))
    for text in (text for maze in MAZES for text in turned(maze)):
        yield Case((drawn(text),))


HAS_PATH = Exercise(has_path, _cases, recursive=True)
