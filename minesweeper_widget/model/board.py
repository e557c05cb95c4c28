"""Where the mines are. To follow a click, you need only `Board`'s fields and `mines_around`."""

from dataclasses import dataclass
from random import Random

from . import validate
from .formats.board_text import read_board
from .formats.files import PathLike, load_text, write_whole
from .formats.text_rows import BoardText
from .frozen import set_field
from .picture import Pictured
from .random_choices import pick_squares, seed_or_new
from .squares import Square, around, count_in, neighbors
from .wording import plural


@dataclass(frozen=True, repr=False)
class Board(Pictured):
    """A rectangle of squares, some of them mined. It never changes, and is equal by value.

    >>> board = Board.from_text("*../..*")
    >>> board.count(0, 1)
    2
    >>> print(board)
    *..
    ..*
    """

    rows: int
    cols: int
    mines: frozenset[Square]

    def __post_init__(self) -> None:
        """Check a new board, and keep its mines in a set that cannot change."""
        rows, cols = validate.size(self.rows, self.cols)
        set_field(self, "rows", rows)
        set_field(self, "cols", cols)
        set_field(self, "mines", validate.layout(self.mines, rows, cols))

    @classmethod
    def from_text(cls, text: BoardText) -> "Board":
        """Read a board: `*` is a mine, `.` is safe, and a row ends at a newline or `/`.

        Spreadsheets' forms and several others are read too. docs/files.md lists them.
        """
        rows, cols, mines = read_board(text)
        return cls(rows, cols, mines)

    @classmethod
    def load(cls, path: PathLike) -> "Board":
        """Read a file that holds any text which `from_text` takes."""
        return load_text(path, cls.from_text)

    def save(self, path: PathLike) -> None:
        """Write the board's text to a file."""
        write_whole(path, f"{self.to_text()}\n".encode())

    @classmethod
    def random(
        cls, rows: int, cols: int, mines: int, seed: int | None = None, safe: validate.Pairs = ()
    ) -> "Board":
        """Lay exactly `mines` mines outside the `safe` squares, each layout equally likely."""
        rows, cols = validate.size(rows, cols)
        avoid = validate.squares(safe, rows, cols)
        mines = validate.mine_count(mines, rows, cols, len(avoid))
        return cls(rows, cols, pick_squares(rows, cols, mines, avoid, Random(seed_or_new(seed))))

    def count(self, row: int, col: int) -> int:
        """Return how many of the square's neighbors are mined."""
        return mines_around(self, validate.square((row, col), self.rows, self.cols))

    def neighbors(self, row: int, col: int) -> list[Square]:
        """Return the up to eight squares around this one, in reading order."""
        return neighbors(validate.square((row, col), self.rows, self.cols), self.rows, self.cols)

    def to_text(self) -> str:
        """Return a line per row, with `*` for a mine and `.` for a safe square."""
        lines = []
        for row in range(self.rows):
            line = ""
            for col in range(self.cols):
                if (row, col) in self.mines:
                    line += "*"
                else:
                    line += "."
            lines.append(line)
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"<Board {self.rows}×{self.cols} with {plural(len(self.mines), 'mine')}>"


def mines_around(board: Board, square: Square) -> int:
    """Count a square's mined neighbors. No mine is off the board, so edges need no test."""
    return count_in(around(square), board.mines)


def as_board(board: Board | BoardText) -> Board:
    """Return the board itself, or the one that its text describes."""
    if isinstance(board, Board):
        return board
    return Board.from_text(board)
