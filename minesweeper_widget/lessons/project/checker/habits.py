"""What people really do in a game, as moves for a `Match`. Nothing here knows what is right."""

from collections.abc import Iterable, Iterator
from itertools import product
from random import Random

from ....model import FLAGGED, HIDDEN, SHOWN, Square
from .layout import EDGE
from .match import Match
from .requirements import START, Click

RANDOM_MOVES = 30
CORNERS = list(product((EDGE, 1 - EDGE), repeat=2))  # of a square, as shares of its sides
SPOTS = [*CORNERS, (0.25, 0.25), (0.75, 0.75), (0.5, 0.5)]


def play_like_a_person(match: Match) -> None:
    """Try all the habits, from the first click to the end."""
    survey, player = match.survey, match.player
    for step in survey.steps:
        match.judge(step.before, step.after)
    if "click" not in match.fouls:
        player.go_to(survey.fresh)
        _try_each(match, _aims(match))
    if "click" in match.fouls:
        return  # nothing else can be judged without knowing which square a click is for
    match.learn_flags()
    player.go_to(match.opening)
    _try_each(match, _on_each_kind_of_square(match))
    _click_far_away(match)
    if survey.mines:
        _go_on_after_a_loss(match)
        play_to_the_end(match)


def play_to_the_end(match: Match) -> None:
    """Play at random for a while, and then try every way to finish."""
    survey, player = match.survey, match.player
    player.go_to(match.opening)
    last = [survey.goal] if survey.rules.reach else _last_squares(match)
    _play_at_random(match, keeping_hidden=last)
    middle = player.now
    if survey.rules.reach:
        for edge in 0, 1:  # the bottom row and the right column, which index -1 leads to
            ends = {s for s in survey.safe if s[edge] == max(survey.goal) and 2 < s[1 - edge] < 16}
            if match.hurry(_clicks(survey.route(ends))):
                _click_far_away(match)
            player.go_to(middle)
    rest = survey.route({survey.goal})[:-1] if survey.rules.reach else survey.safe - set(last)
    hidden = set(match.squares(HIDDEN))
    if not match.hurry(_clicks(s for s in rest if s in hidden or survey.rules.reach)):
        return
    for number, square in enumerate(last):
        if player.now.screen.is_over:
            break
        _try_each(match, _near_the_end(match, last[number:]))
        if not match.play([Click(square)]):
            return
    if _can_flag(match) and not survey.rules.reach:
        match.hurry(_clicks(survey.mines, shift=True)[:-1])
        match.play([] if player.now.screen.is_over else _clicks(survey.mines, shift=True)[-1:])
    if match.win:
        player.go_to(match.win)
        match.play([click for square in sorted(survey.mines)[:2] for click in _both_ways(square)])


def _try_each(match: Match, sequences: Iterable[list[Click]]) -> None:
    """Play each sequence from here, and take it back."""
    here = match.player.now
    for clicks in list(sequences):
        # Only the last few of many flags are worth a look each.
        if match.hurry(clicks[:-4]):
            for click in clicks[-4:]:
                if match.player.now.screen.is_over or not match.play([click]):
                    break
        match.player.go_to(here)


def _aims(match: Match) -> Iterator[list[Click]]:
    """Yield clicks near the corners of squares, on their borders, and all around the board."""
    survey, layout, size = match.survey, match.player.layout, match.player.program.size
    last = layout.rows - 1
    squares = [(0, 1)] if survey.rules.reach else [(1, 2), (0, last), (last, 0), (last, last)]
    for square, spot in product(squares, [*CORNERS, (0.25, 0.75), (0.75, 0.25)]):
        yield [Click(square, pixel=layout.pixel(square, *spot))]
    # A flood or a mine could hide that a click on a border opens more than one square.
    numbered = {square for square in survey.safe if survey.count(square)}
    calm = [(r, c) for r, c in sorted(numbered) if {(r - 1, c), (r, c - 1)} <= numbered]
    for square in [(1, 1)] if survey.rules.reach else calm[:1] + calm[-1:] or [(2, 3)]:
        for across, down in (0, 0), (0, 0.5), (0.5, 0):
            x, y = layout.pixel(square, across, down)
            yield from ([Click(square, pixel=(x + shift, y + shift))] for shift in (-1, 0, 1))
    left, top, right, bottom = layout.whole
    xs = {0, left / 2, left + 2.5 * layout.width, (right + size) / 2, size - 1}
    ys = {0, top / 2, top + 3.5 * layout.height, (bottom + size) / 2, size - 1}
    for x, y in product(*(sorted({min(max(0, int(n)), size - 1) for n in ns}) for ns in (xs, ys))):
        yield [Click(layout.square_at(x, y), pixel=(x, y))]


