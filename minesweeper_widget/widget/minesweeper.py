"""The game widget: gestures become moves, and the moves' changes become tiles."""

from collections.abc import Callable
from typing import Any

from ..model import Game, Rules, Square, validate
from ..solver.no_guess import check_can_begin
from ..view import Theme, picture_of
from ..view.hold import DRAWING
from ..view.theme import find_theme
from ..view.tiles import has_final_mines, tiles_of
from ..view.words import IN_A_GAME, board_table, describe, words_of
from . import sentences, solver_help
from .board_view import BoardView, check_drawable, numbered
from .controls import Controls, StatusLine
from .game_arguments import Arguments, make_game, next_arguments
from .game_display import GameDisplay
from .gestures import Gestures
from .panel import Panel
from .recent_games import RecentGames
from .settings import Settings

TITLE = "Minesweeper board"
KEYS = "Arrow keys move, Enter reveals, F flags, Escape leaves."
MIN_WIDTH = 400  # pixels that the controls need
EDGE_WIDTH = 24  # pixels that the row numbers and the board's shadow take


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

        self._games = RecentGames(game)
        self._gestures = Gestures()
        self._board = BoardView(
            TITLE, self._on_input, lambda: self._controls.set_clock(self.game), KEYS, IN_A_GAME
        )
        self._display = GameDisplay(self._board.painter)
        self._controls = Controls()
        self._status = StatusLine()
        self._settings = Settings(self._start_from_form)
        super().__init__([self._controls, numbered(self._board), self._status, self._settings])
        self.add_class("minesweeper")

        self._settings.show_theme(theme)
        self._settings.show_mines = show_mines
        self._show_game()
        self._connect_controls()

    def _connect_controls(self) -> None:
        controls, settings = self._controls, self._settings
        controls.new_game.on_click(lambda _: self._run_and_report(self.new_game))
        controls.undo.on_click(lambda _: self._run_and_report(self.undo))
        controls.give_up.on_click(lambda _: self._run_and_report(self.game.resign))
        controls.hint.on_click(lambda _: self._run_and_report(self.hint))
        settings.observe(lambda change: setattr(self.game, "flood", change.new), "flood")
        settings.observe(lambda _: self._on_change(None), ["show_mines", "show_chances"])
        settings.observe(lambda _: self._lay_out(), "theme")

    # For programs

    @property
    def game(self) -> Game:
        """The game in hand. A move made on it from code is drawn too."""
        return self._games.now.game

    @property
    def flag_mode(self) -> bool:
        """Whether a plain click flags."""
        return bool(self._controls.flag_mode.value)

    @flag_mode.setter
    def flag_mode(self, on: bool) -> None:
        self._controls.flag_mode.value = validate.boolean("flag_mode", on)

    @property
    def show_mines(self) -> bool:
        """Whether hidden mines are drawn, once the first click cannot move them."""
        return self._settings.show_mines

    @show_mines.setter
    def show_mines(self, on: bool) -> None:
        self._settings.show_mines = validate.boolean("show_mines", on)

    @property
    def show_chances(self) -> bool:
        """Whether each hidden square shows its chance of a mine."""
        return self._settings.show_chances

    @show_chances.setter
    def show_chances(self, on: bool) -> None:
        self._settings.show_chances = validate.boolean("show_chances", on)

    @property
    def theme(self) -> Theme:
        """The look of the board. Set it to a `Theme` or the name of one."""
        return self._settings.chosen_theme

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
        self._start(make_game(next_arguments(self.game, changes)))

    def undo(self) -> None:
        """Take back a move or, if there is none, bring back the game before this one."""
        if self.game.can_undo:
            self.game.undo()
        elif self._games.earlier:
            self._change_game(self._games.go_back)
            self._status.say(f"Your last game is back. {self.message}")

    def redo(self) -> None:
        """Take back an `undo`."""
        if self.game.undone:
            self.game.redo()
        elif self._games.later:
            self._change_game(self._games.go_forward)

    def hint(self) -> None:
        """Mark a good move and the numbers and mines that it rests on, and give the reason."""
        sentence, marks = solver_help.hint_for(self.game)
        if marks and not solver_help.is_first_click_safe(self.game):
            self._games.now.helps.add("hints")
        self._display.mark(self.game, marks)
        self._status.say(sentence)
        for square in marks:
            if "hint" in marks[square]:
                self._board.scroll_to(square)
        self._board.show_status()

    def report(self, problem: str) -> None:
        """Show a problem under the board, until the next move."""
        self._status.say(problem, problem=True)
        self._board.show_status()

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

    def _picture_in_words(self) -> str:
        return board_table(TITLE, words_of(tiles_of(self.game), IN_A_GAME))

    def _start(self, game: Game) -> None:
        self._change_game(lambda: self._games.start(game))

    def _change_game(self, change: Callable[[], None]) -> None:
        self.game.unwatch(self._on_change)
        change()
        self._show_game()

    def _show_game(self) -> None:
        self.game.watch(self._on_change)
        self._gestures, self.flag_mode = Gestures(), False
        self._settings.show_setup(self.game.setup)
        self._controls.set_clock(self.game)
        self._lay_out()

    def _lay_out(self) -> None:
        self._board.reset(self.game.board.rows, self.game.board.cols, self.theme)
        self._on_change(None)
        width = f"calc(max({MIN_WIDTH}px, {self._board.layout.max_width}) + {EDGE_WIDTH}px)"
        self._controls.layout.width = self._settings.layout.width = width

    def _on_change(self, changed: set[Square] | None) -> None:
        """Bring everything up to date. None means that any square may look different."""
        game, chances, problem = self.game, {}, ""
        try:
            chances = solver_help.chances_for(game) if self.show_chances else {}
        except ValueError as error:
            problem = f"{error} Hint still offers the simple deductions."
        self._board.fit_window(has_labels=self.show_chances)
        self._display.draw(game, changed, self.show_mines, chances)
        if game.status == "playing":
            shows_mines = self.show_mines and has_final_mines(game)
            helps = {"shown mines": shows_mines, "shown chances": self.show_chances}
            self._games.now.helps.update(name for name in helps if helps[name])
        self._controls.follow(game, has_earlier_game=bool(self._games.earlier))
        self._settings.flood = game.flood
        if game.problem and changed is not None:
            self.report(game.problem)
        else:
            self._status.say(problem or sentences.status(self._games, self.show_mines))
            if problem or game.status != "playing":
                self._board.show_status()

    # From the page to the game

    def _on_input(self, gesture: str, square: Square) -> str:
        before = self.message
        self._run_and_report(lambda: self._handle_gesture(gesture, square))
        if gesture == "hint":  # the cursor has left this square
            return self.message
        rows, cols = self._board.shape  # undo may have brought back a smaller board
        square = min(square[0], rows - 1), min(square[1], cols - 1)
        tile = describe(self._display.tile(self.game, square), IN_A_GAME)
        news = self.message if self.message != before else ""
        return f"Row {square[0]}, column {square[1]}: {tile}. {news}".strip()

    def _handle_gesture(self, gesture: str, square: Square) -> None:
        game = self.game
        commands: dict[str, Callable[[], object]] = {
            "look": lambda: None,
            "undo": self.undo,
            "redo": self.redo,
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

    def _start_from_form(self, form: Arguments) -> None:
        game = make_game(next_arguments(self.game, form))
        if game.setup.no_guess and game.mines_may_move:
            check_can_begin(game.setup)  # or else every first click would be refused
        with DRAWING:
            self._start(game)

    def _run_and_report(self, action: Callable[[], object]) -> None:
        try:
            with DRAWING:
                action()
        except Exception as error:  # raised from a callback, it would appear in no cell
            self.report(str(error) or repr(error))
