"""The games that a widget has shown, so that undo and redo can go from one to the next."""

from collections import deque
from dataclasses import dataclass, field
from functools import cached_property

from ..model import FOUR_WAYS, Game
from ..model.routes import has_safe_way

MOST_KEPT = 10


@dataclass
class Attempt:
    """A game, and the kinds of help that a win will have to name."""

    game: Game
    helps: set[str] = field(default_factory=set)

    @cached_property
    def is_walled_off(self) -> bool:
        """Whether mines close every way from the start to the goal."""
        setup = self.game.setup
        # With other steps, the flood may pass where the player cannot.
        is_a_walk = setup.start and setup.goal and set(FOUR_WAYS) <= set(setup.rules.reach or ())
        return bool(is_a_walk) and not has_safe_way(setup, self.game.board.mines)


class RecentGames:
    """The game that a widget shows, with the games before and after it.

    Undo on a game with no moves goes back to the game before it, and redo comes forward.
    """

    def __init__(self, game: Game) -> None:
        self.now = Attempt(game)
        self.earlier: deque[Attempt] = deque(maxlen=MOST_KEPT)
        self.later: deque[Attempt] = deque()

    def start(self, game: Game) -> None:
        self.later.clear()
        self._change_to(Attempt(game), keep_in=self.earlier)

    def go_back(self) -> None:
        self._change_to(self.earlier.pop(), keep_in=self.later)

    def go_forward(self) -> None:
        self._change_to(self.later.pop(), keep_in=self.earlier)

    def _change_to(self, attempt: Attempt, keep_in: deque[Attempt]) -> None:
        old, new = self.now.game, attempt.game
        if old.moves or old.undone:  # a game that was never begun is no loss
            keep_in.append(self.now)
        old.clock.run(False)
        new.clock.run(new.can_undo and new.status == "playing")
        self.now = attempt
