"""The game widget: gestures become moves, and the moves' changes become tiles."""

from collections.abc import Callable
from typing import Any

from ..model import Game, Rules, Square, validate
from ..solver.no_guess import is_no_guess
from ..view import Theme, picture_of
from ..view.canvas import DRAWING
from ..view.geometry import square_size
from ..view.theme import find_theme
from ..view.tiles import describe
from . import advice, sentences
from .board_view import BoardView, check_drawable
from .controls import Controls, StatusLine
from .game_display import GameDisplay
from .gestures import Gestures
from .panel import Panel
from .recipe import make_game, next_arguments
from .settings import Settings

LABEL = "Minesweeper board. Arrow keys move, Enter reveals, F flags, Tab leaves."
MIN_WIDTH = 400  # pixels that the controls need


class Minesweeper(Panel):
    """A playable Minesweeper. Takes `Game`'s arguments, or a `game` that is already made.

    >>> w = Minesweeper("home", seed=7, theme="dark")
    >>> w.game
    <Game 'home' 20×20, playing>
    >>> w.close()
    """

    def __init__(
        self,
        rules: str | Rules | None = None,
        *,
        game: Game | None = None,
        theme: str | Theme = "green",
        show_mines: bool = False,
        no_guess: bool = False,
        **arguments: Any,
    ) -> None:
        # Check everything before making a widget, so that a refusal leaves nothing open.
        theme, show_mines = find_theme(theme), validate.boolean("show_mines", show_mines)
        if rules is not None:
            arguments["rules"] = rules
        if validate.boolean("no_guess", no_guess):
            arguments["no_guess"] = True
        if game is None:
            game = make_game(arguments)
        elif not isinstance(game, Game):
            raise TypeError(f"game must be a Game, not {game!r}.")
        elif arguments:
            raise ValueError(f"game already has its settings, so leave out {', '.join(arguments)}.")
        check_drawable(game.board.rows, game.board.cols)

        self._game = game
        self._gestures = Gestures()
        self._helps: set[str] = set()  # what a win will have to own up to
        self._board = BoardView(LABEL, self._on_input, lambda: self._controls.set_clock(self.game))
        self._display = GameDisplay(self._board.painter)
        self._controls = Controls()
        self._status = StatusLine()
        self._settings = Settings(self.new_game)
        super().__init__([self._controls, self._board, self._status, self._settings])
        self.add_class("minesweeper")

        self._settings.show_theme(theme)
        self._settings.show_mines.value = show_mines
        self._adopt(game)
        self._connect()

    def _connect(self) -> None:
        controls, settings = self._controls, self._settings
        controls.new_game.on_click(lambda _: self._attempt(self.new_game))
        controls.undo.on_click(lambda _: self._attempt(self.game.undo))
        controls.give_up.on_click(lambda _: self._attempt(self.game.resign))
        settings.flood.observe(lambda change: setattr(self.game, "flood", change.new), "value")
        controls.hint.on_click(lambda _: self._attempt(self.hint))
        settings.no_guess.observe(lambda _: self._attempt(self._switch_guessing), "value")
        for box in settings.show_mines, settings.show_chances:
            box.observe(lambda _: self._on_change(None), "value")
        settings.theme.observe(lambda _: self._lay_out(), "value")

    # For programs

    @property
    def game(self) -> Game:
        """The game in hand. A move made on it from code is drawn too."""
        return self._game

    @property
    def flag_mode(self) -> bool:
        """Whether a plain click flags."""
        return bool(self._controls.flag_mode.value)

    @flag_mode.setter
    def flag_mode(self, on: bool) -> None:
        self._controls.flag_mode.value = validate.boolean("flag_mode", on)

    @property
    def show_mines(self) -> bool:
        """Whether hidden mines are drawn."""
        return bool(self._settings.show_mines.value)

    @show_mines.setter
    def show_mines(self, on: bool) -> None:
        self._settings.show_mines.value = validate.boolean("show_mines", on)

    @property
    def show_chances(self) -> bool:
        """Whether each hidden square shows its chance of a mine."""
        return bool(self._settings.show_chances.value)

    @show_chances.setter
    def show_chances(self, on: bool) -> None:
        self._settings.show_chances.value = validate.boolean("show_chances", on)

    @property
    def theme(self) -> Theme:
        """The look of the board. Set it to a `Theme` or the name of one."""
        return find_theme(self._settings.theme.value or "green")

    @theme.setter
    def theme(self, theme: str | Theme) -> None:
        self._settings.show_theme(find_theme(theme))

    @property
    def message(self) -> str:
        """The text of the status line."""
        return self._status.text

    def new_game(self, rules: str | Rules | None = None, **changes: Any) -> None:
        """Start again with the next seed, and with any of `Game`'s arguments changed."""
        if rules is not None:
            changes["rules"] = rules
        no_guess = self._settings.no_guess.value and changes.get("board") is None
        changes.setdefault("no_guess", no_guess)
        game = make_game(next_arguments(self.game, changes))
        self.game.unwatch(self._on_change)
        self._adopt(game)

    def hint(self) -> None:
        """Mark a good move and the numbers that it rests on, and give the reason."""
        sentence, marks = advice.hint_for(self.game)
        if marks and not advice.is_first_click_safe(self.game):
            self._helps.add("hints")
        self._display.mark(self.game, marks)
        self._status.say(sentence)

    def report(self, problem: str) -> None:
        """Show a problem under the board, until the next move."""
        self._status.say(problem, problem=True)

    def picture(self) -> str | None:
        return picture_of(self.game, self.theme)

    def close(self) -> None:
        """Free every widget that this one made. The game can still be played from code."""
        if getattr(self, "comm", None) is not None:
            self.game.unwatch(self._on_change)
        super().close()

    def __repr__(self) -> str:
        return f"Minesweeper({self.game!r})"

    # From the game to the page

    def _adopt(self, game: Game) -> None:
        self._game, self._gestures, self._helps = game, Gestures(), set()
        game.watch(self._on_change)
        self.flag_mode = False
        self._settings.show_game(game)
        self._controls.set_clock(game)
        self._lay_out()

    def _lay_out(self) -> None:
        rows, cols = self.game.board.rows, self.game.board.cols
        width = max(MIN_WIDTH, cols * square_size(rows, cols))
        for part in self._controls, self._status, self._settings:
            part.layout.width = f"{width}px"
        self._board.reset(rows, cols, self.theme)
        self._on_change(None)

    def _on_change(self, changed: set[Square] | None) -> None:
        """Bring everything up to date. None means that any square may look different."""
        game, chances, problem = self.game, {}, ""
        try:
            chances = advice.chances_for(game) if self.show_chances else {}
        except ValueError as error:
            problem = f"{error} Hint still offers the simple deductions."
        self._display.draw(game, changed, self.show_mines, chances)
        if game.status == "playing":
            helps = {"shown mines": self.show_mines, "shown chances": self.show_chances}
            self._helps.update(name for name in helps if helps[name])
        self._controls.follow(game)
        self._settings.flood.value = game.flood
        self._status.say(problem or sentences.status(game, self._helps))

    # From the page to the game

    def _on_input(self, gesture: str, square: Square) -> str:
        before = self.message
        self._attempt(lambda: self._act(gesture, square))
        tile = describe(self._display.tile(self.game, square))
        news = self.message if self.message != before else ""
        return f"Row {square[0]}, column {square[1]}: {tile}. {news}".strip()

    def _act(self, gesture: str, square: Square) -> None:
        game = self.game
        commands: dict[str, Callable[[], object]] = {
            "look": lambda: None,
            "undo": game.undo,
            "redo": game.redo,
            "hint": self.hint,
            "new": self.new_game,
        }
        if gesture in commands:
            commands[gesture]()
        elif action := self._gestures.action(gesture, square, game, self.flag_mode):
            moves = {"reveal": game.reveal, "flag": game.flag, "chord": game.chord}
            # After the end, the line that says how it ended is worth more than a reproach.
            if not moves[action](*square) and game.status == "playing":
                self._status.say(sentences.why_ignored(game, action, square))

    def _switch_guessing(self) -> None:
        if self._settings.no_guess.value == is_no_guess(self.game.steps):
            return
        if self.game.can_undo:
            self._status.say("That setting starts with the next game.")
        else:
            self.new_game()

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            with DRAWING:
                action()
        except Exception as error:  # raised from a callback, it would appear in no cell
            self.report(str(error) or repr(error))
