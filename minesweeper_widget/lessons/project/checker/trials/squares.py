"""The trials of the grid, the clicks and the numbers."""

from math import ceil

from .....model import Square
from .....model.wording import listed, plural
from ...drawings.figures import Box, Figure
from ...drawings.pixels import are_alike, paint, why_unseen
from ..layout import THIN, layouts_in
from ..looks import Look, number_in
from ..player import Checkpoint
from ..requirements import GAMES, Broken, CannotTell, Click, clicks_in
from ..survey import Survey
from .game import GameOnTrial
from .mines import mines_seen, signs_of_a_mine

MORE_BOARDS = 4  # one small board may have no mine where a wrong count would show


def grid(game: GameOnTrial) -> None:
    fresh, rules = game.fresh, game.rules
    if not fresh.screen.figures:
        raise fresh.broken("draw paints nothing on the canvas that it is given.")
    size, shape = game.player.program.size, (rules.rows, rules.cols)
    for whole in [found for found in layouts_in(fresh.screen.figures, 10**6) if found[:2] == shape]:
        side = ceil(max(whole.whole.right, whole.whole.bottom))
        if side > size + whole.width / 2 and not game.has_grid:
            raise fresh.broken(
                f"Your board needs a canvas of {side} pixels, but this one has {size}. Draw it "
                f"smaller, or give size={side} to window and to check_game."
            )
    if game.layouts and not game.has_grid:
        rows, cols = game.layouts[0][:2]
        says = f"The canvas shows {rows} rows and {cols} columns of squares."
        for name in [name for name in GAMES if GAMES[name].rows == rows == cols]:
            says += f' If your game is for the {name} rules, check it with rules="{name}".'
        raise fresh.broken(says)
    if fresh.screen.lost:
        raise fresh.broken('A new game already says "Boom!".', requirement="new-game")
    if fresh.screen.won:
        raise fresh.broken('A new game already says "Winner!".', requirement="wins")
    numbered = fresh.screen.numbered_squares()
    if numbered and (not rules.reach or len(numbered) > rules.rows * rules.cols / 3):
        raise fresh.broken(f"Square {numbered[0]} has a number before any click.", numbered[0])
    if not game.has_grid:
        raise CannotTell("The checker found no repeated shapes or lines to count.")
    covered = sorted(fresh.screen.covers, key=sum)
    for row, col in [(3, 3), *covered[:1], *covered[-1:]]:
        square = min(row, rules.rows - 2), min(col, rules.cols - 2)
        if _is_one_color(game, square):
            cover = fresh.screen.covers.get(square)
            why = "something covers them" if cover else "there is no line or gap between them"
            says = f"The squares around {square} are drawn, but cannot be seen: {why}."
            raise fresh.broken(says, square, drawn=[cover] if cover else [])


def _is_one_color(game: GameOnTrial, square: Square) -> bool:
    """Say whether a square and the three after it are one even patch in a new game."""
    (row, col), screen = square, game.fresh.screen
    if any(detail.kind in ("text", "image") for detail in screen.looks[square].details):
        return False
    left, top, right, bottom = game.layout.part((row, row + 1), (col, col + 1)).whole
    within = Box(left + THIN, top + THIN, right - THIN, bottom - THIN)
    colors = paint(screen.figures, within, side=2 * round(within.width)).colors
    return are_alike(colors, colors[:1, :1])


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
    if not game.has_grid and (not survey.plain_steps or "click" in game.match.fouls):
        raise CannotTell("The checker could not find the squares in the picture.")
    if not survey.plain_steps:
        steps = [step for step in survey.steps if not step.after.screen.is_over]
        if not steps:
            raise _ended_at_once(survey)
        step = steps[:2][-1]  # on (0, 0), a swap of the row and the column would not show
        click = clicks_in(step.after.history)[-1].in_words()
        before, after = step.before.screen.looks, step.after.screen.looks
        for other in [square for square in after if not after[square].is_like(before[square])][:1]:
            raise step.after.broken(f"{click} changes {other}, and not that square.", step.square)
        raise step.after.broken(f"{click} leaves it looking hidden.", step.square, sign="missing")
    game.require_no_foul("click")