def _on_each_kind_of_square(match: Match) -> Iterator[list[Click]]:
    """Yield clicks and shift-clicks on a shown square, on safe hidden ones, and on a mine."""
    survey, clickable = match.survey, match.clickable()
    for square in match.squares(SHOWN)[-1:]:
        yield [Click(square), Click(square, True), Click(square)]
    safe = [square for square in clickable if square not in survey.mines]
    for square in safe[:1] + safe[-1:] + [s for s in clickable if s in survey.mines][:1]:
        yield [Click(square, True), Click(square, True), Click(square, True)]
        if _can_flag(match):
            yield [Click(square, True), Click(square), Click(square, True), Click(square)]
    if survey.mines and not survey.rules.reach:
        yield _clicks(survey.mines, shift=True)
        yield _clicks(safe[: len(survey.mines)], shift=True)


def _near_the_end(match: Match, last: list[Square]) -> Iterator[list[Click]]:
    """Yield what a person may do when only the `last` squares are left."""
    survey, shown = match.survey, _clicks(match.squares(SHOWN)[-1:])
    yield shown * 2
    if _can_flag(match):
        yield _clicks(last, shift=True) + shown
        yield _clicks(last[1:], shift=True) + _clicks(last[:1])
    for mine in [square for square in match.clickable() if square in survey.mines][:1]:
        yield [Click(mine)]
        if _can_flag(match) and len(last) == 1:
            yield [Click(mine, True), Click(mine), Click(mine, True), Click(mine)]
    if _can_flag(match) and len(last) == 1 and not survey.rules.reach:
        yield _clicks(survey.mines, shift=True) + _clicks(last)
        yield _clicks(survey.mines, shift=True) + _clicks(last, shift=True) + shown


def _play_at_random(match: Match, keeping_hidden: list[Square]) -> None:
    """Show squares, click them again, and put flags anywhere. End with no flag on the board."""
    survey, player, random = match.survey, match.player, Random(0)
    for _ in range(RANDOM_MOVES // (2 if survey.rules.reach else 1)):
        before, clickable = player.now, [s for s in match.clickable() if s not in keeping_hidden]
        safe = [square for square in clickable if square in survey.safe]
        kinds = [(safe, False)] * 3 + [(match.squares(SHOWN), False)]
        if _can_flag(match):
            flagged = match.squares(FLAGGED)
            kinds += [(clickable, True), (flagged, False), (match.squares(SHOWN), True)]
        squares, shift = random.choice([kind for kind in kinds if kind[0]] or [([START], False)])
        square = random.choice(squares)
        spot = random.choice(SPOTS) if squares is safe else (0.5, 0.5)
        is_fair = match.play([Click(square, shift, player.layout.pixel(square, *spot))])
        if not is_fair or player.now.screen.is_over:
            player.go_to(before)
    for square in match.squares(FLAGGED):
        match.play([Click(square, True)])
        if any(text.text.strip() == "?" for text in player.now.screen.looks[square].texts):
            match.play([Click(square, True)])
    if match.squares(FLAGGED) or match.fouls.keys() & {"flag", "flag-protects"}:
        player.go_to(match.opening)


def _click_far_away(match: Match) -> None:
    """Click every square that is out of reach, with a flag on one that is not."""
    here, is_in_reach = match.player.now, match.referee.is_in_reach
    if not match.survey.rules.reach or here.screen.is_over or "reach" in match.fouls:
        return
    if not (_can_flag(match) and match.play(_clicks(match.clickable()[-1:], shift=True))):
        match.player.go_to(here)
    screen = match.player.now.screen
    far = [square for square in match.squares(HIDDEN) if is_in_reach(screen, square) is False]
    match.hurry(_clicks(far), are_ignored=True)
    match.player.go_to(here)


def _go_on_after_a_loss(match: Match) -> None:
    loss = match.survey.losses[0]
    match.player.go_to(loss.before)
    others = [square for square in match.clickable() if square != loss.square]
    mines = [square for square in others if square in match.survey.mines]
    match.player.go_to(loss.after)
    match.play([click for s in others[:1] + others[-1:] + mines[:1] for click in _both_ways(s)])


def _both_ways(square: Square) -> list[Click]:
    """Return a click, a shift-click, and another click in case a flag had to go first."""
    return [Click(square), Click(square, True), Click(square)]


def _last_squares(match: Match) -> list[Square]:
    """Return two safe squares to leave for the end. It is best if no flood can show them."""
    survey = match.survey
    hidden = [square for square in match.squares(HIDDEN) if square in survey.safe]

    def blanks_beside(square: Square) -> int:
        near = [square, *survey.around(square)]
        return sum(other in survey.safe and not survey.count(other) for other in near)

    return sorted(hidden, key=blanks_beside)[:2]


def _clicks(squares: Iterable[Square], shift: bool = False) -> list[Click]:
    in_order = sorted(squares) if isinstance(squares, set) else squares
    return [Click(square, shift) for square in in_order]


def _can_flag(match: Match) -> bool:
    return "flag" not in match.fouls
