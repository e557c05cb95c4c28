"""The trials of the two requirements that only the `path` rules have."""

from ..requirements import START, CannotTell
from ..survey import hidden_squares
from .game import GameOnTrial
from .mines import games_with_an_odd_goal, mines_seen, signs_of_a_mine


def start_is_shown(game: GameOnTrial) -> None:
    if START in hidden_squares(game.fresh, game.rules):
        raise game.fresh.broken(
            "In a new game, the top left square looks hidden.", START, sign="missing"
        )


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
            if is_a_win:  # or the later trials would count it as a mine
                survey.mines.remove(square)
                survey.safe.add(square)
            says = 'In this game, a click on the bottom right square gives "Boom!".'
            raise after.broken(says, square, "wins" if is_a_win else "")
