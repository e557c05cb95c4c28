"""Learns what a game's looks mean, as a player does: by seeing what a click leaves behind."""

from contextlib import suppress

from ....model import FLAGGED, HIDDEN, SHOWN, Square, State
from .looks import Detail, Look
from .player import Checkpoint, Player
from .requirements import START, Click, Crashed
from .screen import Screen
from .survey import Survey


class Legend:
    """Says whether a square is hidden, shown or flagged, if it has met that look.

    So a cursor, a question mark or a picture of the goal is never held against a game.
    """

    def __init__(self, survey: Survey, trusts_numbers: bool) -> None:
        self._survey, self.trusts_numbers = survey, trusts_numbers
        fresh = survey.fresh.screen.looks
        self._at_first = {square: fresh[square].plain for square in survey.hidden_at_first}
        last = [after.screen.looks for after in list(survey.shown.values())[-1:]]
        shown = {
            looks[square].plain
            for square, after in survey.shown.items()
            for looks in [after.screen.looks, *last]
            if not looks[square].plain.is_like(fresh[square].plain)
        }
        # A square that may be clicked can have a look of its own.
        clickable = {step.before.screen.looks[step.square].plain for step in survey.plain_steps}
        hidden = set(self._at_first.values()) | (clickable - shown)
        self._shown, self._hidden = shown - hidden, hidden - shown
        self._of_others = {detail for look in shown | hidden for detail in look.details}
        self._of_flags: set[Detail] = set()

    def learn_flags(self, player: Player, start: Checkpoint, squares: list[Square]) -> None:
        """Flag each square, and note what it has gained once the cursor has gone to the next."""
        for square, other in zip(squares, squares[1:] + squares[:1], strict=True):
            player.go_to(start)
            with suppress(Crashed):  # the referee will meet that too
                screen = player.play([Click(square, True), Click(other, True)]).screen
                gained = screen.looks[square].plain.details - start.screen.looks[square].details
                self._of_flags |= set() if screen.is_over else gained - self._of_others

    def state(self, screen: Screen, square: Square) -> State | None:
        look = screen.looks[square]
        if not self._of_flags.isdisjoint(look.details):
            return FLAGGED
        is_new = look is not self._survey.fresh.screen.looks[square]
        has_a_count = look.numbers or (look.has_a_lost_count and is_new)
        if (has_a_count and self.trusts_numbers) or (self._survey.rules.reach and square == START):
            return SHOWN
        if square in screen.covers and square not in self._survey.fresh.screen.covers:
            return None
        return self._state_of(look.plain, self._at_first.get(square))

    def changes(self, before: Screen, after: Screen) -> dict[Square, tuple[State, State]]:
        """Return the squares that have certainly gone from one state to another."""
        changes = {}
        for square, look in after.looks.items():
            if look is not before.looks[square]:
                old, new = self.state(before, square), self.state(after, square)
                if old and new and old != new:
                    changes[square] = old, new
        return changes

    def _state_of(self, look: Look, at_first: Look | None) -> State | None:
        if at_first and look.is_like(at_first):
            return HIDDEN
        return SHOWN if look in self._shown else HIDDEN if look in self._hidden else None
