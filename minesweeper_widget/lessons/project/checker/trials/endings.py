"""The trials of winning, and of what may happen after the end."""

from .....model import Square
from ..player import Checkpoint, Player
from ..requirements import CannotTell, Click
from ..survey import Survey
from .game import FIRST_SEEDS, GameOnTrial


def wins(game: GameOnTrial) -> None:
    game.require_a_safe_flood()
    survey = game.survey
    if not game.rules.reach and not survey.unknown and len(survey.mines) != game.rules.mines:
        raise CannotTell("A win may depend on the number of mines, which is wrong.")
    if game.rules.reach:
        for seed in FIRST_SEEDS[:2]:  # mines may close off the goal
            if survey.goal not in survey.safe and _is_goal_closed_off(survey):
                check_no_early_win(survey)
                survey = game.survey_of(game.player.start(seed))
    game.win = check_wins(game, survey)


def check_wins(game: GameOnTrial, survey: Survey) -> Checkpoint:
    """Return the moment at which the surveyed game is won."""
    for square, _, after in survey.losses:
        if after.screen.won:
            raise after.broken('A lost game says "Winner!" as well as "Boom!".', square)
    if game.rules.reach:
        return _walk_to_the_goal(survey)
    return _clear_the_board(game.player, survey, can_flag=bool(game.verdicts.get("flag")))


def _is_goal_closed_off(survey: Survey) -> bool:
    has_crashed = any(crash.square == survey.goal for crash in survey.crashes)
    is_reached = has_crashed or survey.silent_wins
    return not is_reached and not any(step.after.screen.won for step in survey.steps)


def check_no_early_win(survey: Survey) -> None:
    for square, _, after in survey.steps:
        if after.screen.won and survey.goal not in survey.flood_from(square):
            raise after.broken('"Winner!" came before the bottom right square was shown.', square)


def _walk_to_the_goal(survey: Survey) -> Checkpoint:
    check_no_early_win(survey)
    if survey.crashes:
        raise survey.crashes[0]
    says = 'The bottom right square is reached, with no "Winner!".'
    if survey.silent_wins:
        raise survey.silent_wins[0].after.broken(says, survey.goal)
    for square, _, after in survey.steps:
        if square == survey.goal and not after.screen.won:
            raise after.broken(says, square)
    for step in survey.steps:
        if step.after.screen.won:
            return step.after
    raise CannotTell("In the games that the checker tried, mines closed off the goal.")


def _clear_the_board(player: Player, survey: Survey, can_flag: bool) -> Checkpoint:
    """Win with the flags last and with the flags first. A game may or may not need them."""
    opening = survey.plain_steps[0].after
    mines = sorted(survey.mines)
    # Blanks go first, so that no flood makes the last click show more than one square.
    safe = sorted(set(survey.squares) - survey.mines, key=lambda s: (survey.count(s), s))
    hidden = [square for square in safe if survey.is_hidden(square, opening)]
    shows, flags = [Click(square) for square in hidden], [Click(square, True) for square in mines]
    if not can_flag:
        player.go_to(opening)
        if not _play_to_the_end(player, survey, shows):
            raise CannotTell("Your game may need flags for a win, and they do not work yet.")
        return player.now

    player.go_to(opening)
    wrong_flags = [Click(square, True) for square in hidden + mines]
    for group in _in_groups(wrong_flags, len(mines)):
        if hidden and player.play(group).screen.won:
            raise player.now.broken('"Winner!" came while safe squares had flags on them.')
    for first, then in (flags, shows), (shows, flags):
        player.go_to(opening)
        if not _play_to_the_end(player, survey, first, then):
            says = 'Every safe square is shown and every mine has a flag, with no "Winner!".'
            raise player.now.broken(says, (first + then)[-1].square)
    return player.now


def _play_to_the_end(player: Player, survey: Survey, *parts: list[Click]) -> bool:
    """Return whether the moves win. Raise `Broken` if they win too soon."""
    may_be_shown: set[Square] = set()
    for moves in parts:
        for group in _in_groups(moves[:-2], 20) + _in_groups(moves[-2:], 1):
            before, after = player.now, player.play(group)
            clicked = {square for square, shift in group if not shift}
            may_be_shown |= clicked
            if after.screen.won:
                may_be_shown.update(*map(survey.flood_from, clicked))
                for square in sorted(set(survey.squares) - survey.mines - may_be_shown):
                    if survey.is_hidden(square, before):
                        says = f'"Winner!" came while the safe square {square} was still hidden.'
                        raise after.broken(says, square)
                return True
    return False


def _in_groups(moves: list[Click], size: int) -> list[list[Click]]:
    return [moves[start : start + size] for start in range(0, len(moves), size)]


def stops(game: GameOnTrial) -> None:
    survey = game.survey
    loss = survey.losses[0]
    clicks = len(loss.after.history)
    later = [step.square for step in survey.plain_steps if len(step.after.history) >= clicks]
    others = [step.square for step in survey.losses[1:2]]
    _check_nothing_changes(game.player, loss.after, later[:2] + others)
    if game.win:
        beside_shown = [step.square for step in survey.losses[:2]]
        _check_nothing_changes(game.player, game.win, beside_shown)


def _check_nothing_changes(player: Player, end: Checkpoint, squares: list[Square]) -> None:
    player.go_to(end)
    for square in squares:
        for shift in False, True, False:  # a flag may have to go before a click counts
            if not player.click(square, shift).screen.is_like(end.screen):
                what = "shift-click" if shift else "click"
                says = f"The game was over, but a {what} on square {square} changed it."
                raise player.now.broken(says, square)
