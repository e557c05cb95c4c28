"""Boards that can be won by deduction alone.

A random board is rehearsed, and wherever the rehearsal is stuck a few mines are moved to free it. A
repair changes numbers that earlier deductions used, so the board is then rehearsed from the start,
until it is won with no repair.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from math import dist
from random import Random
from typing import Any

from ..model import EIGHT_WAYS, Board, Game, Rules, Setup, Square, validate
from ..model.formats.files import PathLike
from ..model.placement import LayoutChooser, lay_mines, offer_layouts, squares_kept_clear
from ..model.random_choices import pick_index, pick_squares
from ..model.routes import opens_by_itself
from ..model.setup import make_setup
from ..model.wording import plural
from .effort import Effort, TooTangled
from .masks import Numbering, bits, many_bits
from .rehearsal import Rehearsal

MAX_SQUARES = 100 * 100
MAX_DRAWS, MAX_PASSES, MAX_EFFORT = 200, 40, 6_000_000


class NoGuessError(ValueError):
    """The error for settings that cannot be played with no guessing."""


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
    return _find_board(setup, validate.square(start, setup.rows, setup.cols))


class NoGuessGame(Game):
    """A game that deduction alone can win. Takes `Game`'s arguments, except for a board."""

    def __init__(self, **arguments: Any) -> None:
        if arguments.get("board") is not None:
            raise NoGuessError("No guessing lays its own mines, so it cannot use a given board.")
        super().__init__(**arguments)
        self.setup = replace(self.setup, no_guess=True)

    def _lay_mines(self) -> Board:
        if self.steps.lay_mines is not lay_mines:
            raise NoGuessError(
                "No guessing lays its own mines, so it cannot use your way to place them."
            )
        # With no start squares, these mines only stand in until the first click.
        return _find_board(self.setup, (0, 0)) if self.setup.start else lay_mines(self.setup)

    def _clear_first_click(self, square: Square) -> Board:
        return _find_board(self.setup, square)

    @classmethod
    def load(cls, path: PathLike) -> Game:
        """Restore a saved game. Its mines are already laid, so a plain `Game` does."""
        return Game.load(path)


def check_can_begin(setup: Setup) -> None:
    """Refuse settings that leave no board for a first click in the middle, or in a corner."""
    try:
        _find_board(setup, (setup.rows // 2, setup.cols // 2))
    except NoGuessError:
        _find_board(setup, (0, 0))


def _find_board(setup: Setup, click: Square) -> Board:
    rows, cols = setup.rows, setup.cols
    if rows * cols > MAX_SQUARES:
        raise NoGuessError(
            f"A no-guess board has at most {MAX_SQUARES:,} squares, not {rows}×{cols}."
        )
    clear = setup.never_mined
    if not setup.start:
        clear = squares_kept_clear(replace(setup, first_click="opening"), setup.mines, click)
    repairer, won_at_once = _Repairer(setup, setup.start or {click}, clear), None
    with suppress(TooTangled):  # the effort is used up
        for draw in range(MAX_DRAWS):
            if board := repairer.repaired(repairer.random_layout(clear)):
                if not (setup.goal and opens_by_itself(setup, board.mines)):
                    return board
                won_at_once = board
            if won_at_once and draw >= 5:
                break
    if won_at_once:  # so few mines that they cannot stop the flood
        return won_at_once
    raise NoGuessError(
        f"Found no {rows}×{cols} board with {plural(setup.mines, 'mine')} that needs no guess. "
        "Try fewer mines."
    )


class _Repairer:
    """Draws random layouts, and moves their mines until deduction alone can win."""

    def __init__(self, setup: Setup, start: set[Square], clear: set[Square]) -> None:
        self.setup, self.rng = setup, Random(f"no guess {setup.seed}")
        self.numbering = Numbering(setup.rows, setup.cols)
        self.start, self.clear = self.numbering.mask(start), self.numbering.mask(clear)
        self.effort = Effort(MAX_EFFORT)

    def random_layout(self, clear: set[Square]) -> frozenset[Square]:
        """Return random mines to start from."""
        setup = self.setup
        if not setup.goal:
            return pick_squares(setup.rows, setup.cols, setup.mines, clear, self.rng)
        setup = replace(setup, seed=int(self.rng.random() * 2**48))
        chooser = LayoutChooser(setup)

        def accepts(layout: frozenset[Square]) -> bool:
            self.effort.spend(setup.mines // 2 + 2 * (setup.rows + setup.cols))
            return chooser.accepts(layout)

        offer_layouts(setup, accepts)
        return chooser.best

    def repaired(self, squares: frozenset[Square]) -> Board | None:
        setup, mines = self.setup, self.numbering.mask(squares)
        for _ in range(MAX_PASSES):
            game, repairs = Rehearsal(setup, self.numbering, mines, self.start, self.effort), 0
            while not game.play():
                repairs += 1
                if repairs > setup.rows * setup.cols or not self._repair(game):
                    return None
            if not repairs:
                return Board(setup.rows, setup.cols, frozenset(self.numbering.squares(mines)))
            mines = game.mines
        return None

    def _repair(self, game: Rehearsal) -> bool:
        """Make one stuck number's squares all safe or all mined, or else breach a wall of mines."""
        if clues := game.clues():
            near, need = clues[self._choose_square(list(clues))]
            fill = not game.goal and self.rng.random() < need / near.bit_count()
            turned = near & ~game.mines if fill else near & game.mines
        else:
            unseen = game.everything & ~game.shown & (game.unknown | ~game.mines)
            ways = self.setup.rules.reach or EIGHT_WAYS
            wall = game.mines & ~game.unknown & self.numbering.beside(game.shown, ways)
            if not wall:
                return False
            near = turned = 1 << self._choose_square(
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
            other = 1 << self._pick(many_bits(pool))
            others ^= other
            turned |= other
        game.move_mines(turned)
        return True

    def _choose_square(self, indexes: Sequence[int]) -> int:
        """Return any of the squares or, when there is a goal, one of the nearest to it."""
        if self.setup.goal:
            goal = min(self.setup.goal)
            indexes = sorted(indexes, key=lambda i: dist(self.numbering.square(i), goal))[:3]
        return self._pick(indexes)

    def _pick(self, indexes: Sequence[int]) -> int:
        return indexes[pick_index(len(indexes), self.rng)]
