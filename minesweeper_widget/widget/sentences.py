"""What the status line says."""

from ..model import FOUR_WAYS, Game, Square
from ..model.rules import within_reach
from ..model.wording import listed, plural
from ..view.tiles import has_final_mines
from .recent_games import RecentGames
from .solver_help import explain_loss, undone_first_click

NO_WAY = "This board has no safe way to the goal: mines close every one."


def status(games: RecentGames, show_mines: bool) -> str:
    """Return how the game stands and, on a new one, how to get the last one back."""
    game = games.now.game
    if game.status == "playing" and games.now.is_walled_off:
        sentence = NO_WAY
    elif game.status == "playing" and show_mines and not has_final_mines(game):
        sentence = "The mines will be shown after your first click, because it can move them."
    elif game.status == "playing" and undone_first_click(game) and not game.field.shown:
        sentence = "The mines stay where they are, so this time a first click can hit one."
    else:
        sentence = _aim_or_ending(game, games.now.helps)
    if games.earlier and not game.can_undo:
        return f"{sentence} Undo brings back your last game."
    return sentence


def _aim_or_ending(game: Game, helps: set[str]) -> str:
    """Return the aim, what a win still lacks, or how the game ended."""
    if game.status == "playing":
        return game.rules.advice(game.field) or game.rules.aim
    if game.status == "won":
        seconds = int(game.elapsed)
        won = f"You won in {plural(seconds, 'second') if seconds else 'under a second'}"
        named = [*sorted(helps), *(["undo"] if game.undos else [])]
        return f"{won}, with the help of {listed(named)}." if named else f"{won}!"
    if stepped_on := game.field.shown & game.board.mines:
        return f"Boom! There was a mine at {min(stepped_on)}. {explain_loss(game)}".strip()
    if not has_final_mines(game):
        return "You gave up before the first click, so the mines have no places yet."
    return "You gave up. Here are the mines."


def why_ignored(game: Game, action: str, square: Square) -> str:
    """Return why a reveal, flag or chord on this square did nothing."""
    state = game.field.state(square)
    if action == "chord":
        return _why_no_chord(game, square)
    if state == "shown":
        return "That square is already shown. Double-click a number to reveal around it."
    if state == "flagged" and action == "reveal":
        return "That square is flagged. Take the flag off to reveal it."
    reach = game.rules.reach if action == "reveal" else game.rules.flag_reach
    if not within_reach(square, game.field.shown, reach):
        verb = "revealed" if action == "reveal" else "flagged"
        diagonals = ", and diagonals do not count" if reach == FOUR_WAYS else ""
        return f"Only squares next to a shown one can be {verb}{diagonals}."
    return f"The rules allow that, but nothing changed. Look at your code that should {action} it."


def _why_no_chord(game: Game, square: Square) -> str:
    if square not in game.field.shown:
        return "Only a shown number can reveal the squares around it."
    count = game.field.count(square)
    flags = game.field.flags_around(square)
    if flags != count:
        return f"That square needs exactly {plural(count, 'flag')} around it, and has {flags}."
    return "There is nothing within reach to reveal around that square."
