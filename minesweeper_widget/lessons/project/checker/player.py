"""Plays a program square by square, and can go back to any moment that it has seen."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from ....model import Square
from ...guard import Memory
from .program import Program
from .requirements import NEW_GAME, Broken, CannotTell, Click, History
from .screen import Reader, Screen

TRUST_AFTER = 6  # times that taking back an ending has given the right picture
# Where in a square the clicks land. Near its corners, a slip such as `round` for `//` shows.
SPOTS = [(0.5, 0.5), (0.2, 0.2), (0.8, 0.8), (0.2, 0.8), (0.8, 0.2)]


class Checkpoint(NamedTuple):
    """A moment of a game to go back to: the clicks so far, the picture and the game's data."""

    seed: int
    history: History
    screen: Screen
    state: Memory

    def broken(self, says: str, square: Square | None = None, requirement: str = "") -> Broken:
        """Return a failure that has this moment as its evidence."""
        return Broken(says, self.history, self.screen.figures, square, requirement)


class Player:
    """Clicks on a program's squares, and reads its picture. `now` is the latest checkpoint."""

    now: Checkpoint

    def __init__(self, program: Program, reader: Reader) -> None:
        self.program, self._reader = program, reader
        self._trust: float = 0

    def start(self, seed: int) -> Checkpoint:
        """Start a game that no earlier game of this check can have affected."""
        self.program.memory.restore()
        self.program.history = ()
        return self.press_new_game(seed)

    def press_new_game(self, seed: int) -> Checkpoint:
        self.program.seed = seed
        self.program.history += (NEW_GAME,)
        self.program.new_game()
        return self.play([])

    def click(self, square: Square, shift: bool = False) -> Checkpoint:
        return self.play([Click(square, shift)])

    def play(self, moves: Iterable[Click]) -> Checkpoint:
        """Make some moves, and look only after the last."""
        program = self.program
        for move in moves:
            self._make(move)
        screen = self._look()
        self.now = Checkpoint(program.seed, program.history, screen, program.memory.again())
        return self.now

    def go_to(self, moment: Checkpoint) -> None:
        moment.state.restore()
        self.program.seed, self.program.history = moment.seed, moment.history
        if self._trust < TRUST_AFTER:
            if not self._look().is_like(moment.screen):
                self._trust = -inf
                self._play_again(moment)
            elif self.now.screen.is_over:
                self._trust += 1
        self.program.history, self.now = moment.history, moment

    def _play_again(self, moment: Checkpoint) -> None:
        """Get to a moment the slow way, for a game whose state could not all be saved."""
        self.program.memory.restore()
        for move in moment.history:
            if move is NEW_GAME:
                self.program.new_game()
            else:
                self._make(move)
        if not self._look().is_like(moment.screen):
            raise CannotTell("The same clicks gave another picture when they were made again.")

    def _make(self, move: Click) -> None:
        box = self._reader.layout.box(move.square)
        across, down = SPOTS[(move.square[0] + 2 * move.square[1]) % len(SPOTS)]
        x, y = int(box.left + across * box.width), int(box.top + down * box.height)
        self.program.history += (move,)
        self.program.click(x, y, move.shift)

    def _look(self) -> Screen:
        return self._reader.read(self.program.draw())
