"""Plays a game before the referee, and keeps the shortest way to each foul."""

from collections.abc import Sequence
from contextlib import suppress

from ....model import FLAGGED, HIDDEN, SHOWN, Square, State
from .legend import Legend
from .player import Checkpoint, Player
from .referee import Foul, Referee
from .requirements import Broken, Click, Crashed, clicked_twice, clicks_in
from .survey import Survey

MOST_TRIES = 24  # at leaving clicks out of a foul
OTHER_SEEDS = range(200, 205)
MOST_MINES_MET = 6  # fouls that are looked into, and turn out to come from a mine with no "Boom!"


class Match:
    """The moves that are made in one surveyed game. `fouls` has the first for each requirement."""

    def __init__(self, player: Player, survey: Survey, trusts_numbers: bool) -> None:
        self.player, self.survey = player, survey
        self.legend = Legend(survey, trusts_numbers)
        self.referee = Referee(survey, player.layout, self.legend)
        self.fouls: dict[str, Broken] = {}
        self.tried: set[str] = set()  # the requirements that some move has put to the test
        self.win: Checkpoint | None = None
        self.opening = survey.opening
        self._mines_met = 0
        # Each shown square whose look changed, when it did, and whether the mines were known then.
        self.sightings: list[tuple[Square, Checkpoint, bool]] = []

    def squares(self, state: State) -> list[Square]:
        """Return the squares that are now certainly in a state."""
        screen = self.player.now.screen
        return [s for s in self.survey.squares if self.legend.state(screen, s) == state]

    def clickable(self) -> list[Square]:
        """Return the hidden squares that must now answer a click."""
        screen = self.player.now.screen
        return [s for s in self.squares(HIDDEN) if self.referee.is_in_reach(screen, s)]

    def learn_flags(self) -> None:
        self.player.go_to(self.opening)
        self.legend.learn_flags(self.player, self.opening, self.clickable()[-3:])

    def play(self, clicks: Sequence[Click]) -> bool:
        """Make moves, each before the referee. Return False at the first foul."""
        for click in clicks:
            before = self.player.now
            try:
                after = self.player.play([click])
            except Crashed as crash:
                self._note_crash(before, click, crash)
                return False
            if not self.judge(before, after):
                return False
        return True

    def hurry(self, clicks: Sequence[Click], are_ignored: bool = False) -> bool:
        """Make many moves, and look only at the end. If that is wrong, find the one to blame."""
        before = self.player.now
        if before.screen.is_over or len(clicks) < 2:
            return before.screen.is_over or self.play(clicks)
        with suppress(Crashed):
            after = self.player.play(clicks).screen
            if are_ignored:
                is_right = not self.legend.changes(before.screen, after)
            else:
                is_right = HIDDEN not in [
                    self.legend.state(after, c.square) for c in clicks if c.square
                ]
            if is_right and not after.is_over:
                self.tried.add(self._tested_by(before, clicks[0]))
                return True
        self.player.go_to(before)
        halves = clicks[: len(clicks) // 2], clicks[len(clicks) // 2 :]
        return all(self.hurry(half, are_ignored) for half in halves)

    def judge(self, before: Checkpoint, after: Checkpoint) -> bool:
        """Return whether the move from one moment to the next was allowed."""
        foul = self._foul(before, after)
        self.tried.add(self._tested_by(before, clicks_in(after.history)[-1]))
        if foul is None:
            self._note_sightings(before, after)
            is_a_win = after.screen.won and not after.screen.lost and self.referee.knows_mines
            self.win = self.win or (after if is_a_win else None)
        elif foul.requirement not in self.fouls and self._mines_met < MOST_MINES_MET:
            self._note_foul(*self._shrunk(after, foul))
        return foul is None

    def _note_foul(self, after: Checkpoint, foul: Foul) -> None:
        if self._may_be_just_a_mine(after, foul):
            self._mines_met += 1
            return
        *earlier, last = clicks_in(after.history)
        requirement, says = foul.requirement, f"{last.in_words()} {foul.says}."
        # A flag may hide what a click did, until the flag is to come off.
        on_it = [click.shift for click in earlier if click.square == last.square]
        if requirement == "flag" and on_it[-2:] == [True, False]:
            requirement, says = "flag-protects", f"A click on a flag did something. {says}"
        if (requirement, foul.sign) == ("wins", "extra") and (
            twice := clicked_twice(after.history)
        ):
            says += f" Square {twice[0]} has been clicked more than once."
        self.fouls.setdefault(requirement, after.broken(says, foul.square, sign=foul.sign))

    def _note_sightings(self, before: Checkpoint, after: Checkpoint) -> None:
        for square, look in after.screen.looks.items() if not after.screen.is_over else ():
            is_new = look is not before.screen.looks[square]
            if is_new and self.legend.state(after.screen, square) == SHOWN:
                self.sightings.append((square, after, self.referee.knows_mines))

    def _foul(self, before: Checkpoint, after: Checkpoint) -> Foul | None:
        is_surveyed = after.seed == self.survey.fresh.seed and self._has_the_opening(after)
        self.referee.knows_mines = bool(self.survey.mines) and is_surveyed
        return self.referee.foul(before.screen, clicks_in(after.history)[-1], after.screen)

    def _has_the_opening(self, moment: Checkpoint) -> bool:
        return moment.history[: len(self.opening.history)] == self.opening.history

    def _tested_by(self, before: Checkpoint, click: Click) -> str:
        """Return the requirement that a click is first of all a test of."""
        state = click.square and self.legend.state(before.screen, click.square)
        if before.screen.is_over:
            return "stops"
        if click.shift or state == FLAGGED:
            return "flag" if click.shift else "flag-protects"
        if click.square and state == HIDDEN:
            if self.referee.is_in_reach(before.screen, click.square) is False:
                return "reach"
            return "loses" if click.square in self.survey.mines else "click"
        return "click"

    def _note_crash(self, before: Checkpoint, click: Click, crash: Crashed) -> None:
        if crash.never_ended:
            raise crash
        # Where the survey crashed too, its trials know best whose fault that is.
        if not self.survey.crashes or (click.shift and self.survey.mines):
            self.fouls.setdefault(self._tested_by(before, click), crash)
        self.player.go_to(before)

    def _may_be_just_a_mine(self, after: Checkpoint, foul: Foul) -> bool:
        """Say whether there is no "Boom!" to go by, and most other boards do not give this foul."""
        if self.survey.mines:
            return False
        clicks = clicks_in(after.history)
        again = [self._tried(self.player.start(seed), clicks, foul) for seed in OTHER_SEEDS]
        return again.count(None) > len(again) / 2

    def _shrunk(self, after: Checkpoint, foul: Foul) -> tuple[Checkpoint, Foul]:
        """Leave out as many clicks as can be, while the last is still a foul of the same kind."""
        # The first click may lay the mines, or be the one after which flags are allowed.
        needs_it = foul.requirement != "click" and self._has_the_opening(after)
        start = self.opening if needs_it else self.survey.fresh
        clicks = clicks_in(after.history[len(start.history) :])
        earlier, last = clicks[:-1], clicks[-1:]
        size, tries = len(earlier), 0
        while size and tries < MOST_TRIES:
            at = 0
            while at < len(earlier) and tries < MOST_TRIES:
                fewer, tries = earlier[:at] + earlier[at + size :], tries + 1
                if found := self._tried(start, fewer + last, foul):
                    earlier, (after, foul) = fewer, found
                else:
                    at += size
            size //= 2
        return after, foul

    def _tried(
        self, start: Checkpoint, clicks: Sequence[Click], foul: Foul
    ) -> tuple[Checkpoint, Foul] | None:
        """Return the end of some clicks and its foul, if that is of the same kind as this one."""
        self.player.go_to(start)
        with suppress(Crashed):
            before = self.player.play(clicks[:-1]) if clicks[:-1] else start
            after = self.player.play(clicks[-1:])
            other = self._foul(before, after)
            if other and (other.requirement, other.sign) == (foul.requirement, foul.sign):
                return after, other
        return None
