"""The trials of the two requirements that only the `path` rules have."""

from .....model import Square
from ..requirements import CannotTell
from ..survey import hidden_squares
from .game import GameOnTrial
from .mines import games_with_an_odd_goal, mines_seen, signs_of_a_mine

START = (0, 0)


def start_is_shown(game: GameOnTrial) -> None:
    if START in hidden_squares(game.fresh, game.rules):
        raise game.fresh.broken("In a new game, the top left square looks hidden.", START)


def corners_are_safe(game: GameOnTrial) -> None:
    survey, signs = game.survey, signs_of_a_mine(game)
    if survey.goal not in survey.mines:
        if not signs:
            raise CannotTell("The checker needs to see the mines at the end of a lost game.")
        for _, end in game.lost_games:
            if START in mines_seen(end, signs):
                raise end.broken("In this game, the top left square has a mine.", START)
        for fresh in games_with_an_odd_goal(game)[:1]:
            survey = game.survey_of(fresh)
    for square, _, after in survey.losses:
        if square == survey.goal:
            # A goal that looks the same in every lost game is never a mine.
            is_a_win = signs and survey is game.survey and not games_with_an_odd_goal(game)
            says = 'In this game, a click on the bottom right square gives "Boom!".'
            raise after.broken(says, square, "wins" if is_a_win else "")


def reach(game: GameOnTrial) -> None:
    survey, player = game.survey, game.player
    hidden = survey.hidden_at_first - {START}
    too_far = [s for s in sorted(hidden, key=sum) if hidden.issuperset(survey.around(s))]
    if not too_far:
        raise CannotTell("The checker could not tell which squares are hidden.")
    # A negative index makes the far edges seem to be next to the start.
    last = game.rules.rows - 1
    edges = [s for s in too_far if last in s and (min(s) <= 1 or s == survey.goal)]
    player.go_to(survey.fresh)
    for square in too_far[:6] + too_far[6::100] + edges:
        _check_no_answer(game, square)

    for square, before, _ in survey.plain_steps[:1]:
        for beyond in set(too_far).intersection(survey.around(square)):
            player.go_to(before)
            player.click(square, shift=True)
            if game.verdicts.get("flag"):
                _check_no_answer(game, beyond)


def _check_no_answer(game: GameOnTrial, square: Square) -> None:
    before = game.player.now.screen
    after = game.player.click(square)
    if after.screen.is_over or after.screen.looks[square] != before.looks[square]:
        says = f"No shown square is next to square {square}, but a click on it changed the game."
        raise after.broken(says, square)
