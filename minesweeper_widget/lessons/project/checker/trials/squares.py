"""The trials of the grid, the clicks and the numbers."""

from .....model import Square
from .....model.wording import listed, plural
from ..player import Checkpoint
from ..requirements import CannotTell, Click
from ..screen import Look
from ..survey import Survey
from .game import GameOnTrial
from .mines import mines_seen, signs_of_a_mine

MORE_BOARDS = 4  # one small board may have no mine where a wrong count would show


def grid(game: GameOnTrial) -> None:
    fresh, rules = game.fresh, game.rules
    if not fresh.screen.figures:
        raise fresh.broken("draw paints nothing on the canvas that it is given.")
    if game.layouts and not game.has_grid:
        rows, cols = game.layouts[0][:2]
        raise fresh.broken(f"The canvas shows {rows} rows and {cols} columns of squares.")
    if fresh.screen.lost:
        raise fresh.broken('A new game already says "Boom!".', requirement="new-game")
    if fresh.screen.won:
        raise fresh.broken('A new game already says "Winner!".', requirement="wins")
    numbered = fresh.screen.numbered_squares()
    if numbered and (not rules.reach or len(numbered) > rules.rows * rules.cols / 3):
        raise fresh.broken(f"Square {numbered[0]} has a number before any click.", numbered[0])
    if not game.has_grid:
        raise CannotTell("The checker found no repeated shapes or lines to count.")


def mines_are_hidden(game: GameOnTrial) -> None:
    survey = game.survey
    looks = survey.fresh.screen.looks
    of_mines = {looks[square] for square in survey.mines}
    of_others = {looks[square] for square in survey.safe - {(0, 0)}}
    if len(survey.mines) > 4 and len(of_mines) <= 2 and of_mines.isdisjoint(of_others):
        square = min(survey.mines)
        raise survey.fresh.broken(f"The mine on {square} can be seen before any click.", square)


def click(game: GameOnTrial) -> None:
    survey = game.survey
    # A game that has no "Boom!" yet may fail or stop at a mine. That is for the trial of `loses`.
    is_only_at_mines = not survey.mines and len(survey.crashes) <= game.rules.mines
    if survey.crashes and not survey.plain_steps:
        raise survey.crashes[0]
    if len(survey.crashes) > 1 and not is_only_at_mines:
        raise survey.crashes[0]
    if not game.has_grid and (
        not survey.plain_steps or any(s.changed_anything for s in survey.ignored)
    ):
        raise CannotTell("The checker could not find the squares in the picture.")
    for step in survey.ignored:
        if step.square == (0, 0) and game.rules.reach:
            continue  # that is for the trial of `start`
        if step.changed_anything or survey.mines:
            says = f"After a click on square {step.square}, it still looks hidden."
            raise step.after.broken(says, step.square)
    if not survey.plain_steps:
        step = survey.steps[min(1, len(survey.steps) - 1)]
        if step.after.screen.is_over:
            raise _ended_at_once(survey)
        raise step.after.broken(f"A click on square {step.square} changes nothing.", step.square)


def _ended_at_once(survey: Survey) -> Exception:
    requirement = "wins" if survey.safe - {(0, 0)} else "loses"
    step = survey.steps[-1]
    return step.after.broken("Every first click ends the game.", step.square, requirement)


def numbers(game: GameOnTrial) -> None:
    survey, signs = game.survey, signs_of_a_mine(game)
    check_numbers(survey)
    if game.rules.reach or not signs:
        return
    for fresh, end in game.lost_games[:MORE_BOARDS]:
        mines = mines_seen(end, signs)
        edge = [s for s in survey.squares if len(survey.around(s)) < 8 and s not in mines]
        game.player.go_to(fresh)
        if not game.player.play(filter(None, end.history)).screen.is_like(end.screen):
            return  # the first click places the mines, in a way that cannot be repeated
        game.player.go_to(fresh)
        after = game.player.play(map(Click, edge))
        if len(mines) == game.rules.mines and (0, 0) in edge and not after.screen.is_over:
            for square in edge:
                _check_number(after, square, len(mines.intersection(survey.around(square))))


def check_numbers(survey: Survey) -> None:
    shown = survey.counted
    if not any(after.screen.numbers(square) for square, after in shown):
        blank: set[Look] = set()
        numbered: set[Look] = set()
        for square, after in shown:
            (numbered if survey.count(square) else blank).add(after.screen.looks[square])
        if blank.isdisjoint(numbered):
            raise CannotTell("The checker can read only numbers that are written with fill_text.")
    # A missing number goes first. If it let a flood show mines, the survey took those as safe.
    for square, after in sorted(shown, key=lambda pair: bool(pair[1].screen.numbers(pair[0]))):
        _check_number(after, square, survey.count(square))


def _check_number(moment: Checkpoint, square: Square, count: int) -> None:
    seen = moment.screen.numbers(square)
    if seen != ({count} if count else set()):
        has = f"has {plural(count, 'mine') if count else 'no mine'} next to it"
        shows = listed(sorted(seen)) or "no number"
        raise moment.broken(f"Square {square} {has}, but it shows {shows}.", square)
