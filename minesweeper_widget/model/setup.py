"""The settings of one game, checked and with the defaults filled in."""

from dataclasses import dataclass
from functools import cached_property

from . import validate
from .board import Board, as_board
from .formats.text_rows import BoardText
from .random_choices import seed_or_new
from .rules import Rules, find_rules
from .squares import Square
from .wording import listed

LEVELS = {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (16, 30, 99)}
FIRST_CLICKS = ("safe", "opening", "any")


@dataclass(frozen=True)
class Setup:
    """The rules, the size and the seed of one game. `board` is None unless one was given.

    `no_guess` says that the mines are laid so that deduction alone can win.
    """

    rules: Rules
    rows: int
    cols: int
    mines: int
    seed: int
    first_click: str
    board: Board | None = None
    no_guess: bool = False

    @cached_property
    def start(self) -> set[Square]:
        return set(self.rules.start(self.rows, self.cols))

    @cached_property
    def goal(self) -> set[Square]:
        return set(self.rules.goal(self.rows, self.cols))

    @cached_property
    def never_mined(self) -> set[Square]:
        return self.rules.never_mined(self.rows, self.cols)


def make_setup(
    rules: str | Rules = "classic",
    rows: int | None = None,
    cols: int | None = None,
    mines: int | None = None,
    level: str | None = None,
    board: Board | BoardText | None = None,
    seed: int | None = None,
    first_click: str | None = None,
) -> Setup:
    """Turn `Game`'s arguments into a `Setup`, or say what is wrong with them."""
    rules, seed = find_rules(rules), seed_or_new(seed)
    if first_click is None:
        first_click = rules.first_click
    validate.choice("first_click", first_click, FIRST_CLICKS)
    _refuse_clashes({"board": board, "level": level, "rows": rows, "cols": cols, "mines": mines})

    if board is not None:
        board = as_board(board)
        _refuse_mined_ends(board, rules)
        return Setup(rules, board.rows, board.cols, len(board.mines), seed, first_click, board)

    if level is not None:
        rows, cols, mines = LEVELS[validate.choice("level", level, LEVELS)]
    if rows is None:
        rows = rules.rows
    if cols is None:
        cols = rules.cols
    rows, cols = validate.size(rows, cols)
    kept_safe = max(1, len(rules.never_mined(rows, cols)))  # at least one, for the first click
    if mines is None:
        usual = round(rows * cols * rules.mines / (rules.rows * rules.cols))  # the same share
        mines = min(max(1, usual), rows * cols - kept_safe)
    mines = validate.mine_count(mines, rows, cols, kept_safe)
    return Setup(rules, rows, cols, mines, seed, first_click)


def _refuse_clashes(sizes: dict[str, object]) -> None:
    """Refuse a board or a level together with another size. List those two first."""
    given = []
    for name in sizes:
        if sizes[name] is not None:
            given.append(name)
    if len(given) > 1 and given[0] in ("board", "level"):
        raise ValueError(
            f"{given[0]} already sets the size and the mines, so leave out {listed(given[1:])}."
        )


def _refuse_mined_ends(board: Board, rules: Rules) -> None:
    for name, part in [("start", rules.start), ("goal", rules.goal)]:
        for square in sorted(part(board.rows, board.cols)):
            if square in board.mines:
                raise ValueError(
                    f"The board has a mine at {square}, "
                    f"but the {name} must be safe under the {rules.name!r} rules."
                )