def _ended_at_once(survey: Survey) -> Exception:
    requirement = "wins" if survey.safe - {(0, 0)} else "loses"
    step = survey.steps[-1]
    return step.after.broken("Every first click ends the game.", step.square, requirement)


def numbers(game: GameOnTrial) -> None:
    survey, signs = game.survey, signs_of_a_mine(game)
    if game.misplaced_number:
        raise game.misplaced_number
    check_numbers(game, survey)
    counted = dict(survey.counted)
    for square, moment, knows_mines in game.match.sightings:
        if knows_mines and square in counted:
            _check_number(game, moment, square, survey.mines)
        elif moment.screen.looks[square].has_a_lost_count:
            raise _wrong_number(game, moment, square, f"Square {square} is shown")
    if game.rules.reach or not signs:
        return
    for fresh, end in game.lost_games[:MORE_BOARDS]:
        mines = mines_seen(end, signs)
        edge = [s for s in survey.squares if len(survey.around(s)) < 8 and s not in mines]
        game.player.go_to(fresh)
        if not game.player.play(clicks_in(end.history)).screen.is_like(end.screen):
            return  # the first click places the mines, in a way that cannot be repeated
        game.player.go_to(fresh)
        after = game.player.play(map(Click, edge))
        if len(mines) == game.rules.mines and (0, 0) in edge and not after.screen.is_over:
            for square in edge:
                _check_number(game, after, square, mines)


def check_numbers(game: GameOnTrial, survey: Survey) -> None:
    shown = survey.counted
    if not any(_digits_on(game, after, square) for square, after in shown[-30:]) and not any(
        after.screen.numbers(square) for square, after in shown
    ):
        blank: set[Look] = set()
        numbered: set[Look] = set()
        for square, after in shown:
            (numbered if survey.count(square) else blank).add(after.screen.looks[square])
        if blank.isdisjoint(numbered):
            raise CannotTell("The checker can read only numbers that are written with fill_text.")
    # A missing number goes first. If it let a flood show mines, the survey took those as safe.
    for square, after in sorted(shown, key=lambda pair: bool(pair[1].screen.numbers(pair[0]))):
        if not _is_right(survey, after, square, survey.mines):
            game.player.go_to(survey.opening)
            way = survey.route({square}) if survey.rules.reach else [square]
            is_shown = game.player.now.screen.numbers(square) or survey.opening is after
            sooner = game.player.play([] if is_shown else map(Click, way))
            if not sooner.screen.is_over and not survey.is_hidden(square, sooner):
                _check_number(game, sooner, square, survey.mines)
            _check_number(game, after, square, survey.mines)


def _is_right(survey: Survey, moment: Checkpoint, square: Square, mines: set[Square]) -> bool:
    count = len(mines.intersection(survey.around(square)))
    return moment.screen.numbers(square) == ({count} if count else set())


def _check_number(
    game: GameOnTrial, moment: Checkpoint, square: Square, mines: set[Square]
) -> None:
    if not _is_right(game.survey, moment, square, mines):
        count = len(mines.intersection(game.survey.around(square)))
        has = f"Square {square} has {plural(count, 'mine') if count else 'no mine'} next to it"
        failure = _wrong_number(game, moment, square, has)
        failure.mines = mines
        raise failure


def _wrong_number(game: GameOnTrial, moment: Checkpoint, square: Square, fact: str) -> Broken:
    seen = moment.screen.numbers(square)
    for digit in [] if seen else _digits_on(game, moment, square)[-1:]:
        why, cover = why_unseen(digit, moment.screen.figures, game.player.program.size)
        says = f"{fact}. A number is written there, but cannot be seen"
        says += f": {why}." if why else "."
        return moment.broken(says, square, drawn=[digit, *filter(None, [cover])])
    says = f"{fact}, but it shows {listed(sorted(seen)) or 'no number'}."
    return moment.broken(says, square, sign="extra" if 0 in seen else "" if seen else "missing")


def _digits_on(game: GameOnTrial, moment: Checkpoint, square: Square) -> list[Figure]:
    """Return the numbers that are written on a square, whether or not they can be seen."""
    digits = [f for f in moment.screen.figures if f.text and number_in(f.text) is not None]
    return [digit for digit in digits if game.layout.square_at(*digit.box.middle) == square]
