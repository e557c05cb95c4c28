"""Finds where the squares are, from the shapes or the lines that repeat in a new game."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from math import floor
from typing import NamedTuple

import numpy as np

from ....model import Square
from ..drawings.figures import Box, Figure

THIN = 4  # pixels: a shape that is no wider than this is a line
# As shares of a square's side. Within the first of its border, a click may be for the next square.
# Beyond the second, it must not be ignored, as it may be in a gap or by a round square.
BORDER, RIM = 0.13, 0.22
EDGE = 0.18  # between those two


class Layout(NamedTuple):
    """Where a grid of squares lies on the canvas, in pixels."""

    rows: int
    cols: int
    left: float
    top: float
    width: float  # of one square, with its share of any gap
    height: float

    def box(self, square: Square) -> Box:
        left, top = self.left + square[1] * self.width, self.top + square[0] * self.height
        return Box(left, top, left + self.width, top + self.height)

    @property
    def whole(self) -> Box:
        return Box(self.left, self.top, *self.box((self.rows - 1, self.cols - 1))[2:])

    def square_at(self, x: float, y: float) -> Square | None:
        row, col = (y - self.top) / self.height, (x - self.left) / self.width
        return (floor(row), floor(col)) if 0 <= row < self.rows and 0 <= col < self.cols else None

    def pixel(self, square: Square, across: float = 0.5, down: float = 0.5) -> tuple[int, int]:
        """Return the pixel at some shares of a square's width and height."""
        box = self.box(square)
        return round(box.left + across * box.width), round(box.top + down * box.height)

    def meant_by(self, x: int, y: int) -> list[Square | None]:
        """Return what a click may fairly be taken for, the likeliest first. None is no square."""

        def squares_within(share: float) -> list[Square | None]:
            xs = x, x - share * self.width, x + share * self.width
            ys = y, y - share * self.height, y + share * self.height
            return list(dict.fromkeys(self.square_at(*point) for point in product(xs, ys)))

        whole = self.whole  # in a margin, it may be taken for the nearest square
        across = min(max(x, whole.left), whole.right - 1)
        nearest = self.square_at(across, min(max(y, whole.top), whole.bottom - 1))
        may_miss = [None] if len(squares_within(RIM)) > 1 else []
        return list(dict.fromkeys([*squares_within(BORDER), nearest, *may_miss]))

    def part(self, rows: Sequence[int], cols: Sequence[int]) -> "Layout":
        """Return the layout of some rows and columns that follow each other."""
        left, top, _, _ = self.box((rows[0], cols[0]))
        return self._replace(rows=len(rows), cols=len(cols), left=left, top=top)


def filling(rows: int, cols: int, size: int) -> Layout:
    return Layout(rows, cols, 0, 0, size / cols, size / rows)


def layouts_in(figures: list[Figure], size: int) -> list[Layout]:
    """Return each grid that the figures suggest, the likeliest first."""
    canvas = Box(0, 0, size, size)
    shapes = [figure for figure in figures if figure.opacity > 0]
    found = [*_from_tiles(shapes, canvas), *_from_lines(shapes, canvas), *_from_pixels(shapes)]
    return [_snapped(layout, size) for layout in found]


def _from_tiles(figures: list[Figure], canvas: Box) -> Iterator[Layout]:
    middles = defaultdict(set)
    for figure in figures:
        box = figure.box
        x, y = box.middle
        is_tile = min(box.width, box.height) > THIN and not figure.text.strip().isdigit()
        if is_tile and canvas.holds(Box(x, y, x, y), slack=-1):
            # An outline or a shadow of the same size may lie a little beside each square.
            size = round(box.width), round(box.height)
            for group in (2, ""), (1, figure.kind), (0, figure.color):
                middles[size, group].add((round(x, 1), round(y, 1)))
    for key in sorted(middles, reverse=True):
        xs, ys = (sorted(set(values)) for values in zip(*middles[key], strict=True))
        width, height = _spacing(xs), _spacing(ys)
        # A checkerboard may be drawn as half of its squares over a background.
        if width and height and len(middles[key]) >= 0.3 * len(xs) * len(ys):
            yield Layout(len(ys), len(xs), xs[0] - width / 2, ys[0] - height / 2, width, height)


def _from_lines(figures: list[Figure], canvas: Box) -> Iterator[Layout]:
    boxes = [figure.box for figure in figures if figure.kind != "text"]
    upright = [box for box in boxes if box.width <= THIN and box.height > canvas.height / 2]
    level = [box for box in boxes if box.height <= THIN and box.width > canvas.width / 2]
    xs = sorted({box.middle[0] for box in upright if box.left <= canvas.right + 1})
    ys = sorted({box.middle[1] for box in level if box.top <= canvas.bottom + 1})
    width, height = _spacing(xs), _spacing(ys)
    if width and height:
        # The outermost lines may be missing, so the lines' length gives the board's size.
        left, right = max(0, level[0].left), min(canvas.right, level[0].right)
        top, bottom = max(0, upright[0].top), min(canvas.bottom, upright[0].bottom)
        rows, cols = round((bottom - top) / height), round((right - left) / width)
        yield Layout(rows, cols, left, top, width, height)


def _from_pixels(figures: list[Figure]) -> Iterator[Layout]:
    """Find the squares in a large array of pixels, by where its colors change."""
    for figure in figures:
        if isinstance(figure.image, np.ndarray) and min(figure.image.shape[:2]) >= 100:
            pixels, box = np.atleast_3d(figure.image), figure.box
            height = _period((pixels[1:] != pixels[:-1]).any(axis=2).mean(axis=1))
            width = _period((pixels[:, 1:] != pixels[:, :-1]).any(axis=2).mean(axis=0))
            if width and height:
                rows, cols = round(box.height / height), round(box.width / width)
                yield Layout(rows, cols, box.left, box.top, width, height)


def _period(changes: Iterable[float]) -> float:
    edges = [-THIN - 1] + [place for place, share in enumerate(changes) if share > 0.5]
    starts = [place for before, place in pairwise(edges) if place - before > THIN]
    return _spacing(starts[1:-1])


def _spacing(places: list[float] | list[int]) -> float:
    """Return the distance between evenly spaced places, or 0 if they are not that."""
    if len(places) < 3:
        return 0
    spacing = (places[-1] - places[0]) / (len(places) - 1)
    is_even = all(abs(after - before - spacing) <= 1 for before, after in pairwise(places))
    return spacing if is_even and spacing > THIN else 0


def _snapped(layout: Layout, size: int) -> Layout:
    """Move a layout that fills the canvas to its corner. A gap on one side shifts the shapes."""
    if abs(layout.cols * layout.width - size) < 2 and abs(layout.left) < layout.width / 2:
        layout = layout._replace(left=0)
    if abs(layout.rows * layout.height - size) < 2 and abs(layout.top) < layout.height / 2:
        layout = layout._replace(top=0)
    return layout
