"""Rule sets. Each is a value, so a new one needs no change to `Game` or the widget."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from . import validate
from .field import Field
from .frozen import set_field
from .squares import EIGHT_WAYS, FOUR_WAYS, Offsets, Square, Squares, all_squares, around, count_in
from .wording import plural

# A function that picks out some squares of a board, given its rows and columns.
PartOfBoard = Callable[[int, int], Squares]

EIGHT_WAYS_AIM = "Reach the house at the bottom right. Diagonal steps are allowed."
FOUR_WAYS_AIM = "Reach the house at the bottom right, with no diagonal steps."


def nowhere(rows: int, cols: int) -> Squares:
    return set()


def top_left(rows: int, cols: int) -> Squares:
    return {(0, 0)}


def top_left_block(rows: int, cols: int) -> Squares:
    return set(all_squares(min(rows, 2), min(cols, 2)))


def bottom_right(rows: int, cols: int) -> Squares:
    return {(rows - 1, cols - 1)}


def all_safe_shown(field: Field) -> bool:
    """Return whether every safe square is shown. Sizes are enough: a shown mine has lost."""
    return len(field.shown) + len(field.board.mines) == field.board.rows * field.board.cols


def all_shown_or_flagged(field: Field) -> bool:
    """Return whether all safe squares are shown, and all mines flagged."""
    # Once every safe square is shown, a flag can only be on a mine.
    return all_safe_shown(field) and len(field.flagged) == len(field.board.mines)


def goal_shown(field: Field) -> bool:
    """Return whether a square of the goal is shown. With no goal named, it is the bottom right."""
    if len(field.goal) == 0:
        return (field.board.rows - 1, field.board.cols - 1) in field.shown
    return count_in(field.goal, field.shown) > 0


def no_advice(field: Field) -> str:
    return ""


def what_classic_lacks(field: Field) -> str:
    """Say what is left to do when a player may think that the game should be over."""
    board = field.board
    unflagged = len(board.mines) - len(field.flagged)
    hidden = board.rows * board.cols - len(field.shown) - len(field.flagged)
    if all_safe_shown(field) and unflagged > 0:
        return f"Every safe square is shown. Flag the last {plural(unflagged, 'mine')} to win."
    if unflagged < 0:
        return f"There are more flags than mines: at least {plural(-unflagged, 'flag')} must go."
    if unflagged == 0 and len(field.flagged) > 0 and hidden != 0:
        return f"Every flag is placed. Reveal the last {plural(hidden, 'square')} to win."
    return ""


def walking_aim(goal: PartOfBoard, reach: Offsets | None) -> str:
    """Return the sentence that is true of a walk to this goal, with this reach."""
    if goal == bottom_right and reach == EIGHT_WAYS:
        return EIGHT_WAYS_AIM
    if goal == bottom_right and reach == FOUR_WAYS:
        return FOUR_WAYS_AIM
    return "Reach the house."


@dataclass(frozen=True)
class Rules:
    """One way to play. To make your own, change one of `RULES` with `dataclasses.replace`.

    - `name` is shown in the settings, and `aim` is the sentence under the board.
    - `is_won(field)` returns whether the game is won. If you change it, change `aim` too.
    - `rows`, `cols` and `mines` are the usual size. Other sizes get the same share of mines.
    - `start(rows, cols)` returns the squares that are shown when the game begins.
    - `goal(rows, cols)` returns the squares that get a house. Showing one wins `path` and `home`.
    - `also_safe(rows, cols)` returns more squares that, like those two, get no random mine.
    - `reach` lists steps as (down, right). A square may be revealed only if one such step joins it
      to a shown square. List each step with its opposite. With None, any square will do.
    - `flag_reach` is the same for putting a flag on or taking it off.
    - `first_click` is the default for the option of `Game` with that name.
    - `advice(field)` returns a sentence to show in place of the aim, or "" to show the aim.

    The aims of `path` and `home` follow `goal` and `reach`, so they stay true:

    >>> replace(PATH, reach=FOUR_WAYS).aim
    'Reach the house at the bottom right, with no diagonal steps.'
    """

    name: str
    aim: str
    is_won: Callable[[Field], bool]
    rows: int = 10
    cols: int = 10
    mines: int = 10
    start: PartOfBoard = nowhere
    goal: PartOfBoard = nowhere
    also_safe: PartOfBoard = nowhere
    reach: Offsets | None = None
    flag_reach: Offsets | None = None
    first_click: str = "safe"
    advice: Callable[[Field], str] = no_advice

    def __post_init__(self) -> None:
        """Correct the aim in a copy of `path` or `home` that has another goal or reach."""
        if self.aim in [EIGHT_WAYS_AIM, FOUR_WAYS_AIM]:
            set_field(self, "aim", walking_aim(self.goal, self.reach))

    def never_mined(self, rows: int, cols: int) -> set[Square]:
        """Return the squares that a random board keeps safe."""
        safe: list[Square] = []
        for part in [self.start, self.goal, self.also_safe]:
            safe += list(part(rows, cols))
        return set(safe)


def within_reach(square: Square, shown: Squares, reach: Offsets | None) -> bool:
    """Return whether a step of `reach` joins the square to a shown one, or `reach` is None."""
    return reach is None or count_in(around(square, reach), shown) > 0


CLASSIC = Rules(
    name="classic",
    aim="Flag every mine and reveal every other square.",
    is_won=all_shown_or_flagged,
    advice=what_classic_lacks,
)
CLEAR = Rules(
    name="clear",
    aim="Reveal every safe square. Flags are optional.",
    is_won=all_safe_shown,
    first_click="opening",
)
PATH = Rules(
    name="path",
    aim=EIGHT_WAYS_AIM,
    is_won=goal_shown,
    rows=20,
    cols=20,
    mines=50,
    start=top_left_block,
    goal=bottom_right,
    reach=EIGHT_WAYS,
    flag_reach=EIGHT_WAYS,
)
HOME = replace(
    PATH, name="home", start=top_left, also_safe=top_left_block, reach=FOUR_WAYS, flag_reach=None
)

RULES = {"classic": CLASSIC, "clear": CLEAR, "path": PATH, "home": HOME}


def find_rules(rules: str | Rules) -> Rules:
    """Return the rule set of that name, or the rule set itself."""
    if isinstance(rules, Rules):
        return rules
    return RULES[validate.choice("rules", rules, RULES)]
