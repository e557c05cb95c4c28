"""Paints figures as pixels, to find out which of them a person could see.

Only a browser knows the shapes of letters, so a text is taken as its box, and hides nothing.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple
from unicodedata import east_asian_width
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from .figures import Box, Figure

# The least difference in red, green or blue that can be seen. Thin letters need more than shapes.
NOTICEABLE, READABLE = 6, 20
OPAQUE = 0.9
MOST_OF_A_TEXT = 0.4  # this much of its box must be in view
THICKEST_HAIRLINE = 3  # pixels: a thinner line is widened, or coarse pixels could miss it
PAGE = 255.0  # white

Mask = NDArray[np.bool_]
Numbers = NDArray[np.float64]


class Painting(NamedTuple):
    """Part of a canvas: the colors of its shapes, and the figures that can be seen there."""

    colors: Numbers
    visible: list[Figure]
    covers: dict[Figure, Figure]  # for a text, the last figure that was painted over it


def paint(figures: Sequence[Figure], box: Box, side: int, size: float = np.inf) -> Painting:
    """Paint the part of a canvas in `box` on side×side pixels. The canvas is `size` wide.

    A figure can be seen where it changed the color, unless it was painted over there.
    """
    steps = (np.arange(side) + 0.5) / side
    xs, ys = box.left + steps * box.width, (box.top + steps * box.height)[:, None]
    on_canvas = _in_box(Box(0, 0, size, size), xs, ys)
    colors, owners = np.full((side, side, 3), PAGE), np.full((side, side), -1)
    texts: dict[Figure, tuple[Mask, Mask]] = {}  # each one's pixels in view, and all its pixels
    covers = {}
    figures = [figure for figure in figures if _may_touch(figure, box)]
    for number, figure in enumerate(figures):
        mask = _mask(figure, xs, ys, pixel=min(box.width / side, THICKEST_HAIRLINE))
        new = colors + figure.opacity * (_ink(figure, xs, ys) - colors)
        difference = np.abs(new - colors).max(axis=2)
        if figure.kind == "text":
            is_readable = (difference >= READABLE) | _has_its_own_colors(figure)
            texts[figure] = mask & on_canvas & is_readable, mask
            continue
        stands_out = (difference >= NOTICEABLE) | _has_its_own_colors(figure)
        owners[mask & on_canvas & stands_out] = number
        colors[mask] = new[mask]
        for text, (in_view, whole) in texts.items() if figure.opacity >= OPAQUE else ():
            in_view &= ~mask
            if (whole & mask).sum() > MOST_OF_A_TEXT * whole.sum():
                covers[text] = figure
    visible = [figures[number] for number in np.unique(owners) if number >= 0]
    for text, (in_view, whole) in texts.items():
        if in_view.sum() > MOST_OF_A_TEXT * whole.sum():
            visible.append(text)
    return Painting(colors, visible, covers)


def are_alike(one: Numbers, other: Numbers) -> bool:
    """Say whether a person would see no difference between two paintings' colors."""
    return bool(np.abs(one - other).max() < NOTICEABLE)


def why_unseen(text: Figure, figures: Sequence[Figure], size: int) -> tuple[str, Figure | None]:
    """Say why a text cannot be seen, with the figure that covers it. It is "" if it can be."""
    painting = paint(figures, text.box, 24, size)
    if text in painting.visible:
        return "", None
    if text not in paint([text], text.box, 24, size).visible and (
        not Box(0, 0, size, size).holds(text.box, slack=text.box.height / 3)
    ):
        x, y = (round(number) for number in text.lettering.matrix[4:])
        return f"it is at x={x} and y={y}, and so not within the canvas of {size} pixels", None
    if text in paint(figures[: figures.index(text) + 1], text.box, 24, size).visible:
        return "something that is drawn later covers it", painting.covers.get(text)
    return "it has the color of what is behind it", None


def covers_points(figure: Figure, xs: Numbers, ys: Numbers) -> Mask:
    """Return which points are inside a figure, for each of `ys` with each of `xs`."""
    return _mask(figure, xs, ys[:, None], pixel=1)


def _may_touch(figure: Figure, box: Box) -> bool:
    own, reach = figure.box, figure.line_width
    across = own.left - reach <= box.right and box.left <= own.right + reach
    return across and own.top - reach <= box.bottom and box.top <= own.bottom + reach


def _in_box(box: Box, xs: Numbers, ys: Numbers) -> Mask:
    return (box.left <= xs) & (xs < box.right) & (box.top <= ys) & (ys < box.bottom)


def _mask(figure: Figure, xs: Numbers, ys: Numbers, pixel: float) -> Mask:
    mask = np.zeros((len(ys), len(xs)), bool)
    if figure.kind == "stroke":
        reach = max(figure.line_width, pixel) / 2
        for (x1, y1), (x2, y2) in pairwise(figure.outline):
            across, down = x2 - x1, y2 - y1
            along = ((xs - x1) * across + (ys - y1) * down) / (across**2 + down**2 or 1)
            along = along.clip(0, 1)
            mask |= np.hypot(xs - x1 - along * across, ys - y1 - along * down) <= reach
        return mask
    # A point is inside if the edges to its left wind around it.
    turns = np.zeros(mask.shape, int)
    for (x1, y1), (x2, y2) in pairwise((*figure.outline, figure.outline[0])):
        if y1 != y2:
            is_left = x1 + (ys - y1) * (x2 - x1) / (y2 - y1) <= xs
            turns += (is_left & ((y1 <= ys) != (y2 <= ys))) * (1 if y2 > y1 else -1)
    return np.asarray(turns != 0)


def _ink(figure: Figure, xs: Numbers, ys: Numbers) -> Numbers:
    """Return a figure's color. One that only a browser could read gets a color of its own."""
    if isinstance(figure.image, np.ndarray):
        pixels, box = np.atleast_3d(figure.image)[:, :, :3], figure.box
        rows = ((ys - box.top) / box.height * len(pixels)).clip(0, len(pixels) - 1)
        cols = ((xs - box.left) / box.width * len(pixels[0])).clip(0, len(pixels[0]) - 1)
        return np.asarray(pixels[rows.astype(int), cols.astype(int)], float)
    if figure.color.startswith("#") and len(figure.color) == 7:
        return np.array(list(bytes.fromhex(figure.color[1:])), float)
    return np.array(list(crc32(repr((figure.color, figure.image)).encode()).to_bytes(4, "big")[:3]))


def _has_its_own_colors(figure: Figure) -> bool:
    """Say whether this is an emoji or a picture from a file, which no fill_style can hide."""
    is_emoji = any(east_asian_width(sign) == "W" or sign == "\ufe0f" for sign in figure.text)
    return figure.opacity > 0 and (is_emoji or isinstance(figure.image, bytes | str))
