"""The real game, with some of its steps swapped for a student's functions."""

from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from ..model import Board, Changes, Field, Rules, Setup, Square, Steps
from ..model.placement import LayoutChooser, move_mines
from ..widget import Minesweeper
from .grids.answer_types import as_mined, is_whole, is_yes_or_no, shape_problem, wrong_type
from .grids.plain import STATES, as_rows, board_of, cells_of, mined_of, states_of
from .grids.short_text import short
from .guard import require_function
from .guard.seeding import keeping_randomness, seed_all
from .guard.student_calls import Function, StudentError, call_guarded, name_of

REDRAWS = 30


def play(
    rules: str | Rules = "classic",
    *,
    place_mines: Function | None = None,
    count_neighbors: Function | None = None,
    toggle_flag: Function | None = None,
    is_won: Function | None = None,
    can_reveal: Function | None = None,
    reveal: Function | None = None,
    **arguments: Any,
) -> Minesweeper:
    """Return a `Minesweeper` that runs on your functions. Their bugs show as they are."""
    swaps: dict[str, tuple[Function, Function | None]] = {
        "lay_mines": (_lay_mines, place_mines),
        "count": (_count, count_neighbors),
        "toggle_flag": (_toggle_flag, toggle_flag),
        "is_won": (_is_won, is_won),
        "can_reveal": (_can_reveal, can_reveal),
        "flood": (_flood, reveal),
    }
    built_in, fallback = arguments.pop("steps", None) or Steps(), SetUpFallback()
    steps: dict[str, Any] = {}
    for name, (step, function) in swaps.items():
        if function is not None:
            theirs = partial(step, require_function(function))
            steps[name] = partial(fallback.call, theirs, getattr(built_in, name))
    widget = Minesweeper(rules, steps=replace(built_in, **steps), **arguments)
    fallback.is_setting_up = False
    if fallback.error:
        widget.report(f"{fallback.error}\nThis board was set up without your code.")
    return widget


class SetUpFallback:
    """Lets the built-in steps finish the first board if a student's step fails on it.

    Then there is a board to put the message under. Later failures are the game's to report.
    """

    def __init__(self) -> None:
        self.is_setting_up = True
        self.error: StudentError | None = None

    def call(self, step: Function, built_in: Function, *arguments: Any) -> Any:
        if not self.is_setting_up:
            return step(*arguments)
        if self.error is None:
            try:
                return step(*arguments)
            except StudentError as error:
                self.error = error
        return built_in(*arguments)


def _lay_mines(place_mines: Function, setup: Setup) -> Board:
    """Take the student's mines, moving or redrawing them to keep a start and a goal safe."""
    rng = Random(setup.seed)
    theirs = (_their_board(place_mines, setup) for _ in range(REDRAWS))
    boards = (move_mines(board, setup.never_mined, rng) for board in theirs)

    def draw() -> frozenset[Square]:
        seed_all(setup.seed)
        chooser = LayoutChooser(setup)
        for board in boards:
            if chooser.accepts(board.mines):
                break
        return chooser.best

    return Board(setup.rows, setup.cols, keeping_randomness(draw))


def _their_board(place_mines: Function, setup: Setup) -> Board:
    name = name_of(place_mines)
    value = call_guarded(place_mines, setup.rows, setup.cols, setup.mines)
    mined = as_mined(value)
    if mined is None:
        raise StudentError(wrong_type(name, value, "a grid of True and False"))
    if problem := shape_problem(mined, setup.rows, setup.cols):
        raise StudentError(f"The grid from {name} is {problem}.")
    return board_of(mined)


def _count(count_neighbors: Function, board: Board, square: Square) -> int:
    value = call_guarded(count_neighbors, mined_of(board), *square)
    if not is_whole(value):
        raise StudentError(wrong_type(name_of(count_neighbors), value, "a whole number"))
    return int(value)


def _flood(reveal: Function, field: Field, square: Square) -> Changes:
    state = states_of(field)
    call_guarded(reveal, mined_of(field.board), state, *square)
    return _changes_made_by(reveal, field, state)


def _toggle_flag(toggle_flag: Function, field: Field, square: Square) -> Changes:
    state = states_of(field)
    call_guarded(toggle_flag, state, *square)
    return _changes_made_by(toggle_flag, field, state)


def _can_reveal(can_reveal: Function, rules: Rules, field: Field, square: Square) -> bool:
    return _yes_or_no(can_reveal, states_of(field), *square)


def _is_won(is_won: Function, rules: Rules, field: Field) -> bool:
    return _yes_or_no(is_won, mined_of(field.board), states_of(field))


def _yes_or_no(function: Function, *arguments: Any) -> bool:
    value = call_guarded(function, *arguments)
    if not is_yes_or_no(value):
        raise StudentError(wrong_type(name_of(function), value, "True or False"))
    return bool(value)


def _changes_made_by(function: Function, field: Field, state: Any) -> Changes:
    name, board = name_of(function), field.board
    if problem := shape_problem(as_rows(state) or [], board.rows, board.cols):
        raise StudentError(f"After {name}, state is {problem}.")
    cells = cells_of(state)
    for (row, col), value in cells.items():
        if not (isinstance(value, str) and value in STATES):
            raise StudentError(
                f"{name} put {short(value)} in state[{row}][{col}]. Use HIDDEN, SHOWN or FLAGGED."
            )
    return {square: value for square, value in cells.items() if value != field.state(square)}
