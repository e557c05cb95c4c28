"""Boards that can be won by deduction alone.

A random board is rehearsed, and wherever the rehearsal is stuck a few mines are moved to free it. A
repair changes numbers that earlier deductions used, so the board is then rehearsed from the start,
until it is won with no repair.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import dist
from random import Random
from time import monotonic

from ..model import EIGHT_WAYS, Board, Rules, Setup, Square, Steps, validate
from ..model.chance import pick, pick_squares
from ..model.placement import lay_mines, squares_kept_clear
from ..model.routes import opens_by_itself
from ..model.setup import make_setup
from ..model.wording import plural
from .masks import Numbering, bits, many_bits
from .rehearsal import Rehearsal

MAX_SQUARES = 100 * 100
MAX_DRAWS, MAX_PASSES, SECONDS = 200, 40, 4


def no_guess_board(
    rows: int,
    cols: int,
    mines: int,
    start: Square | None = None,
    rules: str | Rules = "clear",
    seed: int | None = None,
) -> Board:
    """Return a board that needs no guess after a first click on `start`, by default the middle.

    Rules with start squares of their own, such as `path` and `home`, begin from those.
    """
    setup = make_setup(rules, rows=rows, cols=cols, mines=mines, seed=seed)
    start = (setup.rows // 2, setup.cols // 2) if start is None else start
    return _search(setup, validate.square(start, setup.rows, setup.cols))


def _at_the_start(setup: Setup) -> Board:
    return _search(setup, (0, 0)) if setup.start else lay_mines(setup)


def _at_the_first_click(setup: Setup, board: Board, square: Square) -> Board:
    return _search(setup, square)


def with_no_guessing(steps: Steps, on: bool) -> Steps:
    """Return a game's steps with the laying of mines swapped for no-guess boards, or back."""
    if on == is_no_guess(steps):
        return steps
    if on and steps.lay_mines is not lay_mines:
        raise ValueError("No guessing lays its own mines, so it cannot use your way to place them.")
    source = NO_GUESS if on else Steps()
    return replace(steps, **{name: getattr(source, name) for name in Steps.LAYING})


def is_no_guess(steps: Steps) -> bool:
    return steps.lay_mines is _at_the_start


NO_GUESS = Steps(_at_the_start, _at_the_first_click, board_is_enough=True)


def _search(setup: Setup, click: Square) -> Board:
    rows, cols = setup.rows, setup.cols
    if rows * cols > MAX_SQUARES:
        raise ValueError(
            f"A no-guess board has at most {MAX_SQUARES:,} squares, not {rows}×{cols}."
        )
    clear = setup.never_mined
    if not setup.start:
        clear = squares_kept_clear(replace(setup, first_click="opening"), setup.mines, click)
    repairer, won_at_once = _Repairer(setup, setup.start or {click}, clear), None
    for draw in range(MAX_DRAWS):
        if setup.goal:
            mines = lay_mines(replace(setup, seed=int(repairer.rng.random() * 2**48))).mines
        else:
            mines = pick_squares(rows, cols, setup.mines, clear, repairer.rng)
        if board := repairer.repaired(mines):
            if not (setup.goal and opens_by_itself(setup, board.mines)):
                return board
            won_at_once = board
        if monotonic() > repairer.deadline or (won_at_once and draw >= 5):
            break
    if won_at_once:  # so few mines that they cannot stop the flood
        return won_at_once
    raise ValueError(
        f"Found no {rows}×{cols} board with {plural(setup.mines, 'mine')} that needs no guess. "
        "Try fewer mines."
    )


class _Repairer:
    def __init__(self, setup: Setup, start: set[Square], clear: set[Square]) -> None:
        self.setup, self.rng = setup, Random(f"no guess {setup.seed}")
        self.numbering = Numbering(setup.rows, setup.cols)
        self.start, self.clear = self.numbering.mask(start), self.numbering.mask(clear)
        self.deadline = monotonic() + SECONDS

    def repaired(self, squares: frozenset[Square]) -> Board | None:
        setup, mines = self.setup, self.numbering.mask(squares)
        for _ in range(MAX_PASSES):
            game, repairs = Rehearsal(setup, self.numbering, mines, self.start), 0
            while not game.play():
                repairs += 1
                is_hopeless = repairs > setup.rows * setup.cols or monotonic() > self.deadline
                if is_hopeless or not self._repair(game):
                    return None
            if not repairs:
                return Board(setup.rows, setup.cols, frozenset(self.numbering.squares(mines)))
            mines = game.mines
        return None

    def _repair(self, game: Rehearsal) -> bool:
        """Make one stuck number's squares all safe or all mined, or else breach a wall of mines."""
        if clues := game.clues():
            near, need = clues[self._choose(list(clues))]
            fill = not game.goal and self.rng.random() < need / near.bit_count()
            turned = near & ~game.mines if fill else near & game.mines
        else:
            unseen = game.everything & ~game.shown & (game.unknown | ~game.mines)
            ways = self.setup.rules.reach or EIGHT_WAYS
            wall = game.mines & ~game.unknown & self.numbering.beside(game.shown, ways)
            if not wall:
                return False
            near = turned = 1 << self._choose(
                many_bits(wall & self.numbering.beside(unseen) or wall)
            )
            fill = False

        # The same number of squares elsewhere turn the other way, where that disturbs least.
        others = (game.mines if fill else ~game.mines) & game.everything & ~near & ~self.clear
        untouched = game.unknown & ~self.numbering.beside(game.shown)
        for _ in list(bits(turned)):
            pool = others & untouched or others & game.unknown or others
            if not pool:
                return False
            other = 1 << pick(many_bits(pool), self.rng)
            others ^= other
            turned |= other
        game.move_mines(turned)
        return True

    def _choose(self, indexes: Sequence[int]) -> int:
        """Return any of the squares or, when there is a goal, one of the nearest to it."""
        if self.setup.goal:
            goal = min(self.setup.goal)
            indexes = sorted(indexes, key=lambda i: dist(self.numbering.square(i), goal))[:3]
        return pick(indexes, self.rng)
