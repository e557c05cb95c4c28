"""What a player sees: how each square looks, and whether the game says that it is over."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ....model import Square
from ....model.squares import all_squares
from ..drawings.marks import Box, Mark
from .layout import Layout

LARGEST_DETAIL = 1.6  # squares: anything larger is a background, a grid line or a banner


class Detail(NamedTuple):
    """A mark inside one square, measured from that square's corner."""

    kind: str
    box: Box
    color: str
    style: object
    text: str = ""
    number: int | None = None


Look = tuple[Detail, ...]


class Screen(NamedTuple):
    marks: list[Mark]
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
    """Turns marks into a screen. `counters` are marks such as the number of mines left."""

    def __init__(self, layout: Layout, counters: Sequence[Mark] = ()) -> None:
        self.layout = layout
        self._squares = list(all_squares(layout.rows, layout.cols))
        self._counters = {mark.lettering for mark in counters}
        self._place = cache(self._find_place)
        self._add = cache(_with_detail)
        self._details: dict[Detail, Detail] = {}

    def read(self, marks: list[Mark]) -> Screen:
        looks: dict[Square, Look] = dict.fromkeys(self._squares, ())
        texts = []
        for mark in marks:
            if mark.text and mark.opacity > 0:
                texts.append(mark.text)
            place = self._find_place if isinstance(mark.image, np.ndarray) else self._place
            for square, detail, is_solid in place(mark):
                if detail is None:
                    looks[square] = ()
                elif looks[square]:
                    looks[square] = self._add(looks[square], detail, is_solid)
                else:
                    looks[square] = (detail,)
        # A banner may be written one letter at a time, and each letter twice for a shadow.
        letters = re.sub(r"[^a-z]", "", _plain("".join(texts)).lower())
        lost, won = re.search("b+oo+m", letters), re.search("w+i+nn+e+r", letters)
        return Screen(marks, looks, bool(lost), bool(won))

    def _find_place(self, mark: Mark) -> list[tuple[Square, Detail | None, bool]]:
        """Return the squares that a mark changes. A detail of None covers all that was there."""
        layout, box = self.layout, mark.box
        if mark.opacity <= 0 or (mark.kind == "text" and not self._is_for_a_square(mark)):
            return []
        if max(box.width / layout.width, box.height / layout.height) <= LARGEST_DETAIL:
            square = layout.square_at(*box.middle)
            return [(square, self._detail(mark, square), mark.is_solid)] if square else []
        if isinstance(mark.image, np.ndarray):
            inside = [square for square in self._squares if box.holds(layout.box(square))]
            return [(square, self._part_of_pixels(mark, square), True) for square in inside]
        if mark.kind == "fill" and mark.is_solid and box.holds(layout.whole, layout.width / 4):
            return [(square, None, True) for square in self._squares]
        return []

    def _is_for_a_square(self, mark: Mark) -> bool:
        if not mark.text.strip() or mark.lettering in self._counters:
            return False
        return number_in(mark.text) is not None or not re.search(r"\d", mark.text)

    def _detail(self, mark: Mark, square: Square) -> Detail:
        left, top = self.layout.box(square)[:2]
        sides = zip(mark.box, (left, top, left, top), strict=True)
        box = Box(*(round(side - corner, 1) for side, corner in sides))
        image = hash(mark.image.tobytes()) if isinstance(mark.image, np.ndarray) else mark.image
        style = mark.opacity, mark.line_width, len(mark.outline), image
        detail = Detail(mark.kind, box, mark.color, style, mark.text, number_in(mark.text))
        return self._details.setdefault(detail, detail)  # the same object compares at once

    def _part_of_pixels(self, mark: Mark, square: Square) -> Detail:
        box = self.layout.box(square)
        x, y = round(box.left - mark.box.left), round(box.top - mark.box.top)
        pixels = mark.image[y + 2 : y + int(box.height) - 2, x + 2 : x + int(box.width) - 2]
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
