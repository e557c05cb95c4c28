"""Runs the trials in order. One that needs what is broken is not tried, so a bug fails once."""

from collections.abc import Callable
from typing import NamedTuple

from ....model import Rules, validate
from ...guard import require_function
from ...guard.student_calls import Function
from ..window import canvas_size
from .program import Program
from .report import GameReport
from .requirements import GAMES, Broken, CannotTell, requirements_of
from .trials import endings, flags, mines, path, squares
from .trials.game import GameOnTrial
from .trials.new_game import new_game as new_game_trial


class PlannedTrial(NamedTuple):
    """A trial, with the requirement that it tries and those that it depends on."""

    requirement: str
    run: Callable[[GameOnTrial], None]
    needs: tuple[str, ...] = ()  # requirements that must be known to hold
    stops_the_check: bool = False  # if it fails, nothing else can be tried


TRIALS = [
    PlannedTrial("grid", squares.grid, stops_the_check=True),
    PlannedTrial("start", path.start_is_shown, stops_the_check=True),
    PlannedTrial("click", squares.click),
    PlannedTrial("grid", squares.mines_are_hidden, ("click",), stops_the_check=True),
    PlannedTrial("flag", flags.flag, ("click",)),
    PlannedTrial("flag-protects", flags.flag_protects, ("flag",)),
    PlannedTrial("reach", path.reach, ("click",)),
    PlannedTrial("loses", mines.loses, ("click",)),
    PlannedTrial("shows-mines", mines.shows_mines, ("loses",)),
    PlannedTrial("start", path.corners_are_safe, ("loses",)),
    PlannedTrial("mines", mines.mines, ("loses",)),
    PlannedTrial("numbers", squares.numbers, ("loses",)),
    PlannedTrial("wins", endings.wins, ("loses",)),
    PlannedTrial("stops", endings.stops, ("loses",)),
    PlannedTrial("new-game", new_game_trial, ("loses",)),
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
    program.lend_to(lambda: _run_trials(program, chosen, report))
    report.drawing = report.drawing or program.last_figures
    return report


def _run_safely(run: Callable[[GameOnTrial], None], game: GameOnTrial) -> None:
    """Run a trial, and raise `CannotTell` in place of an error in the checker's own code."""
    try:
        run(game)
    except (LookupError, ValueError, TypeError) as error:
        raise CannotTell(f"The checker could not follow this game ({error!r:.80}).") from error


def _run_trials(program: Program, rules: Rules, report: GameReport) -> None:
    try:
        game = GameOnTrial(program, rules)
    except (Broken, CannotTell) as result:
        report.record("grid", result)
        return
    game.verdicts, report.layout = report.checks, game.layout
    for requirement, run, needs, stops_the_check in TRIALS:
        if requirement not in report.checks or requirement in report.failures:
            continue
        if not all(report.checks[need] for need in needs):
            if requirement == "start":  # its first half is not enough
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
    if report.checks["loses"] and game.survey.losses:
        report.drawing = game.survey.losses[len(game.survey.losses) // 2].after.screen.figures
    if report.checks["click"] and not report.failures and game.survey.crashes:
        report.record("click", game.survey.crashes[0])
