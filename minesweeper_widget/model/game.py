"""One game: moves change the field, and the history takes them back."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from . import validate
from .board import Board
from .clock import Clock
from .field import SHOWN, Changes, Field
from .formats import saved_game
from .formats.files import PathLike, write_whole
from .moves import Action, Move, Status, Turn
from .picture import Pictured
from .position import Position, mark_of
from .rules import Rules, nowhere, within_reach
from .setup import make_setup
from .squares import Square, lines_of_marks
from .steps import Steps

Watcher = Callable[[set[Square]], None]


class Game(Pictured):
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
        board: Board | str | Sequence[str] | None = None,
        seed: int | None = None,
        flood: bool = True,
        first_click: str | None = None,
        steps: Steps | None = None,
        _saved: saved_game.Beginning | None = None,  # only `load` passes this
    ) -> None:
        self.steps = Steps() if steps is None else steps
        if not isinstance(self.steps, Steps):
            raise TypeError(f"steps must be a Steps, such as Steps(count=f), not {steps!r}.")
        self._flood = self.flood_at_start = validate.boolean("flood", flood)
        if _saved is None:
            self.setup = make_setup(rules, rows, cols, mines, level, board, seed, first_click)
            first_board = self.setup.board or self._lay_mines()
            self.mines_may_move = self.setup.board is None and not self.setup.start
        else:
            self.setup, first_board, self.mines_may_move = _saved
        self.rules = self.setup.rules
        self.field = Field(first_board, self.steps.count, self.setup.goal)
        self.clock = Clock()
        self.undos = 0
        self.first_reveal: Square | None = None  # the square whose reveal fixed the mines
        self.problem = ""  # why a move failed, if that is what the watchers were last told
        self._done: list[Turn] = []
        self._undone: list[Turn] = []
        self._watchers: list[Watcher] = []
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
        """Mines minus flags, right or wrong."""
        return len(self.board.mines) - len(self.field.flagged)

    @property
    def elapsed(self) -> float:
        """Seconds from the first move to now, or to the end."""
        return self.clock.seconds

    @property
    def moves(self) -> list[Move]:
        """The moves that led here, oldest first."""
        return [turn.move for turn in self._done]

    @property
    def undone(self) -> list[Move]:
        """The moves that `redo` would make, the next one first."""
        return [turn.move for turn in reversed(self._undone)]

    @property
    def last_changed(self) -> set[Square]:
        """The squares that the latest of `moves` changed."""
        return set(self._done[-1].changes) if self._done else set()

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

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
        board, is_over = self.board, self._status != "playing"
        lines = lines_of_marks(board.rows, board.cols, lambda s: mark_of(s, self.field, is_over))
        rules = self.rules
        if not board.mines.isdisjoint(self.setup.never_mined):
            rules = replace(rules, also_safe=nowhere)  # a given board need not keep that promise
        return Position(tuple(lines), len(board.mines), rules)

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
        before = self.field, self.mines_may_move, self.first_reveal
        reverse: Changes = {}  # the old state of each square that the move changes
        try:
            if action == "reveal":
                self._reveal(square, reverse)
            elif action == "chord":
                self._chord(square, reverse)
            elif within_reach(square, self.field.shown, self.rules.flag_reach):  # action is "flag"
                self._apply(self.steps.toggle_flag(self.field, square), reverse)
            if not reverse:
                return set()
            status = self._status_after(set(reverse))
        except BaseException as error:  # any error, and also the Interrupt button
            self.field.apply(reverse)
            self.field, self.mines_may_move, self.first_reveal = before
            if isinstance(error, Exception):
                self._tell_watchers(set(), problem=str(error) or repr(error))
            raise
        return self._record(Move(action, square, self.flood), reverse, status)

    def _reveal(self, square: Square, reverse: Changes) -> None:
        """Show the square if that is allowed. Like `_chord` and `_show`, it fills in `reverse`."""
        if not self.steps.can_reveal(self.rules, self.field, square):
            return
        if self.mines_may_move:  # only at the first reveal, on a random board with no start
            self.field = self.field.moved_to(self._clear_first_click(square))
            self.mines_may_move, self.first_reveal = False, square
        self._show(square, reverse)

    def _chord(self, square: Square, reverse: Changes) -> None:
        field = self.field
        if square not in field.shown or field.flags_around(square) != field.count(square):
            return
        neighbors = self.board.neighbors(*square)
        # Choose first, because showing one square can bring another within reach.
        allowed = [other for other in neighbors if self.steps.can_reveal(self.rules, field, other)]
        for other in allowed:
            self._show(other, reverse)

    def _show(self, square: Square, reverse: Changes) -> None:
        if square in self.board.mines or not self.flood:
            self._apply({square: SHOWN}, reverse)
        elif square not in self.field.shown:
            self._apply(self.steps.flood(self.field, square), reverse)

    def _apply(self, changes: Changes, reverse: Changes) -> None:
        """Change the field, and add the old states to `reverse`."""
        old_states = self.field.apply(changes)
        reverse.update(old_states | reverse)  # a square that changes twice keeps its oldest state

    def _status_after(self, changed: set[Square]) -> Status:
        if changed & self.board.mines & self.field.shown:  # one of them is a shown mine
            return "lost"
        return "won" if self.steps.is_won(self.rules, self.field) else "playing"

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
        if not source:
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
    def load(cls, path: PathLike) -> Game:
        """Restore a saved game. Its clock runs again from the next move."""
        return saved_game.load(path, cls)

    # Watchers

    def watch(self, watcher: Watcher) -> None:
        """Call `watcher` with the changed squares whenever the game changes or a move fails."""
        self._watchers.append(watcher)

    def unwatch(self, watcher: Watcher) -> None:
        """Stop calling `watcher`."""
        self._watchers.remove(watcher)

    def _tell_watchers(self, changed: set[Square], problem: str = "") -> None:
        self.problem = problem
        for watcher in list(self._watchers):
            watcher(changed)

    def __getstate__(self) -> dict[str, Any]:
        # A copy, say for a bot to try a move on, must not draw on the original's widget.
        return {**vars(self), "_watchers": []}

    def __repr__(self) -> str:
        return f"<Game {self.rules.name!r} {self.board.rows}×{self.board.cols}, {self._status}>"
