"""Pictures of a failed case: what was expected beside what happened."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from ...model import Square
from ...model.wording import listed, plural
from ...view.geometry import MAX_DRAWN_SIDE
from ...view.tiles import Tiles
from ...view.words import MEANINGS, describe
from ..grids.answer_types import is_whole, shape_problem
from ..grids.pictures import Picture
from ..grids.plain import as_rows, cells_of, is_grid, size_of
from ..grids.short_text import short
from ..grids.tiles import labeled, layered_tiles, roles_of
from .cases import Trial
from .exercise import Exercise
from .reasons import Reason, squares_in

Pictures = list[tuple[str, Picture]]
Boards = list[tuple[str, Tiles]]

IN_A_REPORT = MEANINGS | {
    "current": "asked about",
    "because": "named above",
    "listed": "in the answer",
}
MOST_DIFFERENCES = 6  # that a sentence names


def failure_pictures(
    exercise: Exercise, trial: Trial, reason: Reason, named: Iterable[Square]
) -> Pictures:
    """Return captions and pictures. They mark the square asked about, those that differ, and
    those that the reason or the rest of the report has `named`."""
    meanings = dict(IN_A_REPORT)
    if trial.case.boards != trial.case.grids:  # a maze
        meanings["hidden"] = "wall"
    if exercise.returns_squares or reason.route:  # a place in an order is not a count of mines
        meanings["label"] = "labeled {}"
    boards = _boards(exercise, trial, reason, named)
    return [(caption, Picture(tiles, meanings=meanings)) for caption, tiles in boards]


def differences(pictures: Pictures) -> str:
    """Say which squares are marked as different in the expected picture and the student's."""
    if len(pictures) < 2:
        return ""
    (_, right), (_, theirs) = pictures[:2]
    squares = [square for square, tile in right.boards[0].items() if "differs" in tile.marks]
    if not squares:
        return ""
    alike = defaultdict(list)
    for square in squares[:MOST_DIFFERENCES]:
        alike[_content(right, square), _content(theirs, square)].append(square)
    each = [f'At {listed(alike[a, b])}: expected "{a}", yours "{b}".' for a, b in alike]
    if len(squares) > MOST_DIFFERENCES:
        each.append(f"The pictures mark the other {len(squares) - MOST_DIFFERENCES}.")
    return " ".join([f"The pictures differ in {plural(len(squares), 'square')}.", *each])


def _content(picture: Picture, square: Square) -> str:
    """Return the words for a square, without the marks that the report has put on it."""
    tile = picture.boards[0][square]
    marks = tuple(mark for mark in tile.marks if mark == "visited")
    return describe(tile._replace(marks=marks), picture.meanings)


def _boards(exercise: Exercise, trial: Trial, reason: Reason, named: Iterable[Square]) -> Boards:
    boards, square = trial.case.boards, exercise.square(trial.case)
    expected, actual = trial.expected, as_rows(trial.actual)
    if not boards:
        rows, cols = len(actual or []), max(map(len, actual or []), default=0)
        is_drawable = 0 < cols <= MAX_DRAWN_SIDE and rows <= MAX_DRAWN_SIDE
        return [("Yours", _tiles([actual], None))] if is_drawable else []
    before = _tiles(boards.values(), square)
    if exercise.changes:
        return [*_of_a_change(exercise, trial), ("Before the call", before)]
    for other in before.keys() & {*reason.squares, *named} - {square}:
        before[other] = before[other].marked("because")
    if exercise.returns_squares:
        return _of_squares(exercise, trial, before)
    if reason.route:
        caption = f"Expected {short(expected)}. The numbers show a way"
        return [(caption, _with_squares(before, reason.route))]
    if exercise.accepts:  # a difference from the expected answer need not be a fault
        return [("The board", before)]
    if is_grid(expected) and size_of(cells_of(expected)) == size_of(before):
        return [*_side_by_side(trial, [], None), ("The board", before)]
    tile = before.get(square) if square else None
    is_blank = tile and tile.ground == "shown" and not (tile.mine or tile.label)
    if square and is_blank and type(expected) is int and is_whole(trial.actual):
        right, theirs = (
            before | {square: labeled(before[square], int(n))} for n in (expected, trial.actual)
        )
        return _with_differences(trial, right, theirs)
    return [(f"Expected {short(expected)} on this board", before)]


def _of_a_change(exercise: Exercise, trial: Trial) -> Boards:
    if exercise.accepts or not is_grid(trial.expected) or as_rows(trial.actual) == trial.expected:
        return []
    kept = [g for n, g in trial.case.boards.items() if exercise.parameters[n] != exercise.changes]
    return _side_by_side(trial, kept, exercise.square(trial.case))


def _side_by_side(trial: Trial, under: list[Any], square: Square | None) -> Boards:
    """Draw the expected grid and the student's, each over some others."""
    expected, actual = trial.expected, as_rows(trial.actual)
    right = _tiles([*under, expected], square)
    if actual is None or shape_problem(actual, len(expected), len(expected[0])):
        return [("Expected", right)]
    return _with_differences(trial, right, _tiles([*under, actual], square))


def _of_squares(exercise: Exercise, trial: Trial, board: Tiles) -> Boards:
    pictures, right = [], "A right answer" if exercise.accepts else "Expected"
    for caption, answer in (right, trial.expected), ("Yours", trial.actual):
        squares = squares_in(answer)
        if squares:
            is_in_order = isinstance(answer, list) and len(squares) > 1
            caption += ", in order" * is_in_order
            caption += ", with some off the board" * (not board.keys() >= set(squares))
            pictures.append((caption, _with_squares(board, squares, is_in_order)))
    return pictures or [(f"Expected {short(trial.expected)} on this board", board)]


def _with_squares(board: Tiles, squares: list[Square], is_in_order: bool = True) -> Tiles:
    """Number some squares from 1, or else put a dot on each."""
    tiles = dict(board)
    for square in board.keys() & set(squares):
        places = [str(place) for place, other in enumerate(squares, start=1) if other == square]
        label = ",".join(places[:2]) + "…" * (len(places) > 2)
        tiles[square] = (
            board[square]._replace(label=label, number=0)
            if is_in_order
            else board[square].marked("listed")
        )
    return tiles


def _tiles(grids: Iterable[Any], square: Square | None) -> Tiles:
    layers = [cells_of(grid) for grid in grids]
    tiles = layered_tiles(layers, roles_of(layers), *size_of(layers[0]))
    if square is not None and square in tiles:
        tiles[square] = tiles[square].marked("current")
    return tiles


def _with_differences(trial: Trial, right: Tiles, theirs: Tiles) -> Boards:
    for square in right:
        if right[square] != theirs[square]:
            right[square] = right[square].marked("differs")
            theirs[square] = theirs[square].marked("differs")
    caption = "Yours, when it stopped" if trial.error else "Yours"
    return [("Expected", right), (caption, theirs)]
