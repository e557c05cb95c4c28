"""Laying mines for a game, and moving them out of the way of its first reveal.

Lecture notes depend on seeds, so the order and number of draws here must never change.
"""

from collections.abc import Callable
from random import Random

from . import routes
from .board import Board
from .random_choices import pick_index, pick_squares
from .setup import Setup
from .squares import Square, Squares, count_in, joined, neighbors, without


class LayoutChooser:
    """Looks at layouts for one game, and keeps the best so far in `best`.

    It wants one that is winnable and not yet won. The next best is the last that is winnable,
    or else the last of all.
    """

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.best: frozenset[Square] = frozenset()
        self._best_is_winnable = False

    def accepts(self, layout: frozenset[Square]) -> bool:
        """Look at one more layout, and return whether the search can stop."""
        if len(self.setup.goal) == 0 or self.setup.mines == 0:
            self.best = layout
            return True
        is_winnable = routes.has_safe_way(self.setup, layout)
        if is_winnable or not self._best_is_winnable:
            self.best, self._best_is_winnable = layout, is_winnable
        return is_winnable and not routes.opens_by_itself(self.setup, layout)


def lay_mines(setup: Setup) -> Board:
    """Return a random board. One with a goal is winnable and not yet won, if that can be."""
    chooser = LayoutChooser(setup)
    offer_layouts(setup, chooser.accepts)
    return Board(setup.rows, setup.cols, chooser.best)


def offer_layouts(setup: Setup, accepts: Callable[[frozenset[Square]], bool]) -> None:
    """Draw layouts until one is accepted: wholly random ones first, then ones with some help."""
    rows, cols, safe, reach = setup.rows, setup.cols, setup.never_mined, setup.rules.reach
    rng = Random(setup.seed)
    # Fewer draws where each costs more, so that hopeless settings end soon.
    tries = max(2, min(3000, 500000 // (setup.mines + 5 * (rows + cols))))
    for _ in range(tries):
        if accepts(pick_squares(rows, cols, setup.mines, safe, rng)):
            return

    # With very few mines the flood runs all the way. One beside the goal stops it.
    tries = min(tries, 50)
    beside_goal = sorted(without(routes.squares_beside_goal(setup), safe))
    if len(beside_goal) > 0 and setup.mines < rows * cols / 4:
        for _ in range(tries):
            stopper = beside_goal[pick_index(len(beside_goal), rng)]
            others = pick_squares(rows, cols, setup.mines - 1, joined(safe, [stopper]), rng)
            if accepts(frozenset(joined(others, [stopper]))):
                return

    # With very many, luck leaves no way through. Keep one clear.
    distances = routes.walking_distances(without(safe, setup.goal), rows, cols, reach, set())
    ends = []
    for square in setup.goal:
        if square in distances:
            ends.append(square)
    if len(ends) > 0:
        for _ in range(tries):
            kept_safe = joined(safe, routes.random_shortest_way(min(ends), distances, reach, rng))
            has_room = setup.mines <= rows * cols - len(kept_safe)
            if has_room and accepts(pick_squares(rows, cols, setup.mines, kept_safe, rng)):
                return


def clear_first_click(setup: Setup, board: Board, square: Square) -> Board:
    """Return the board with the mines moved that `first_click` says are in the way."""
    if setup.first_click == "any":
        return board
    keep = squares_kept_clear(setup, len(board.mines), square)
    return move_mines(board, keep, Random(f"first click {setup.seed}"))


def squares_kept_clear(setup: Setup, mines: int, click: Square) -> set[Square]:
    """Return the squares that must be safe: for an opening its neighbors too, if there is room."""
    safe = joined(setup.never_mined, [click])
    opening = joined(safe, neighbors(click, setup.rows, setup.cols))
    has_room = mines <= setup.rows * setup.cols - len(opening)
    if setup.first_click == "opening" and has_room:
        return opening
    return safe


def move_mines(board: Board, keep_safe: Squares, rng: Random) -> Board:
    """Return the board with each mine in `keep_safe` moved to a random free square."""
    in_the_way = count_in(keep_safe, board.mines)
    if in_the_way == 0:
        return board
    moved = pick_squares(board.rows, board.cols, in_the_way, joined(board.mines, keep_safe), rng)
    return Board(board.rows, board.cols, frozenset(joined(without(board.mines, keep_safe), moved)))
