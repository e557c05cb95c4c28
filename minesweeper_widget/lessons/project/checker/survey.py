"""Finds the mines of one game by stepping on every square, and taking back each ending.

Drawing is what takes the time. So once a lost game has hinted where the mines are, the other
squares are clicked many at a time. The hint only saves time: every square is still stepped on.
"""

from collections import Counter
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from ....model import Board, Field, Rules, Square
from ....model.squares import EIGHT_WAYS, FOUR_WAYS, Offsets, all_squares, neighbors
from ....model.steps import flood
from .looks import Look
from .player import Checkpoint, Player
from .requirements import START, Click, Crashed

SINGLE_STEPS = 8  # squares that are shown one by one, for the trials that need such a step
AT_ONCE = 25


class Probe(NamedTuple):
    """One click on a square, with the game before and after it."""

    square: Square
    before: Checkpoint
    after: Checkpoint

    @property
    def changed_its_square(self) -> bool:
        return self.before.screen.looks[self.square] != self.after.screen.looks[self.square]

    @property
    def is_a_flood(self) -> bool:
        before, after = self.before.screen, self.after.screen
        new_numbers = set(after.numbered_squares()) - set(before.numbered_squares())
        return not after.lost and len(new_numbers) > 1

    @property
    def changed_anything(self) -> bool:
        return not self.before.screen.is_like(self.after.screen)


