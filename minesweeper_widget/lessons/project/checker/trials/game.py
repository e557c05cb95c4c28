"""The game on trial, and what several trials need to know about it."""

from collections import Counter
from functools import cached_property

from .....model import Rules
from ...drawings.figures import Figure
from ..habits import play_like_a_person
from ..layout import filling, layouts_in
from ..looks import number_in
from ..match import Match
from ..player import Checkpoint, Player
from ..program import Program
from ..requirements import Broken, CannotTell, Click
from ..screen import BOOM, Reader, fitting_layouts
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
        self.layouts = [found for each in drawings for found in layouts_in(each, program.size)]
        shape = rules.rows, rules.cols
        fitting = fitting_layouts(self.layouts, shape, drawings[0])
        self.has_grid = bool(fitting)
        self.layout = fitting[0] if fitting else filling(*shape, program.size)
        self.player = Player(program, Reader(self.layout, _counters(drawings, rules)))
        self.other_word = ""  # that the game writes in place of "Boom!"
        self._surveys: dict[int, Survey] = {}

    @cached_property
    def fresh(self) -> Checkpoint:
        """The new game that is best to try things on: it shows little, and does not end at once."""
        games = [self.player.start(seed) for seed in FIRST_SEEDS]
        return min(games, key=lambda game: (game.screen.is_over, _shown_in(game)))

    @cached_property
    def survey(self) -> Survey:
        """Where the mines of one game are. A loss is known by "Boom!", or else by any word."""
        survey = self._first_survey()
        last = [step for step in survey.steps if step.changed_anything][-1:]
        if survey.mines or not last or last[0].after.screen.won:
            return survey
        words = last[0].after.screen.words()
        for letters in sorted(words.keys() - last[0].before.screen.words().keys())[:1]:
            self.player.reader.losing_word, self._surveys = letters, {}
            again = self._first_survey()
            if 1 < len(again.mines) <= 2 * self.rules.mines:
                self.other_word = words[letters]
                return again
        self.player.reader.losing_word, self._surveys = BOOM, {}
        return survey

    @cached_property
    def match(self) -> Match:
        """That game, once it has been played before the referee."""
        match = Match(self.player, self.survey, trusts_numbers=not self.misplaced_number)
        play_like_a_person(match)
        return match

    @cached_property
    def misplaced_number(self) -> Broken | None:
        """The first click whose number was written somewhere other than on its square."""
        for square, before, after in self.survey.plain_steps:
            old = {(figure.text, figure.lettering) for figure in before.screen.figures}
            new = [f for f in after.screen.figures if (f.text, f.lettering) not in old]
            count = self.survey.count(square)
            for text in [f for f in new if count and number_in(f.text) == count][:1]:
                place = self.layout.square_at(*text.box.middle)
                looks = after.screen.looks.items()
                shown = [s for s, look in looks if look.plain is not before.screen.looks[s].plain]
                if place != square and shown == [square] and not after.screen.numbers(square):
                    where = f"on square {place}" if place else "outside the board"
                    says = f"The number for square {square} is in the wrong place: it is {where}."
                    return after.broken(says, square, drawn=[text])
        return None

    def require_no_foul(self, requirement: str) -> None:
        """Raise the referee's first objection on a requirement, or say that it had no chance."""
        if requirement in self.match.fouls:
            raise self.match.fouls[requirement]
        if requirement not in self.match.tried:
            raise CannotTell("The checker could not tell from the picture where to try that.")

    def _first_survey(self) -> Survey:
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
    program.go_back()
    program.new_game(seed)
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
