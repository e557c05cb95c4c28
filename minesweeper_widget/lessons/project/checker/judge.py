"""Runs the trials in order. One that needs what is broken is not tried, so a bug fails once."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from ....model import Rules, validate
from ...guard import require_function
from ...guard.student_calls import Function
from .places import leads_for
from .program import Program, canvas_size
from .report import GameReport
from .requirements import GAMES, OWN_ERRORS, Broken, CannotTell, requirements_of
from .trials import endings, mines, path, squares
from .trials import new_game as new_game_trials
from .trials.game import GameOnTrial


class PlannedTrial(NamedTuple):
    """A trial, with the requirement that it tries and those that it depends on."""

    requirement: str
    run: Callable[[GameOnTrial], None]
    needs: tuple[str, ...] = ()  # requirements that must be known to hold
    stops_the_check: bool = False  # if it fails, nothing else can be tried


def _by_the_referee(requirement: str, *needs: str) -> PlannedTrial:
    return PlannedTrial(requirement, lambda game: game.require_no_foul(requirement), needs)


MINES_FOUND = "the mines were found"  # which needs a loss that can be told, and not a right one
TRIALS = [
    PlannedTrial("grid", squares.grid, stops_the_check=True),
    PlannedTrial("start", path.start_is_shown, stops_the_check=True),
    PlannedTrial("click", squares.click),
    PlannedTrial("grid", squares.mines_are_hidden, ("click",), stops_the_check=True),
    _by_the_referee("flag", "click"),
    _by_the_referee("flag-protects", "flag"),
    _by_the_referee("reach", "click"),
    PlannedTrial("loses", endings.loses, ("click",)),
    PlannedTrial("shows-mines", mines.shows_mines, (MINES_FOUND,)),
    PlannedTrial("start", path.corners_are_safe, (MINES_FOUND,)),
    PlannedTrial("mines", mines.mines, (MINES_FOUND,)),
    PlannedTrial("numbers", squares.numbers, (MINES_FOUND,)),
    PlannedTrial("wins", endings.wins, (MINES_FOUND,)),
    _by_the_referee("stops", MINES_FOUND),
    PlannedTrial("new-game", new_game_trials.hides_again, ("click",)),
    PlannedTrial("new-game", new_game_trials.new_game, (MINES_FOUND,)),
]


def check_game(
    new_game: Function, draw: Function, click: Function, rules: str = "classic", size: int = 400
) -> GameReport:
    """Play your game, and report which requirements it meets. `rules` is "classic" or "path"."""
    for function in new_game, draw, click:
        require_function(function)
    chosen, size = GAMES[validate.choice("rules", rules, GAMES)], canvas_size(size)
    program = Program(new_game, draw, click, size)
    report = GameReport(rules, requirements_of(chosen), size)

    def check() -> None:
        _run_trials(program, chosen, report)
        report.drawing = report.drawing or program.last_figures
        if (name := report.first_failure) and not report.is_not_started:
            with suppress(*OWN_ERRORS):  # a verdict stands without its places
                report.leads = leads_for(program, name, report.failures[name], report.layout)

    program.lend_to(check)
    return report


def _holds(need: str, game: GameOnTrial) -> bool:
    if need == MINES_FOUND:
        return bool(game.verdicts["click"] and game.survey.mines)
    return bool(game.verdicts[need])


def _run_safely(run: Callable[[GameOnTrial], None], game: GameOnTrial) -> None:
    """Run a trial, and raise `CannotTell` in place of an error in the checker's own code."""
    try:
        run(game)
    except OWN_ERRORS as error:
        raise CannotTell(f"The checker could not follow this game ({error!r:.80}).") from error


def _run_trials(program: Program, rules: Rules, report: GameReport) -> None:
    try:
        game = GameOnTrial(program, rules)
    except (Broken, CannotTell) as result:
        report.record("grid", result)
        return
    game.verdicts, report.layout = report.checks, game.layout
    report.has_grid = game.has_grid
    for requirement, run, needs, stops_the_check in TRIALS:
        if requirement not in report.checks or requirement in report.failures:
            continue
        if not all(_holds(need, game) for need in needs):
            if requirement != "grid":  # an earlier trial of it is not enough
                report.checks[requirement] = None
            continue
        try:
            _run_safely(run, game)
        except (Broken, CannotTell) as result:
            report.record(requirement, result)
            if stops_the_check and isinstance(result, Broken):
                return
        else:
            if requirement not in report.doubts:
                report.checks[requirement] = True
    if _holds(MINES_FOUND, game):
        report.drawing = game.survey.losses[len(game.survey.losses) // 2].after.screen.figures
    if report.checks["click"] and not report.failures and game.survey.crashes:
        report.record("click", game.survey.crashes[0])