class Survey:
    """The mines and safe squares of one game, with the clicks that found them."""

    def __init__(self, player: Player, rules: Rules) -> None:
        """Survey the new game that the player has just started."""
        self.rules, self.fresh = rules, player.now
        self.squares = list(all_squares(rules.rows, rules.cols))
        self.goal = self.squares[-1]
        self.steps: list[Probe] = []
        self.shown: dict[Square, Checkpoint] = {}  # each safe square, just after its click
        self.crashes: list[Crashed] = []
        self.mines: set[Square] = set()
        self.safe: set[Square] = set()
        self.ignored: list[Probe] = []  # the clicks that left their square hidden
        self.hidden_at_first = hidden_squares(self.fresh, rules)
        self.plain_steps: list[Probe] = []  # single clicks that showed a square, with no ending
        self.silent_wins: list[Probe] = []  # the goal was shown, with no "Winner!"
        self._player = player
        self._tried: set[Square] = set()
        self._suspects: set[Square] = set()
        self._step_everywhere()
        if not rules.reach:
            self._confirm_mines()

    @property
    def unknown(self) -> set[Square]:
        return set(self.squares) - self.mines - self.safe

    @property
    def opening(self) -> Checkpoint:
        """The moment from which the mines are known. The first click may be what lays them."""
        return self.fresh if self.rules.reach else self.plain_steps[0].after

    @cached_property
    def losses(self) -> list[Probe]:
        return [step for step in self.steps if step.square in self.mines]

    @cached_property
    def shown_looks(self) -> set[Look]:
        """How the safe squares look once shown. The first may have a picture of its own."""
        return {after.screen.looks[s] for s, after in self.shown.items() if s != START}

    @cached_property
    def counted(self) -> list[tuple[Square, Checkpoint]]:
        """The shown squares whose neighbors are all known."""
        unknown = self.unknown
        return [pair for pair in self.shown.items() if unknown.isdisjoint(self.around(pair[0]))]

    def around(self, square: Square, ways: Offsets = EIGHT_WAYS) -> list[Square]:
        return neighbors(square, self.rules.rows, self.rules.cols, ways)

    def count(self, square: Square) -> int:
        return len(self.mines.intersection(self.around(square)))

    def flood_from(self, square: Square) -> set[Square]:
        """Return the most that a click on this square could rightly show."""
        empty = Board(self.rules.rows, self.rules.cols, frozenset())
        return set(flood(Field(empty, count=lambda _, other: self.count(other)), square))

    def route(self, ends: set[Square]) -> list[Square]:
        """Return a shortest safe walk from the start to one of `ends`, if there is one."""
        routes: dict[Square, list[Square]] = {START: []}
        queue = [START]
        for square in queue:  # it grows as it goes
            if square in ends:
                return routes[square]
            for other in self.around(square, FOUR_WAYS):
                if other in self.safe and other not in routes:
                    routes[other] = [*routes[square], other]
                    queue.append(other)
        return []

    def is_hidden(self, square: Square, moment: Checkpoint) -> bool:
        is_unchanged = moment.screen.looks[square].is_like(self.fresh.screen.looks[square])
        return is_unchanged and square in self.hidden_at_first

    def _step_everywhere(self) -> None:
        while True:
            numbered = [s for s in self.plain_steps if self._suspects & set(self.around(s.square))]
            is_quick = len(self.plain_steps) >= SINGLE_STEPS and len(numbered) >= SINGLE_STEPS / 2
            # Likely mines go first, since a game that is won may answer no more clicks.
            squares = self._next_squares(1, self._suspects) or self._next_squares(
                AT_ONCE if is_quick else 1, set(self.squares) - self._suspects
            )
            if not squares:
                break
            if len(squares) == 1 or not self._step_on_all(squares):
                for square in squares:
                    if self._can_reach(square, set(self.shown)):
                        self._step_on(square)
        for square in self.squares:  # those that only a diagonal step leads to
            if square not in self._tried and not self.shown.keys().isdisjoint(self.around(square)):
                self._step_on(square, may_be_refused=True)

    def _next_squares(self, most: int, among: set[Square]) -> list[Square]:
        """Return squares that can be clicked in this order, if all of them are safe."""
        untried = sorted(among - self._tried, key=lambda square: (sum(square), square))
        shown, chosen = set(self.shown), []
        for square in untried:
            if self._can_reach(square, shown):
                chosen.append(square)
                shown.add(square)
            if len(chosen) == most:
                break
        # The last square may end the game, so it gets a step of its own.
        return chosen[:-1] if len(chosen) > 1 and chosen[-1] == untried[-1] else chosen

    def _can_reach(self, square: Square, shown: set[Square]) -> bool:
        """Return whether a square may be clicked, counting on no diagonal steps."""
        if not self.rules.reach or sum(square) <= 1:
            return True
        return not shown.isdisjoint(self.around(square, FOUR_WAYS))

    def _step_on_all(self, squares: list[Square]) -> bool:
        """Click some squares. If that does more or less than show them, take it all back."""
        player, before = self._player, self._player.now
        with suppress(Crashed):
            after = player.play(map(Click, squares))
            is_over = after.screen.is_over or self._shows_the_goal(before, after)
            if not is_over and not any(self.is_hidden(s, after) for s in squares):
                self._tried.update(squares)
                self.safe.update(squares)
                self.shown.update(dict.fromkeys(squares, after))
                return True
        player.go_to(before)
        return False

    def _step_on(self, square: Square, may_be_refused: bool = False) -> None:
        player, before = self._player, self._player.now
        self._tried.add(square)
        try:
            step = Probe(square, before, player.click(square))
        except Crashed as crash:
            if crash.never_ended:
                raise
            self.crashes.append(crash)
            player.go_to(before)
            return
        screen = step.after.screen
        if may_be_refused and not (screen.is_over or step.changed_its_square):
            return
        self.steps.append(step)
        if screen.is_over:
            if screen.lost and not self.mines:
                self._suspects = _what_the_loss_shows(step, self.rules.mines)
            elif not screen.lost and self.rules.reach:  # all of this flood would win too
                self._suspects |= _changed_blanks(step)
            (self.mines if screen.lost else self.safe).add(square)
            player.go_to(before)
        elif self._shows_the_goal(before, step.after):
            self.silent_wins.append(step)
            self.safe.add(square)
            player.go_to(before)
        elif self.is_hidden(square, step.after):
            self.ignored.append(step)
        else:
            self.safe.add(square)
            self.shown[square] = step.after
            if step.changed_its_square:
                self.plain_steps.append(step)

    def _shows_the_goal(self, before: Checkpoint, after: Checkpoint) -> bool:
        """Return whether a move showed the goal. One that only came into reach answers a click."""
        if not self.rules.reach or before.screen.looks[self.goal] == after.screen.looks[self.goal]:
            return False
        answers = not self._player.click(self.goal).screen.is_like(after.screen)
        self._player.go_to(after)
        return not answers

    def _confirm_mines(self) -> None:
        """Step on each mine early in the game too, in case a win was announced as "Boom!"."""
        if len(self.mines) <= self.rules.mines or not self.plain_steps:
            return
        for square in sorted(self.mines):
            self._player.go_to(self.plain_steps[0].after)
            if not self._player.click(square).screen.lost:
                self.mines.remove(square)
                self.safe.add(square)


def _what_the_loss_shows(loss: Probe, mines: int) -> set[Square]:
    """Guess at the mines: the squares that changed, unless too many of them look the same."""
    after, changed = loss.after.screen, _changed_blanks(loss)
    alike = Counter(after.looks[square] for square in changed)
    return {square for square in changed if alike[after.looks[square]] <= 1.3 * mines}


def _changed_blanks(step: Probe) -> set[Square]:
    before, after = step.before.screen, step.after.screen
    return {s for s in after.looks if after.looks[s] != before.looks[s] and not after.numbers(s)}


def hidden_squares(fresh: Checkpoint, rules: Rules) -> set[Square]:
    """Return the squares of a new game that are surely hidden."""
    looks = fresh.screen.looks
    if not rules.reach:
        return set(looks)
    # Some squares are shown from the start. The others look like those far from it.
    far = {look for (row, col), look in looks.items() if row + col > 1.25 * rules.rows}
    if fresh.screen.numbered_squares() and any(any(look.numbers) for look in far):
        return set()  # a flood has come that far
    return {square for square, look in looks.items() if look in far}
