"""A board on which a click adds or removes a mine, while the counts follow."""

from collections.abc import Sequence

from ...model import Board, Square
from ...model.board import as_board
from ...view import Theme
from ...view.svg import numbered_picture
from ...view.theme import find_theme
from ...view.tiles import Tiles, board_tiles
from ...view.words import board_table, describe, words_of
from ...widget.board_view import BoardView, check_drawable, drawing_limit, numbered
from ...widget.controls import StatusLine
from ...widget.panel import Panel
from ..guard.student_calls import Function, StudentError, call_guarded
from .plain import mined_of
from .tiles import labeled

TITLE = "Board designer"
KEYS = "Arrow keys move, Enter adds or removes a mine, Escape leaves."


class Designer(Panel):
    """A board on which a click adds or removes a mine. `board` and `text` are the result.

    The numbers come from `count_neighbors` if you give one.
    """

    def __init__(
        self,
        board: Board | str | Sequence[str] = "......../......../......../......../........",
        count_neighbors: Function | None = None,
        theme: str | Theme = "green",
    ) -> None:
        with drawing_limit():
            board = as_board(board)
        check_drawable(board.rows, board.cols)
        self._theme, self._count = find_theme(theme), count_neighbors
        self._tiles = self._tiles_of(board)
        self._view = BoardView(TITLE, self._on_input, keys=KEYS)
        self._view.reset(board.rows, board.cols, self._theme)
        self._view.fit_window()
        self._status = StatusLine()
        self._code = StatusLine().add_class("minesweeper-code")
        super().__init__([numbered(self._view), self._status, self._code])
        self.add_class("minesweeper")
        self._show_board(board)

    @property
    def board(self) -> Board:
        return self._board

    @property
    def text(self) -> str:
        """The board on one line, to paste wherever a board's text is taken."""
        return self._board.to_text().replace("\n", "/")

    def toggle(self, row: int, col: int) -> None:
        """Add a mine, or remove it."""
        old = self._board
        board = Board(old.rows, old.cols, old.mines ^ {(row, col)})
        self._tiles = self._tiles_of(board)
        self._show_board(board)

    def picture(self) -> str:
        return numbered_picture([self._tiles], self._board.rows, self._board.cols, self._theme)

    def __repr__(self) -> str:
        return f"Designer({self.text!r})"

    def _picture_in_words(self) -> str:
        return board_table(TITLE, words_of(self._tiles))

    def _tiles_of(self, board: Board) -> Tiles:
        tiles = board_tiles(board)
        if self._count:
            for square in tiles.keys() - board.mines:
                count = call_guarded(self._count, mined_of(board), *square)
                blank = tiles[square]._replace(number=0)
                tiles[square] = labeled(blank, "." if count == 0 else count)
        return tiles

    def _show_board(self, board: Board) -> None:
        self._board = board
        self._view.painter.paint(self._tiles)
        self._status.say("Click a square to add or remove a mine. To use this board, copy:")
        self._code.say(f'"{self.text}"')

    def _on_input(self, gesture: str, square: Square) -> str:
        if gesture in ("click", "double", "enter", "flag"):
            try:
                self.toggle(*square)
            except StudentError as error:
                self._status.say(str(error), problem=True)
                return self._status.text
        return f"Row {square[0]}, column {square[1]}: {describe(self._tiles[square])}."
