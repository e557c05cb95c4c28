"""The small steps that a game is put together from. Any of them can be swapped."""

from collections.abc import Callable
from dataclasses import dataclass

from .board import Board, mines_around
from .field import FLAGGED, HIDDEN, SHOWN, Changes, Field
from .placement import clear_first_click, lay_mines
from .rules import Rules, within_reach
from .setup import Setup
from .squares import Square, neighbors


def flood(field: Field, start: Square) -> Changes:
    """Show a safe square and, from each blank, its hidden neighbors.

    This is the flood with a queue from lesson 3b, which never meets Python's recursion limit.
    Here a square is marked as it joins the queue, so that it joins only once.
    """
    board = field.board
    changes: Changes = {start: SHOWN}
    queue = [start]
    while len(queue) > 0:
        square = queue.pop(0)
        if square not in board.mines and field.count(square) == 0:
            for neighbor in neighbors(square, board.rows, board.cols):
                if neighbor not in changes and field.state(neighbor) == HIDDEN:
                    changes[neighbor] = SHOWN
                    queue.append(neighbor)
    return changes


def toggle_flag(field: Field, square: Square) -> Changes:
    """Flag a hidden square, unflag a flagged one, and leave a shown one alone."""
    if square in field.shown:
        return {}
    if square in field.flagged:
        return {square: HIDDEN}
    return {square: FLAGGED}


def can_reveal(rules: Rules, field: Field, square: Square) -> bool:
    """Return whether the square is hidden and within the rules' reach."""
    return field.state(square) == HIDDEN and within_reach(square, field.shown, rules.reach)


def is_won(rules: Rules, field: Field) -> bool:
    """Return whether the rules' own win test holds."""
    return rules.is_won(field)


@dataclass(frozen=True)
class Steps:
    """The functions that a game calls, any of which you can swap for your own.

    Pass `Game(steps=Steps(count=my_count))` to play with one step of your own.

    A step is a function that reads what it is given and returns an answer. If it raises an error,
    the game stays as it was. The default steps are the functions of the same names, except that
    `mines_around` does the counting.

    - `lay_mines(setup)` returns the `Board` of a new game.
    - `clear_first_click(setup, board, square)` returns the `Board` to use from the first reveal on.
    - `count(board, square)` returns the number that a square shows.
    - `flood(field, square)` returns the `Changes` that revealing a safe square makes.
    - `toggle_flag(field, square)` returns the `Changes` that put a flag on or take it off.
    - `can_reveal(rules, field, square)` returns whether the player may reveal the square now.
    - `is_won(rules, field)` returns whether the game is won.

    A game with your own steps cannot be saved, because a file holds no code. If only the first two
    are yours, `board_is_enough=True` lets it be saved once its mines can no longer move.

    In a line such as `flood: ... = flood`, the left name is the option, and the right name is its
    default function. `LAYING` is not an option: it lists the three that are about laying mines.
    """

    LAYING = ("lay_mines", "clear_first_click", "board_is_enough")

    lay_mines: Callable[[Setup], Board] = lay_mines
    clear_first_click: Callable[[Setup, Board, Square], Board] = clear_first_click
    count: Callable[[Board, Square], int] = mines_around
    flood: Callable[[Field, Square], Changes] = flood
    toggle_flag: Callable[[Field, Square], Changes] = toggle_flag
    can_reveal: Callable[[Rules, Field, Square], bool] = can_reveal
    is_won: Callable[[Rules, Field], bool] = is_won
    board_is_enough: bool = False
