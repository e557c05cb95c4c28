"""What a player sees: how each square looks, and whether the game says that it is over."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ....model import Square
from ....model.squares import all_squares
from ..drawings.figures import Box, Figure
from .layout import Layout

LARGEST_DETAIL = 1.6  # squares: anything larger is a background, a grid line or a banner


class Detail(NamedTuple):
    """A figure inside one square, measured from that square's corner."""

    kind: str
    box: Box
    color: str
    style: object
    text: str = ""
    number: int | None = None


Look = tuple[Detail, ...]


class Screen(NamedTuple):
    """One picture of a game: how each square looks, and whether it says lost or won."""

    figures: list[Figure]
    looks: dict[Square, Look]
    lost: bool
    won: bool

    @property
    def is_over(self) -> bool:
        return self.lost or self.won

    def is_like(self, other: "Screen") -> bool:
        return (self.looks, self.lost, self.won) == (other.looks, other.lost, other.won)

    def numbers(self, square: Square) -> set[int]:
        return {detail.number for detail in self.looks[square] if detail.number is not None}

    def numbered_squares(self) -> list[Square]:
        return [square for square in self.looks if self.numbers(square)]


def number_in(text: str) -> int | None:
    """Return the number that a text is, however it is written.

    >>> number_in(" 3"), number_in("2.0"), number_in("③"), number_in("Mines: 3")
    (3, 2, 3, None)
    """
    found = re.fullmatch(r"(-?[0-9]{1,9})(\.0|\ufe0f?\u20e3)?", _plain(text))
    return int(found[1]) if found else None


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip()


class Reader:
    """Turns figures into a screen. `counters` are figures such as the number of mines left."""

    def __init__(self, layout: Layout, counters: Sequence[Figure] = ()) -> None:
        self.layout = layout
        self._squares = list(all_squares(layout.rows, layout.cols))
        self._counters = {figure.lettering for figure in counters}
        self._place = cache(self._find_place)
        self._add = cache(_with_detail)
        self._details: dict[Detail, Detail] = {}

    def read(self, figures: list[Figure]) -> Screen:
        looks: dict[Square, Look] = dict.fromkeys(self._squares, ())
        texts = []
        for figure in figures:
            if figure.text and figure.opacity > 0:
                texts.append(figure.text)
            place = self._find_place if isinstance(figure.image, np.ndarray) else self._place
            for square, detail, is_solid in place(figure):
                if detail is None:
                    looks[square] = ()
                elif looks[square]:
                    looks[square] = self._add(looks[square], detail, is_solid)
                else:
                    looks[square] = (detail,)
        # A banner may be written one letter at a time, and each letter twice for a shadow.
        letters = re.sub(r"[^a-z]", "", _plain("".join(texts)).lower())
        lost, won = re.search("b+oo+m", letters), re.search("w+i+nn+e+r", letters)
        return Screen(figures, looks, bool(lost), bool(won))

    def _find_place(self, figure: Figure) -> list[tuple[Square, Detail | None, bool]]:
        """Return the squares that a figure changes. A detail of None covers all that was there."""
        layout, box = self.layout, figure.box
        if figure.opacity <= 0 or (figure.kind == "text" and not self._is_for_a_square(figure)):
            return []
        if max(box.width / layout.width, box.height / layout.height) <= LARGEST_DETAIL:
            square = layout.square_at(*box.middle)
            return [(square, self._detail(figure, square), figure.is_solid)] if square else []
        if isinstance(figure.image, np.ndarray):
            inside = [square for square in self._squares if box.holds(layout.box(square))]
            return [(square, self._part_of_pixels(figure, square), True) for square in inside]
        if figure.kind == "fill" and figure.is_solid and box.holds(layout.whole, layout.width / 4):
            return [(square, None, True) for square in self._squares]
        return []

    def _is_for_a_square(self, figure: Figure) -> bool:
        if not figure.text.strip() or figure.lettering in self._counters:
            return False
        return number_in(figure.text) is not None or not re.search(r"\d", figure.text)

    def _detail(self, figure: Figure, square: Square) -> Detail:
        left, top = self.layout.box(square)[:2]
        sides = zip(figure.box, (left, top, left, top), strict=True)
        box = Box(*(round(side - corner, 1) for side, corner in sides))
        is_pixels = isinstance(figure.image, np.ndarray)
        image = hash(figure.image.tobytes()) if is_pixels else figure.image
        style = figure.opacity, figure.line_width, len(figure.outline), image
        detail = Detail(figure.kind, box, figure.color, style, figure.text, number_in(figure.text))
        return self._details.setdefault(detail, detail)  # the same object compares at once

    def _part_of_pixels(self, figure: Figure, square: Square) -> Detail:
        box = self.layout.box(square)
        x, y = round(box.left - figure.box.left), round(box.top - figure.box.top)
        pixels = figure.image[y + 2 : y + int(box.height) - 2, x + 2 : x + int(box.width) - 2]
        return Detail("image", Box(0, 0, box.width, box.height), "", hash(pixels.tobytes()))


def _with_detail(look: Look, detail: Detail, is_solid: bool) -> Look:
    """Return how a square looks after one more detail is painted on it."""
    if is_solid:
        return (*[old for old in look if not _is_hidden_by(detail, old)], detail)
    if detail.text.isascii() and detail.kind == "text" and look[-1].kind == "fill":
        is_invisible = look[-1].color == detail.color and look[-1].box.holds(detail.box)
        if is_invisible:
            return look
    return (*look, detail)


def _is_hidden_by(cover: Detail, old: Detail) -> bool:
    if cover.kind == "image" and old.kind == "fill" and old.box.holds(cover.box):
        return False  # the image may have a transparent background
    return cover.box.holds(old.box, slack=cover.box.width / 8 if old.kind == "text" else 0)
