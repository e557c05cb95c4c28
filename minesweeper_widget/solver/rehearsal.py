"""Plays a board by deduction alone, to find out where a player would have to guess."""

from ..model import Setup
from .clues import Clues, is_telling, telling_pairs
from .effort import Effort
from .masks import Mask, Numbering, bits


class Rehearsal:
    """One board, played by deduction alone.

    It holds the mines, but asks of them only what a shown number or the total would tell.

    It reasons from one number, from two, and from the total when that settles all the rest. So a
    board that it wins needs nothing harder from a person.
    """

    def __init__(
        self, setup: Setup, numbering: Numbering, mines: Mask, start: Mask, effort: Effort
    ) -> None:
        self._effort = effort
        self.numbering, self.mines, self._reach = numbering, mines, setup.rules.reach
        self.everything, self.goal = numbering.everything(), numbering.mask(setup.goal)
        self.unknown = self.everything & ~start & ~numbering.mask(setup.never_mined)
        self.shown = 0
        self._open: dict[int, Mask] = {}  # the shown numbers that may still tell something
        self._show(start)

    def play(self) -> bool:
        """Go on as far as deduction allows, and return whether the game is won."""
        self._effort.spend(20 + self.numbering.rows * self.numbering.cols // 20)
        while True:
            self._effort.spend(len(self._open))
            safe = self.everything ^ (self.unknown | self.mines | self.shown)
            if self._reach:
                safe &= self.numbering.beside(self.shown, self._reach)
            self._show(safe)
            if not (self.goal or self.everything ^ self.mines) & ~self.shown:
                return True
            if not (self._use_numbers() or safe or self._use_pairs() or self._use_total()):
                return False

    def clues(self) -> Clues:
        undecided = ((index, near & self.unknown) for index, near in self._open.items())
        return {i: (near, (near & self.mines).bit_count()) for i, near in undecided if near}

    def move_mines(self, squares: Mask) -> None:
        """Turn these squares from mined to safe or the other way, and carry on from here."""
        self.mines ^= squares
        for index in bits(squares & self.shown):
            self._open.pop(index, None)
        self.shown &= ~squares

    def _show(self, squares: Mask) -> None:
        self.shown |= squares
        for index in bits(squares):
            self._open[index] = self.numbering.around(index)

    def _use_numbers(self) -> bool:
        unknown, mines, still_open = self.unknown, self.mines, {}
        for index, near in self._open.items():
            near &= unknown
            if not near or is_telling(near, (near & mines).bit_count()):
                unknown ^= near
            else:
                still_open[index] = near
        self._open = still_open
        return self._decide(self.unknown ^ unknown)

    def _use_pairs(self) -> bool:
        decided = 0
        for _, _, safe, mined in telling_pairs(self.clues(), self.numbering.width):
            decided |= safe | mined
        return self._decide(decided)

    def _use_total(self) -> bool:
        mines_left = (self.unknown & self.mines).bit_count()
        return is_telling(self.unknown, mines_left) and self._decide(self.unknown)

    def _decide(self, squares: Mask) -> bool:
        self.unknown ^= squares
        return bool(squares)
