"""What the player can see of a game, with no hidden mine in it."""

from dataclasses import dataclass, replace

from . import validate
from .field import Field
from .formats.text_rows import BoardText, read_lines_of_marks
from .picture import Pictured
from .rules import Rules, find_rules, nowhere
from .squares import Square, Squares, count_in
from .wording import plural

COUNT_MARKS = ".12345678"
MARKS = f"#F{COUNT_MARKS}*X"


@dataclass(frozen=True, repr=False)
class Position(Pictured):
    """The marks that a player sees, the number of mines and the rules: no hidden mine.

    `#` is hidden, `F` flagged, `.` blank and `1` to `8` a count. Once the game is over, `*` is an
    unflagged mine and `X` one stepped on.

    >>> Position.from_text("1#/1F", mines=1).counts
    {(0, 0): 1, (1, 0): 1}
    """

    lines: tuple[str, ...]
    mines: int
    rules: Rules

    @classmethod
    def from_text(cls, text: BoardText, mines: int, rules: str | Rules = "classic") -> "Position":
        """Read a position. A row ends at a newline or `/`."""
        lines = read_lines_of_marks(text, MARKS)
        mines = validate.mine_count(mines, len(lines), len(lines[0]))
        return cls(lines, mines, find_rules(rules))

    @property
    def rows(self) -> int:
        return len(self.lines)

    @property
    def cols(self) -> int:
        return len(self.lines[0])

    @property
    def counts(self) -> dict[Square, int]:
        """The number on each shown safe square, 0 for a blank."""
        counts = {}
        for row, col in self.marked(COUNT_MARKS):
            counts[(row, col)] = COUNT_MARKS.index(self.lines[row][col])
        return counts

    def marked(self, marks: str) -> list[Square]:
        """Return the squares that bear any of these marks, in reading order."""
        squares = []
        for row in range(self.rows):
            for col in range(len(self.lines[row])):
                if self.lines[row][col] in marks:
                    squares.append((row, col))
        return squares

    def to_text(self) -> str:
        """Return a line of marks per row."""
        return "\n".join(self.lines)

    def __repr__(self) -> str:
        return f"<Position {self.rows}×{self.cols} with {plural(self.mines, 'mine')}>"


def position_of(field: Field, rules: Rules, never_mined: Squares, is_over: bool) -> Position:
    """Return what the player sees of a field."""
    board = field.board
    lines = []
    for row in range(board.rows):
        line = ""
        for col in range(board.cols):
            line += mark_of((row, col), field, is_over)
        lines.append(line)
    if count_in(never_mined, board.mines) > 0:
        rules = replace(rules, also_safe=nowhere)  # a given board need not keep that promise
    return Position(tuple(lines), len(board.mines), rules)


def mark_of(square: Square, field: Field, is_over: bool) -> str:
    """Return the character for what the player sees on a square."""
    if square in field.flagged:
        return "F"
    if square not in field.shown:
        if is_over and square in field.board.mines:
            return "*"
        return "#"
    if square in field.board.mines:
        return "X"
    count = field.count(square)
    if 0 <= count <= 8:
        return COUNT_MARKS[count]
    return "?"  # your own count may be wrong
