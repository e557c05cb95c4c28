"""One game: moves change the field, and the history takes them back."""

from . import validate
from .board import Board
from .clock import Clock
from .field import SHOWN, Changes, Field
from .formats import saved_game
from .formats.files import PathLike, write_whole
from .formats.text_rows import BoardText
from .moves import Action, Move, Status, Turn, moves_of
from .picture import Pictured
from .position import Position, position_of
from .rules import Rules, within_reach
from .setup import make_setup
from .squares import Square
from .steps import Steps
from .watchers import Watched


class Game(Pictured, Watched):
    """A game of Minesweeper. Each move returns the squares whose state it changed.

    - `rules`: "classic", "clear", "path", "home", or a `Rules` of your own.
    - `rows`, `cols`, `mines`: the size. The rules fill in any that you leave out.
    - `level`: "beginner", "intermediate" or "expert", in place of a size.
    - `board`: a `Board` or its text, in place of a size. Its mines never move.
    - `seed`: a whole number. The same seed and the same moves give the same game.
    - `flood`: whether revealing a blank also shows its neighbors.
    - `first_click`: the first square revealed is "safe", a blank ("opening"), or "any" square.
    - `steps`: a `Steps`, to play with functions of your own.

    >>> game = Game("clear", board="..../...*")
    >>> game.flag(1, 3)
    {(1, 3)}
    >>> len(game.reveal(0, 0))
    6
    >>> print(game)
    ..1#
    ..1F
    """

    def __init__(
        self,
        rules: str | Rules = "classic",
        *,
        rows: int | None = None,
        cols: int | None = None,
        mines: int | None = None,
        level: str | None = None,
        board: Board | BoardText | None = None,
        seed: int | None = None,
        flood: bool = True,
        first_click: str | None = None,
        steps: Steps | None = None,
        _saved: saved_game.Beginning | None = None,  # only `load` passes this
    ) -> None:
        Watched.__init__(self)
        if steps is None:
            steps = Steps()
        if not isinstance(steps, Steps):
            raise TypeError(f"steps must be a Steps, such as Steps(count=f), not {steps!r}.")
        self.steps = steps
        self._flood = validate.boolean("flood", flood)
        self.flood_at_start = self._flood
        if _saved is None:
            self.setup = make_setup(rules, rows, cols, mines, level, board, seed, first_click)
            first_board = self.setup.board
            if first_board is None:
                first_board = self._lay_mines()
            self.mines_may_move = self.setup.board is None and len(self.setup.start) == 0
        else:
            self.setup, first_board, self.mines_may_move = _saved
        self.rules = self.setup.rules
        self.field = Field(first_board, self.steps.count, self.setup.goal)
        self.clock = Clock()
        self.undos = 0
        self.first_reveal: Square | None = None  # the square whose reveal fixed the mines
        self._done: list[Turn] = []
        self._undone: list[Turn] = []
        for square in sorted(self.setup.start):
            self._show(square, reverse={})
        self._status = self._status_after(self.field.shown)

    # Where the mines come from. The solver's `NoGuessGame` has its own way.

    def _lay_mines(self) -> Board:
        return self.steps.lay_mines(self.setup)

    def _clear_first_click(self, square: Square) -> Board:
        return self.steps.clear_first_click(self.setup, self.board, square)

    # What the game is like now

    @property
    def board(self) -> Board:
        return self.field.board

    @property
    def status(self) -> Status:
        return self._status

    @property
    def mines_left(self) -> int:
        """The number of mines minus the number of flags, right or wrong."""
        return len(self.board.mines) - len(self.field.flagged)

    @property
    def elapsed(self) -> float:
        """Seconds from the first move to now, or to the end."""
        return self.clock.seconds

    @property
    def moves(self) -> list[Move]:
        """The moves that led here, oldest first."""
        return moves_of(self._done)

    @property
    def undone(self) -> list[Move]:
        """The moves that `redo` would make, the next one first."""
        return list(reversed(moves_of(self._undone)))

    @property
    def last_changed(self) -> set[Square]:
        """The squares that the latest of `moves` changed."""
        if len(self._done) == 0:
            return set()
        return set(self._done[-1].changes)

    @property
    def can_undo(self) -> bool:
        return len(self._done) > 0

    @property
    def flood(self) -> bool:
        """Whether a blank shows its neighbors. It may be changed during a game."""
        return self._flood

    @flood.setter
    def flood(self, on: bool) -> None:
        self._flood = validate.boolean("flood", on)
        self._tell_watchers(set())

    def position(self) -> Position:
        """Return what the player knows."""
        is_over = self._status != "playing"
        return position_of(self.field, self.rules, self.setup.never_mined, is_over)

    def to_text(self) -> str:
        """Return the marks that the player sees, a line per row. `Position` lists them."""
        return self.position().to_text()

    # Moves

    def reveal(self, row: int, col: int) -> set[Square]:
        """Show a square. A mine loses."""
        return self._play("reveal", row, col)

    def flag(self, row: int, col: int) -> set[Square]:
        """Put a flag on a square, or take it off."""
        return self._play("flag", row, col)

    def chord(self, row: int, col: int) -> set[Square]:
        """Reveal the hidden neighbors of a number that has exactly that many flags around it."""
        return self._play("chord", row, col)

    def resign(self) -> set[Square]:
        """Give up, which loses."""
        if self._status != "playing":
            return set()
        return self._record(Move("resign", None, self.flood), {}, "lost")

    def _play(self, action: Action, row: int, col: int) -> set[Square]:
        """Make a move in full or, if a step raises an error, not at all."""
        square = validate.square((row, col), self.board.rows, self.board.cols)
        if self._status != "playing":
            return set()
        old_field = self.field
        reverse: Changes = {}  # the old state of each square that the move changes
        try:
            if action == "reveal":
                self._reveal(square, reverse)
            elif action == "chord":
                self._chord(square, reverse)
            else:
                self._flag(square, reverse)
            if len(reverse) == 0:
                return set()
            status = self._status_after(set(reverse))
        except BaseException as error:  # any error, and also the Interrupt button
            self._take_back(reverse, old_field)
            self._tell_of_failure(error)
            raise
        return self._record(Move(action, square, self.flood), reverse, status)

    def _take_back(self, reverse: Changes, old_field: Field) -> None:
        """Put the squares and the mines back as they were before a move that failed."""
        self.field.apply(reverse)
        if self.field != old_field:  # it was the first reveal, which moves mines
            self.field = old_field
            self.mines_may_move = True
            self.first_reveal = None

    def _reveal(self, square: Square, reverse: Changes) -> None:
        """Show the square if that is allowed. It fills in `reverse`, as the next four do."""
        if not self.steps.can_reveal(self.rules, self.field, square):
            return
        if self.mines_may_move:  # only at the first reveal, on a random board with no start
            self.field = self.field.moved_to(self._clear_first_click(square))
            self.mines_may_move = False
            self.first_reveal = square
        self._show(square, reverse)

    def _flag(self, square: Square, reverse: Changes) -> None:
        if within_reach(square, self.field.shown, self.rules.flag_reach):
            self._apply(self.steps.toggle_flag(self.field, square), reverse)

    def _chord(self, square: Square, reverse: Changes) -> None:
        field = self.field
        if square not in field.shown or field.flags_around(square) != field.count(square):
            return
        # Choose first, because showing one square can bring another within reach.
        allowed = []
        for neighbor in self.board.neighbors(square[0], square[1]):
            if self.steps.can_reveal(self.rules, field, neighbor):
                allowed.append(neighbor)
        for neighbor in allowed:
            self._show(neighbor, reverse)

    def _show(self, square: Square, reverse: Changes) -> None:
        if square in self.board.mines or not self.flood:
            self._apply({square: SHOWN}, reverse)
        elif square not in self.field.shown:
            self._apply(self.steps.flood(self.field, square), reverse)

    def _apply(self, changes: Changes, reverse: Changes) -> None:
        """Write the old states in `reverse`, and then change the field.

        In that order, a move that is interrupted half way can still be taken back.
        """
        for square in changes:
            old_state = self.field.state(square)
            if old_state != changes[square] and square not in reverse:  # keep the oldest state
                reverse[square] = old_state
        self.field.apply(changes)

    def _status_after(self, changed: set[Square]) -> Status:
        for square in changed:
            if square in self.board.mines and square in self.field.shown:
                return "lost"
        if self.steps.is_won(self.rules, self.field):
            return "won"
        return "playing"

    # History

    def undo(self) -> set[Square]:
        """Take back the last move, also after the end. No mine moves."""
        if self.can_undo:
            self.undos += 1
        return self._move_in_history(self._done, self._undone)

    def redo(self) -> set[Square]:
        """Make the last undone move again."""
        return self._move_in_history(self._undone, self._done)

    def _record(self, move: Move, reverse: Changes, status: Status) -> set[Square]:
        self._done.append(Turn(move, reverse, self._status))
        self._undone.clear()
        return self._finish_move(status, set(reverse))

    def _move_in_history(self, source: list[Turn], destination: list[Turn]) -> set[Square]:
        """Apply the last turn of `source`, and put its reverse at the end of `destination`."""
        if len(source) == 0:
            return set()
        turn = source.pop()
        reverse = self.field.apply(turn.changes)
        destination.append(Turn(turn.move, reverse, self._status))
        return self._finish_move(turn.status, set(turn.changes))

    def _finish_move(self, status: Status, changed: set[Square]) -> set[Square]:
        self._status = status
        self.clock.run(status == "playing")
        self._tell_watchers(changed)
        return changed

    # Files

    def save(self, path: PathLike) -> None:
        """Write the game, with its history and its time, as JSON."""
        write_whole(path, saved_game.to_json(self).encode())

    @classmethod
    def load(cls, path: PathLike) -> "Game":
        """Restore a saved game. Its clock runs again from the next move."""
        return saved_game.load(path, cls)

    def __repr__(self) -> str:
        return f"<Game {self.rules.name!r} {self.board.rows}×{self.board.cols}, {self._status}>"
