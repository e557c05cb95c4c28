"""Rule sets. Each is a value, so a new one needs no change to `Game` or the widget."""

from collections.abc import Callable, Set
from dataclasses import dataclass

from . import validate
from .field import Field
from .squares import EIGHT_WAYS, FOUR_WAYS, Offsets, Square, all_squares, around
from .wording import plural

# Picks out some squares of a board, given its rows and columns.
Region = Callable[[int, int], Set[Square]]


def nowhere(rows: int, cols: int) -> Set[Square]:
    return set()


def top_left(rows: int, cols: int) -> Set[Square]:
    return {(0, 0)}


def top_left_block(rows: int, cols: int) -> Set[Square]:
    return set(all_squares(min(rows, 2), min(cols, 2)))


def bottom_right(rows: int, cols: int) -> Set[Square]:
    return {(rows - 1, cols - 1)}


def all_safe_shown(field: Field) -> bool:
    # Sizes are enough, since showing a mine has already lost the game.
    board = field.board
    return len(field.shown) + len(board.mines) == board.rows * board.cols


def all_shown_or_flagged(field: Field) -> bool:
    return all_safe_shown(field) and len(field.flagged) == len(field.board.mines)


def bottom_right_shown(field: Field) -> bool:
    return bottom_right(field.board.rows, field.board.cols) <= field.shown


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
    if unflagged == 0 and field.flagged and hidden:
        return f"Every flag is placed. Reveal the last {plural(hidden, 'square')} to win."
    return ""


@dataclass(frozen=True)
class Rules:
    """One way to play. A `reach` lists the steps allowed from a shown square; None is anywhere."""

    name: str
    aim: str
    is_won: Callable[[Field], bool]
    rows: int = 10
    cols: int = 10
    mines: int = 10
    start: Region = nowhere
    goal: Region = nowhere
    also_safe: Region = nowhere
    reach: Offsets | None = None
    flag_reach: Offsets | None = None
    first_click: str = "safe"
    advice: Callable[[Field], str] = no_advice

    def never_mined(self, rows: int, cols: int) -> set[Square]:
        """Return the squares that a random board keeps safe."""
        return {*self.start(rows, cols), *self.goal(rows, cols), *self.also_safe(rows, cols)}


def within_reach(square: Square, shown: Set[Square], reach: Offsets | None) -> bool:
    """Return whether a step of `reach` joins the square to a shown one."""
    return reach is None or not shown.isdisjoint(around(square, reach))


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
    aim="Reach the house at the bottom right. Diagonal steps are allowed.",
    is_won=bottom_right_shown,
    rows=20,
    cols=20,
    mines=50,
    start=top_left_block,
    goal=bottom_right,
    reach=EIGHT_WAYS,
    flag_reach=EIGHT_WAYS,
)
HOME = Rules(
    name="home",
    aim="Reach the house at the bottom right, with no diagonal steps.",
    is_won=bottom_right_shown,
    rows=20,
    cols=20,
    mines=50,
    start=top_left,
    goal=bottom_right,
    also_safe=top_left_block,
    reach=FOUR_WAYS,
)

RULES = {rules.name: rules for rules in (CLASSIC, CLEAR, PATH, HOME)}


def find_rules(rules: str | Rules) -> Rules:
    """Return the rule set of that name, or the rule set itself."""
    return rules if isinstance(rules, Rules) else RULES[validate.choice("rules", rules, RULES)]
