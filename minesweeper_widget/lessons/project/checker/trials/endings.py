"""The trials of winning and losing."""

from .....model.wording import listed
from ...drawings.figures import Figure
from ...drawings.pixels import why_unseen
from ..habits import play_to_the_end
from ..match import Match
from ..player import Checkpoint
from ..requirements import Broken, CannotTell
from ..survey import Survey
from .game import FIRST_SEEDS, GameOnTrial


def loses(game: GameOnTrial) -> None:
    survey = game.survey
    if not survey.mines:
        raise _why_no_loss(survey)
    if game.other_word:
        loss = survey.losses[0]
        says = f'A click on a mine gives "{game.other_word}", but the word must be "Boom!".'
        raise loss.after.broken(says, loss.square, drawn=loss.after.screen.lost)
    # On one board a word may happen to lie on its own color, so most losses must agree.
    ends = [step.after for step in survey.losses[:1]] + [end for _, end in game.lost_games[:4]]
    unseen = [why for end in ends if (why := _unseen_word(game, end, end.screen.lost))]
    if len(unseen) > len(ends) / 2:
        raise unseen[0]
    game.require_no_foul("loses")


def _why_no_loss(survey: Survey) -> Exception:
    if survey.crashes:
        return survey.crashes[0]
    last = [step for step in survey.steps if step.changed_anything][-1]
    if _large_images(last.after) > _large_images(survey.fresh):
        return CannotTell('The checker can read "Boom!" only if it is written with fill_text.')
    says = 'The checker clicked every square that it could, and "Boom!" never appeared.'
    if _has_no_mines(survey):
        return last.after.broken(says, requirement="mines")
    return next((step for step in survey.ignored), last).after.broken(says)


def _large_images(moment: Checkpoint) -> int:
    return sum(figure.kind == "image" and figure.box.width > 64 for figure in moment.screen.figures)


def _has_no_mines(survey: Survey) -> bool:
    """Say whether the whole board was shown, and all of it looks blank."""
    looks = {step.after.screen.looks[step.square] for step in survey.plain_steps}
    return not survey.ignored and len(looks) == 1 and bool(survey.steps[-1].after.screen.won)


def _unseen_word(game: GameOnTrial, end: Checkpoint, texts: list[Figure]) -> Broken | None:
    """Return a failure if a word is written, but none of its texts can be seen."""
    reasons = []
    for text in texts:
        why, cover = why_unseen(text, end.screen.figures, game.player.program.size)
        if not why:
            return None
        reasons.append((why, cover))
    (why, cover), word = reasons[0], listed({text.text: 0 for text in texts}, "and")
    word = word if len(texts[0].text) > 1 else "".join(text.text for text in texts)
    says = f'"{word}" is written, but cannot be seen: {why}.'
    return end.broken(says, drawn=[texts[0], *filter(None, [cover])])


def wins(game: GameOnTrial) -> None:
    game.require_a_safe_flood()
    survey, match = game.survey, game.match
    if not game.rules.reach and not survey.unknown and len(survey.mines) != game.rules.mines:
        raise CannotTell("A win may depend on the number of mines, which is wrong.")
    for seed in FIRST_SEEDS[:2] if game.rules.reach else ():
        if "wins" not in match.fouls and _is_goal_closed_off(survey):
            survey = game.survey_of(game.player.start(seed))
            match = match_to_the_end(game, survey)
    game.win = check_wins(match)
    if unseen := _unseen_word(game, game.win, game.win.screen.won):
        raise unseen


def match_to_the_end(game: GameOnTrial, survey: Survey) -> Match:
    """Play another surveyed game, whose clicks and flags are known to work as in the first."""
    match = Match(game.player, survey, trusts_numbers=not game.misplaced_number)
    if "flag" in game.match.fouls:
        match.fouls["flag"] = game.match.fouls["flag"]
    for step in survey.steps:
        match.judge(step.before, step.after)
    match.learn_flags()
    play_to_the_end(match)
    return match


def check_wins(match: Match) -> Checkpoint:
    """Return the moment at which a match was won."""
    survey = match.survey
    if "wins" in match.fouls:
        raise match.fouls["wins"]
    if survey.crashes:
        raise survey.crashes[0]
    if survey.silent_wins:
        says = 'The bottom right square is reached, with no "Winner!".'
        raise survey.silent_wins[0].after.broken(says, survey.goal)
    if match.win:
        return match.win
    if survey.rules.reach:
        raise CannotTell("In the games that the checker tried, mines closed off the goal.")
    raise CannotTell("The checker could not play to a win, because of another fault.")


def _is_goal_closed_off(survey: Survey) -> bool:
    has_crashed = any(crash.square == survey.goal for crash in survey.crashes)
    is_reached = has_crashed or survey.silent_wins or survey.goal in survey.safe
    return not is_reached and not any(step.after.screen.won for step in survey.steps)
