"""Pictures of a failed case: what was expected beside what happened."""

from collections.abc import Iterable
from typing import Any

from ...model import Square
from ...view.geometry import MAX_DRAWN_SIDE
from ...view.tiles import Tiles
from ..grids.answer_types import is_whole, shape_problem
from ..grids.pictures import Picture
from ..grids.plain import as_rows, cells_of, is_grid, size_of
from ..grids.short_text import short
from ..grids.tiles import labeled, layered_tiles, roles_of
from .exercise import Exercise, Trial


def failure_pictures(exercise: Exercise, trial: Trial) -> list[tuple[str, Picture]]:
    """Return captions and pictures, with the square asked about and the differences marked."""
    grids, square = trial.case.grids, exercise.square(trial.case)
    expected, actual = trial.expected, as_rows(trial.actual)
    if not grids:
        rows, cols = len(actual or []), max(map(len, actual or []), default=0)
        is_drawable = 0 < cols <= MAX_DRAWN_SIDE and rows <= MAX_DRAWN_SIDE
        return [("Yours", Picture(_tiles([actual], None)))] if is_drawable else []
    before = _tiles(grids.values(), square)
    if exercise.accepts:  # a difference from the expected answer need not be a fault
        return [("The board", Picture(before))]
    if exercise.changes:
        pictures = [("Before the call", Picture(before))]
        if not is_grid(expected):
            return pictures
        kept = [g for n, g in grids.items() if exercise.parameters[n] != exercise.changes]
        right = _tiles([*kept, expected], square)
        if actual is None or shape_problem(actual, len(expected), len(expected[0])):
            return [("Expected", Picture(right)), *pictures]
        return _side_by_side(trial, right, _tiles([*kept, actual], square)) + pictures
    is_free = square is not None and square in before and not before[square].mine
    if is_free and type(expected) is int and is_whole(trial.actual):
        right, theirs = (_with_number(before, square, int(n)) for n in (expected, trial.actual))
        return _side_by_side(trial, right, theirs)
    return [(f"Expected {short(expected)} on this board", Picture(before))]


def _tiles(grids: Iterable[Any], square: Square | None) -> Tiles:
    layers = [cells_of(grid) for grid in grids]
    tiles = layered_tiles(layers, roles_of(layers), *size_of(layers[0]))
    if square is not None and square in tiles:
        tiles[square] = tiles[square].marked("current")
    return tiles


def _with_number(tiles: Tiles, square: Any, answer: int) -> Tiles:
    return tiles | {square: labeled(tiles[square], answer)}


def _side_by_side(trial: Trial, right: Tiles, theirs: Tiles) -> list[tuple[str, Picture]]:
    for square in right:
        if right[square] != theirs[square]:
            right[square] = right[square].marked("differs")
            theirs[square] = theirs[square].marked("differs")
    caption = "Yours, when it stopped" if trial.error else "Yours"
    return [("Expected", Picture(right)), (caption, Picture(theirs))]
