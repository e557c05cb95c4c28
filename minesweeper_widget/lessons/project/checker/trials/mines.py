"""The trials of where the mines are, and of what happens on one."""

from collections import defaultdict

from .....model import Square
from .....model.wording import plural
from ..looks import Detail, Look
from ..player import Checkpoint
from ..requirements import START, Broken
from ..survey import Survey
from .game import MORE_SEEDS, GameOnTrial

MOST_COVERED = 0.25  # of the board, by a banner at the end


def shows_mines(game: GameOnTrial) -> None:
    game.require_a_safe_flood()
    survey = game.survey
    at_first = survey.fresh.screen
    for step in survey.losses[:3] + survey.losses[-1:]:
        looks, covered = step.after.screen.looks, _covered(survey, step.after)
        if len(covered) > MOST_COVERED * len(looks) and (under := survey.mines & covered):
            says = f"The game is lost, but something covers {plural(len(under), 'mine')}."
            cover = step.after.screen.covers[min(under)]
            failure = step.after.broken(says, min(under), drawn=[cover], sign="covered")
            raise _with_mines(failure, survey)
        of_safe = {looks[square] for square in survey.safe - {START} - covered} | survey.shown_looks
        for mine in sorted(survey.mines - {survey.goal} - covered):
            if any(looks[mine].is_like(other) for other in [at_first.looks[mine], *of_safe]):
                says = f"The game is lost, but the mine on square {mine} cannot be seen."
                raise _with_mines(step.after.broken(says, mine), survey)


def _covered(survey: Survey, end: Checkpoint) -> set[Square]:
    return end.screen.covers.keys() - survey.fresh.screen.covers.keys()


def _with_mines(failure: Broken, survey: Survey) -> Broken:
    failure.mines = survey.mines
    return failure


def mines(game: GameOnTrial) -> None:
    """Count one game's mines by stepping on them, and those of many more by looking."""
    game.require_a_safe_flood()
    survey = game.survey
    check_count(survey)
    signs = signs_of_a_mine(game)
    if not signs:
        other = game.survey_of(game.player.start(MORE_SEEDS[0]))
        check_count(other)
        if other.mines == survey.mines:
            raise _same_places(other.losses[0].after)
        return
    _check_count_in_picture(survey)
    pictured = [(fresh, mines_seen(end, signs)) for fresh, end in game.lost_games]
    # A banner may cover a few, so the game that is furthest from the right number goes first.
    for fresh, seen in sorted(pictured, key=lambda pair: -abs(len(pair[1]) - survey.rules.mines)):
        if len(seen | _mined_goal(game, fresh)) != game.rules.mines:
            other = game.survey_of(fresh)
            check_count(other, start_may_be_mined=START in seen)
            _check_count_in_picture(other)
            break  # one more survey is all that there is time for
    # A safe first click may move a few mines, even if the rest are always in the same places.
    if len(pictured) > 1:
        always = set.intersection(*[seen for _, seen in pictured])
        if len(always) > game.rules.mines / 2:
            raise _same_places(game.lost_games[0][1])


def _mined_goal(game: GameOnTrial, fresh: Checkpoint) -> set[Square]:
    """Return the goal if it seems to have a mine, which its own picture may cover."""
    return {game.survey.goal} if fresh in games_with_an_odd_goal(game) else set()


def games_with_an_odd_goal(game: GameOnTrial) -> list[Checkpoint]:
    """Return the games in whose last picture the goal differs from a safe goal."""
    survey = game.survey
    if not game.rules.reach:
        return []
    safe = _shapes(survey.losses[0].after, survey.goal)
    odd = [(fresh, end) for fresh, end in game.lost_games if _shapes(end, survey.goal) != safe]
    return [fresh for fresh, end in odd if not end.screen.numbers(survey.goal)]


def _shapes(moment: Checkpoint, square: Square) -> Look:
    return moment.screen.looks[square].plain


def _same_places(end: Checkpoint) -> Exception:
    return end.broken("Each new game has its mines in the same places.")


def check_count(survey: Survey, start_may_be_mined: bool = False) -> None:
    found, wanted = len(survey.mines), survey.rules.mines
    unknown = len(survey.unknown) + start_may_be_mined
    if survey.rules.reach and found + unknown == wanted - 1:
        unknown += _is_start_mined(survey)
    if survey.losses and (found > wanted or found + unknown < wanted):
        says = f"In this game the checker stepped on {plural(found, 'mine')}, not {wanted}."
        raise survey.losses[0].after.broken(says)


def _check_count_in_picture(survey: Survey) -> None:
    """Raise if a lost game shows too few mines, counting squares that a walk cannot reach."""
    if not survey.losses or not survey.unknown:
        return
    end, wanted = survey.losses[0].after, survey.rules.mines
    looks = end.screen.looks
    of_safe = {looks[square] for square in survey.safe}
    changed = {square for square in survey.unknown if not survey.is_hidden(square, end)}
    possible = {square for square in changed if looks[square] not in of_safe}
    # A mine on a corner may not be visible, and is for the trial of `start`.
    possible |= survey.mines | (survey.unknown & {survey.goal, *_covered(survey, end)})
    if len(possible) + _is_start_mined(survey) < wanted:
        seen = len(survey.mines | mines_seen(end, _signs(survey)))
        raise end.broken(f"This lost game shows {plural(seen, 'mine')}, not {wanted}.")


def _is_start_mined(survey: Survey) -> bool:
    """Return whether a lost game shows a mine on the start, which cannot be stepped on."""
    return START in mines_seen(survey.losses[0].after, _signs(survey)) if survey.losses else False


def signs_of_a_mine(game: GameOnTrial) -> set[Detail]:
    """Return the details that only a mine has in the picture of a lost game."""
    return _signs(game.survey) if game.verdicts.get("shows-mines") else set()


def _signs(survey: Survey) -> set[Detail]:
    on_mines: dict[Detail, set[Square]] = defaultdict(set)
    of_others: set[Detail] = set()
    for look in survey.shown_looks:  # the losses may all come before any of these is shown
        of_others.update(look.details)
    for step in survey.losses[:10] + survey.losses[-1:]:
        for square, look in step.after.screen.looks.items():
            if square in survey.mines:
                for detail in look.plain.details:
                    on_mines[detail].add(square)
            elif square in survey.safe and square != START:
                of_others.update(look.details)
    # What is on one mine alone may be a small "Boom!" that happens to lie there.
    of_mines = {detail for detail, squares in on_mines.items() if len(squares) > 1}
    return of_mines - of_others


def mines_seen(end: Checkpoint, signs: set[Detail]) -> set[Square]:
    return {square for square, look in end.screen.looks.items() if signs & look.details}
