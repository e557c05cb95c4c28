"""The trial of `new_game`: a game that follows another must be as good as the first."""

from .....model import Square
from ..player import Checkpoint
from ..requirements import Broken, Click
from ..survey import Survey
from .endings import check_wins, match_to_the_end
from .game import MORE_SEEDS, GameOnTrial
from .mines import check_count, mines_seen, signs_of_a_mine
from .squares import check_numbers


def hides_again(game: GameOnTrial) -> None:
    """Try the part of `new_game` that a game needs before it has mines."""
    is_repeatable = _is_repeatable(game)
    game.player.go_to(game.survey.plain_steps[0].after)
    _start_again(game, is_repeatable)


def new_game(game: GameOnTrial) -> None:
    player, is_repeatable = game.player, _is_repeatable(game)
    if game.win:
        player.go_to(game.win)
        _start_again(game, is_repeatable)

    _lose_another_game(game)
    old_mines = mines_seen(player.now, signs_of_a_mine(game))
    fresh = _start_again(game, is_repeatable)
    # Even if it looks right, a count or a list may be left over. So it is played too.
    if not _plays_like_the_first(game):
        player.go_to(fresh)
        _check_in_full(game, old_mines)


def _is_repeatable(game: GameOnTrial) -> bool:
    """Say whether one seed gives one picture. A game may change its colors each time."""
    first = game.survey.fresh
    game.player.start(MORE_SEEDS[0])
    return game.player.press_new_game(first.seed).screen.is_like(first.screen)


def _lose_another_game(game: GameOnTrial) -> None:
    """Leave behind flags, shown squares and a loss."""
    player = game.player
    squares = sorted(game.survey.squares, key=sum)
    fresh, opened = player.start(MORE_SEEDS[0]).screen, player.click(squares[0]).screen
    hidden = [square for square in squares if opened.looks[square] is fresh.looks[square]]
    player.play(Click(square, shift=True) for square in hidden[4:5] + hidden[-5:-1])
    player.play(Click(square) for square in squares[:45])


def _start_again(game: GameOnTrial, is_repeatable: bool) -> Checkpoint:
    first = game.survey.fresh
    fresh = game.player.press_new_game(first.seed)
    if fresh.screen.is_over and (fresh.screen.lost or is_repeatable):
        word = "Boom!" if fresh.screen.lost else "Winner!"
        raise fresh.broken(f'After new_game, the canvas still says "{word}".')
    if is_repeatable:
        # With other mines, a flood from the starting square may rightly show other squares.
        are_mines_the_same = not game.rules.reach or _has_same_start(fresh, first)
        for square in sorted(game.survey.hidden_at_first):
            if are_mines_the_same and not game.survey.is_hidden(square, fresh):
                raise fresh.broken(f"After new_game, square {square} does not look hidden.", square)
    return fresh


def _has_same_start(fresh: Checkpoint, first: Checkpoint) -> bool:
    squares = [(0, 0), *first.screen.numbered_squares()]
    return all(fresh.screen.numbers(s) == first.screen.numbers(s) for s in squares)


def _plays_like_the_first(game: GameOnTrial) -> bool:
    survey = game.survey
    has_won = game.win and game.win.seed == survey.fresh.seed
    end = game.win if game.win and has_won else list(survey.shown.values())[-1]
    moves = [move for move in end.history if move]
    is_early = game.player.play(moves[:-1]).screen.is_over
    return not is_early and game.player.play(moves[-1:]).screen.is_like(end.screen)


def _check_in_full(game: GameOnTrial, old_mines: set[Square]) -> None:
    """Ask of the second game all that the first was found to do."""
    second = Survey(game.player, game.rules)
    if second.crashes and not game.survey.crashes:
        raise second.crashes[0]
    if second.ignored and not game.survey.ignored:
        square, _, after = second.ignored[0]
        raise after.broken(f"After new_game, a click does not show square {square}.", square)
    try:
        if game.verdicts.get("mines"):
            check_count(second)
            if len(old_mines & second.mines) > 0.7 * game.rules.mines:
                raise second.losses[0].after.broken("It has the mines of the last game.")
        if game.verdicts.get("numbers"):
            check_numbers(game, second)
        if game.verdicts.get("wins") and second.plain_steps and second.goal not in second.unknown:
            check_wins(match_to_the_end(game, second))
    except Broken as failure:
        failure.args = (f"The first game works, but the next does not. {failure}",)
        raise
