"""The trials of putting a flag on and taking it off, and of a click on a flag."""

from .....model import Square
from ..survey import Probe
from .game import GameOnTrial


def flag(game: GameOnTrial) -> None:
    player = game.player
    for square, before, after in _places_to_try(game):
        player.go_to(before)
        hidden, shown = before.screen.looks[square], after.screen.looks[square]
        flagged = player.click(square, shift=True)
        if flagged.screen.won and not flagged.screen.lost:
            continue  # that is for the trial of `wins`
        if flagged.screen.looks[square] == hidden:
            raise flagged.broken(f"A shift-click on square {square} draws no flag there.", square)
        if flagged.screen.lost or flagged.screen.looks[square] == shown:
            raise flagged.broken(f"A shift-click shows square {square}, as a click does.", square)

        unflagged = player.click(square, shift=True)
        if unflagged.screen.looks[square] != hidden and not _is_hidden_after_all(game, square):
            says = f"After a second shift-click, square {square} does not look hidden again."
            raise unflagged.broken(says, square)

        if not after.screen.is_over:
            player.go_to(after)
            if player.click(square, shift=True).screen.looks[square] != shown:
                says = f"A shift-click changes square {square}, which was already shown."
                raise player.now.broken(says, square)


def _is_hidden_after_all(game: GameOnTrial, square: Square) -> bool:
    """Return whether a square is hidden under a frame, or a question mark after the flag."""
    player = game.player
    second = player.now
    if second.screen.is_over:
        return False
    has_changed = player.click(square, shift=True).screen.looks != second.screen.looks
    if any(detail.text == "?" for detail in second.screen.looks[square]):
        return has_changed
    return has_changed and player.click(square, shift=True).screen.is_like(second.screen)


def flag_protects(game: GameOnTrial) -> None:
    player = game.player
    for square, before, _ in _places_to_try(game):
        player.go_to(before)
        flagged = player.click(square, shift=True)
        if not player.click(square).screen.is_like(flagged.screen):
            says = f"Square {square} had a flag, but a click on it changed the game."
            raise player.now.broken(says, square)


def _places_to_try(game: GameOnTrial) -> list[Probe]:
    """Return a few safe squares and a mine. A game may allow no flag before its first click."""
    survey = game.survey
    first = survey.plain_steps[0]
    later = [s for s in survey.plain_steps[1:] if _was_not_shown(s)]
    mines = [s for s in survey.losses if len(s.before.history) >= len(first.after.history)]
    mines = [step for step in mines if survey.is_hidden(step.square, step.before)]
    return later[:2] + mines[:1] or [first]


def _was_not_shown(step: Probe) -> bool:
    """Return whether a click showed its square, and did not only put a frame around it."""
    square, before, after = step.square, step.before.screen, step.after.screen
    new_numbers, look = after.numbers(square) - before.numbers(square), before.looks[square]
    return bool(new_numbers) or not set(look) <= set(after.looks[square]) or not look
