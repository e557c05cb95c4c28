"""Plays a program square by square, and can go back to any moment that it has seen."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import NamedTuple

from ....model import Square
from ...guard import Memory
from ..drawings.figures import Figure
from .program import Program
from .requirements import Broken, CannotTell, Click, History, Replay, Sign
from .screen import Reader, Screen

TRUST_AFTER = 6  # times that taking back an ending has given the right picture


class Checkpoint(NamedTuple):
    """A moment of a game to go back to: the clicks so far, the picture and the game's data."""

    seed: int
    history: History
    screen: Screen
    state: Memory
    replay: Replay

    def broken(
        self,
        says: str,
        square: Square | None = None,
        requirement: str = "",
        drawn: Sequence[Figure] = (),
        sign: Sign = "",
    ) -> Broken:
        """Return a failure that has this moment as its evidence."""
        figures = self.screen.figures
        return Broken(says, self.history, self.replay, figures, square, requirement, drawn, sign)


class Player:
    """Clicks on a program's squares, and reads its picture. `now` is the latest checkpoint."""

    now: Checkpoint

    def __init__(self, program: Program, reader: Reader) -> None:
        self.program, self.reader, self.layout = program, reader, reader.layout
        self._trust: float = 0

    def start(self, seed: int) -> Checkpoint:
        """Start a game that no earlier game of this check can have affected."""
        self.program.go_back()
        return self.press_new_game(seed)

    def press_new_game(self, seed: int) -> Checkpoint:
        self.program.new_game(seed)
        return self.play([])

    def click(self, square: Square, shift: bool = False) -> Checkpoint:
        return self.play([Click(square, shift)])

    def play(self, moves: Iterable[Click]) -> Checkpoint:
        """Make some moves, and look only after the last."""
        program = self.program
        for move in moves:
            middle = move.square and self.layout.pixel(move.square)
            program.click(move._replace(pixel=move.pixel or middle))
        screen, replay = self._look(), program.replay()
        self.now = Checkpoint(program.seed, program.history, screen, program.save(), replay)
        return self.now

    def go_to(self, moment: Checkpoint) -> None:
        self.program.go_back(moment.state, moment.history, moment.seed)
        if self._trust < TRUST_AFTER:
            if not self._look().is_like(moment.screen):
                self._trust = -inf
                self._play_again(moment)
            elif self.now.screen.is_over:
                self._trust += 1
        self.now = moment

    def _play_again(self, moment: Checkpoint) -> None:
        """Get to a moment the slow way, for a game whose state could not all be saved."""
        self.program.go_back()
        for move in moment.history:
            if move:
                self.program.click(move)
            else:
                self.program.new_game(moment.seed)
        if not self._look().is_like(moment.screen):
            raise CannotTell("The same clicks gave another picture when they were made again.")

    def _look(self) -> Screen:
        return self.reader.read(self.program.draw())
