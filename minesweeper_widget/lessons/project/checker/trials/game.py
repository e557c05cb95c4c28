"""The game on trial, and what several trials need to know about it."""

from collections import Counter
from functools import cached_property

from .....model import Rules
from ...drawings.figures import Figure
from ..layout import filling, layouts_in
from ..player import Checkpoint, Player
from ..program import Program
from ..requirements import NEW_GAME, CannotTell, Click
from ..screen import Reader, number_in
from ..survey import Survey

FIRST_SEEDS = range(6)
MORE_SEEDS = range(100, 132)  # a mine lands on a given corner in one game of eight


class GameOnTrial:
    """A game being checked, with its player and all that earlier trials have found out."""

    def __init__(self, program: Program, rules: Rules) -> None:
        self.rules = rules
        self.verdicts: dict[str, bool | None] = {}
        self.win: Checkpoint | None = None
        drawings = [_first_drawing(program, seed) for seed in FIRST_SEEDS]
        self.layouts = [
            found for figures in drawings for found in layouts_in(figures, program.size)
        ]
        fitting = [found for found in self.layouts if found[:2] == (rules.rows, rules.cols)]
        self.has_grid = bool(fitting)
        self.layout = fitting[0] if fitting else filling(rules.rows, rules.cols, program.size)
        self.player = Player(program, Reader(self.layout, _counters(drawings, rules)))
        self._surveys: dict[int, Survey] = {}

    @cached_property
    def fresh(self) -> Checkpoint:
        """The new game that is best to try things on: it shows little, and does not end at once."""
        games = [self.player.start(seed) for seed in FIRST_SEEDS]
        return min(games, key=lambda game: (game.screen.is_over, _shown_in(game)))

    @cached_property
    def survey(self) -> Survey:
        if self.rules.reach:
            return self.survey_of(self.fresh)
        for seed in FIRST_SEEDS:  # the mines may not be placed until a safe click is made
            fresh = self.player.start(seed)
            if not self.player.click((0, 0)).screen.is_over:
                break
        return self.survey_of(fresh)

    def survey_of(self, fresh: Checkpoint) -> Survey:
        if fresh.seed not in self._surveys:
            self.player.go_to(fresh)
            self._surveys[fresh.seed] = Survey(self.player, self.rules)
        return self._surveys[fresh.seed]

    def require_a_safe_flood(self) -> None:
        """Raise `CannotTell` if numbers are missing, since a flood may then show even mines."""
        survey = self.survey
        written = [after.screen.numbers(s) for s, after in survey.counted if survey.count(s)]
        if not all(written) and any(step.is_a_flood for step in survey.steps):
            raise CannotTell("Your flood may depend on the numbers, and some are missing.")

    @cached_property
    def lost_games(self) -> list[tuple[Checkpoint, Checkpoint]]:
        """The start and the end of many more games, each lost by clicking from the top left."""
        moves = [Click(square) for square in sorted(self.survey.squares, key=sum)[:45]]
        games = []
        for seed in MORE_SEEDS if self.rules.reach else MORE_SEEDS[:16]:
            fresh, end = self.player.start(seed), self.player.play(moves)
            if end.screen.lost:
                games.append((fresh, end))
        return games


def _first_drawing(program: Program, seed: int) -> list[Figure]:
    program.memory.restore()
    program.seed, program.history = seed, (NEW_GAME,)
    program.new_game()
    return program.draw()


def _shown_in(game: Checkpoint) -> int:
    """Estimate how many squares are shown, as those that look unlike the last few rows."""
    looks = list(game.screen.looks.values())
    usual = {look for look, _ in Counter(looks[-len(looks) // 4 :]).most_common(2)}
    return 10 * len(game.screen.numbered_squares()) + sum(look not in usual for look in looks)


def _counters(drawings: list[list[Figure]], rules: Rules) -> list[Figure]:
    """Return the numbers that are no count of mines, since every new game has the same."""
    numbers = [figure for figure in drawings[0] if number_in(figure.text) is not None]
    for figures in drawings[1:]:
        written = {(figure.text, figure.lettering) for figure in figures}
        numbers = [figure for figure in numbers if (figure.text, figure.lettering) in written]
    if len(numbers) > 4:  # too many for counters, but they may be row and column numbers
        return numbers if any(number_in(figure.text) == 9 for figure in numbers) else []
    # A game that always has the same mines also has the same count on its starting square.
    counts = range(1, 9) if rules.reach else ()
    return [figure for figure in numbers if number_in(figure.text) not in counts]
