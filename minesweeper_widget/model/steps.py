"""The small steps that a game is put together from. Any of them can be swapped."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from .board import Board, mines_around
from .field import FLAGGED, HIDDEN, SHOWN, Changes, Field
from .placement import clear_first_click, lay_mines
from .rules import Rules, within_reach
from .setup import Setup
from .squares import Square, neighbors


def flood(field: Field, start: Square) -> Changes:
    """Show a safe square and, from each blank, its hidden neighbors.

    The lessons write this with recursion. Spreading one ring at a time does the same job without
    meeting Python's recursion limit.
    """
    board = field.board
    opened: Changes = {}
    ring = {start}
    while ring:
        opened.update(dict.fromkeys(ring, SHOWN))
        beside_blanks: set[Square] = set()
        for square in ring - board.mines:
            if field.count(square) == 0:
                beside_blanks.update(neighbors(square, board.rows, board.cols))
        ring = beside_blanks.difference(opened) - field.shown - field.flagged
    return opened


def toggle_flag(field: Field, square: Square) -> Changes:
    """Flag a hidden square, unflag a flagged one, and leave a shown one alone."""
    if square in field.shown:
        return {}
    return {square: HIDDEN if square in field.flagged else FLAGGED}


def can_reveal(rules: Rules, field: Field, square: Square) -> bool:
    """Return whether the square is hidden and within the rules' reach."""
    return field.state(square) == HIDDEN and within_reach(square, field.shown, rules.reach)


def is_won(rules: Rules, field: Field) -> bool:
    """Return whether the rules' own win test holds."""
    return rules.is_won(field)


@dataclass(frozen=True)
class Steps:
    """Pass `Game(steps=Steps(count=my_count))` to play with one step of your own.

    A step reads what it is given and returns an answer. If it raises, the game stays as it was.
    `board_is_enough` says that swapped `LAYING` steps leave nothing behind but the board, so that
    the game may be saved once its mines are fixed.
    """

    LAYING: ClassVar = ("lay_mines", "clear_first_click", "board_is_enough")

    lay_mines: Callable[[Setup], Board] = lay_mines
    clear_first_click: Callable[[Setup, Board, Square], Board] = clear_first_click
    count: Callable[[Board, Square], int] = mines_around
    flood: Callable[[Field, Square], Changes] = flood
    toggle_flag: Callable[[Field, Square], Changes] = toggle_flag
    can_reveal: Callable[[Rules, Field, Square], bool] = can_reveal
    is_won: Callable[[Rules, Field], bool] = is_won
    board_is_enough: bool = False
