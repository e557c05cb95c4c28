"""What the solver adds to a game on show: a hint, the chances, and a word after a loss."""

from dataclasses import replace
from math import dist

from .. import solver
from ..model import Game, Position, Square
from ..model.rules import within_reach
from ..model.wording import percent
from .game_display import HintMarks


def hint_for(game: Game) -> tuple[str, HintMarks]:
    """Return a sentence, and the marks that go with it."""
    if game.status != "playing":
        return "The game is over: press New game or Undo.", {}
    if is_first_click_safe(game):
        middle = game.board.rows // 2, game.board.cols // 2
        return "Your first click is safe wherever it is. Try the middle.", {middle: ("hint",)}
    if (square := undone_first_click(game)) and _can_open(game, square):
        reason = f"Your first click showed that {square} is safe, and Undo moves no mine."
        advice = " Take its flag off." if square in game.field.flagged else ""
        return reason + advice, {square: ("hint",)}
    hint, mines, safe = solver.explain(game.position())
    marks: HintMarks = dict.fromkeys(hint.because, ("because",))
    marks.update(dict.fromkeys(mines, ("proved mine",)))
    marks.update(dict.fromkeys(safe, ("proved safe",)))
    return hint.reason, marks | {hint.square: ("hint",)}


def is_first_click_safe(game: Game) -> bool:
    return game.mines_may_move and (game.setup.first_click != "any" or game.setup.no_guess)


def undone_first_click(game: Game) -> Square | None:
    """Return the square of the first click, if that was safe and is hidden again.

    A no-guess board needs no guess only from this square.
    """
    square = game.first_reveal
    is_hidden_again = game.undos and square not in game.field.shown
    return square if is_hidden_again and square not in game.board.mines else None


def _can_open(game: Game, square: Square) -> bool:
    return within_reach(square, game.field.shown, game.rules.reach)


def _remembering_first_click(game: Game, position: Position) -> Position:
    """Return the position together with the squares that the first click showed to be safe."""
    square, board = game.first_reveal, game.board
    if square is None or square in board.mines:
        return position
    safe = {square, *position.rules.also_safe(board.rows, board.cols)}
    if board.count(*square) == 0:
        safe.update(board.neighbors(*square))
    return replace(position, rules=replace(position.rules, also_safe=lambda rows, cols: safe))


def chances_for(game: Game) -> dict[Square, float]:
    """Return the chance of a mine on each hidden square, while there is one to speak of."""
    if game.status != "playing" or is_first_click_safe(game):
        return {}
    return solver.probabilities(_remembering_first_click(game, game.position()))


def explain_loss(game: Game) -> str:
    """Say whether a loss was bad luck, going by what was known just before it."""
    fatal = game.field.shown & game.board.mines
    if not fatal or not fatal <= game.last_changed:
        return ""
    try:
        before = _remembering_first_click(game, _before_last_move(game))
        chances = solver.probabilities(before)
    except ValueError:  # too tangled, or the numbers come from a student's code and are wrong
        return ""
    shown, reach = set(before.counts), game.rules.reach
    choices = {s: chance for s, chance in chances.items() if within_reach(s, shown, reach)}
    risk, least = max(chances[square] for square in fatal), min(choices.values(), default=1)
    said = "That square had to be a mine" if risk == 1 else f"The risk there was {percent(risk)}"
    if least == 0:
        safe = min((s for s in choices if choices[s] == 0), key=lambda s: dist(s, min(fatal)))
        return f"{said}, and a safe square was known: {safe}."
    if percent(risk) == percent(least):
        return f"Bad luck: no square was certainly safe, and none was safer. {said}."
    if risk == 1:
        return f"{said}. No square was certainly safe, but the best guess was {percent(least)}."
    return f"Bad luck: no square was certainly safe. {said}, and {percent(least)} at best."


def _before_last_move(game: Game) -> Position:
    position = game.position()
    lines = [list(line.replace("*", "#")) for line in position.lines]
    for row, col in game.last_changed:
        lines[row][col] = "#"
    return replace(position, lines=tuple(map("".join, lines)))
