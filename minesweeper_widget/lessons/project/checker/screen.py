"""What a player sees: how each square looks, and whether the game says that it is over."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from ....model import Square
from ....model.squares import all_squares
from ..drawings.figures import Figure
from ..drawings.outlines import rectangle
from ..drawings.pixels import OPAQUE, covers_points
from .layout import Layout
from .looks import Detail, Look, Looks, in_plain_letters, number_in

LARGEST_DETAIL = 1.6  # squares: anything larger is a background, a grid line or a banner
# A banner may be written one letter at a time, and each letter twice for a shadow.
BOOM, WINNER = "b+oo+m", "w+i+nn+e+r"


class Screen(NamedTuple):
    """One picture of a game. `lost` and `won` are the texts of its words, seen or not."""

    figures: list[Figure]
    looks: dict[Square, Look]
    lost: list[Figure]
    won: list[Figure]
    covers: dict[Square, Figure]  # the squares that end up under something large and opaque

    @property
    def is_over(self) -> bool:
        return bool(self.lost or self.won)

    def is_like(self, other: "Screen") -> bool:
        words = bool(self.lost) == bool(other.lost) and bool(self.won) == bool(other.won)
        return words and self.looks == other.looks

    def numbers(self, square: Square) -> set[int]:
        return self.looks[square].numbers

    def numbered_squares(self) -> list[Square]:
        return [square for square, look in self.looks.items() if look.numbers]

    def words(self) -> dict[str, str]:
        """Return the texts that have three letters or more, by their letters."""
        texts = {letters_of(figure.text): figure.text for figure in self.figures}
        return {letters: text for letters, text in texts.items() if len(letters) > 2}


class Reader:
    """Turns figures into a screen. `counters` are figures such as the number of mines left."""

    def __init__(self, layout: Layout, counters: Sequence[Figure] = ()) -> None:
        self.layout = layout
        self.losing_word = BOOM
        self._squares = all_squares(layout.rows, layout.cols)
        self._counters = {figure.lettering for figure in counters}
        self._looks = Looks(layout.width, layout.height)
        self._place = cache(self._find_place)

    def read(self, figures: list[Figure]) -> Screen:
        details: dict[Square, tuple[Detail, ...]] = dict.fromkeys(self._squares, ())
        covers: dict[Square, Figure] = {}
        has_begun = False  # with the board, after any backgrounds
        for figure in figures:
            place = self._find_place if isinstance(figure.image, np.ndarray) else self._place
            is_large, parts = place(figure)
            if not is_large:
                has_begun = has_begun or bool(parts) or figure.kind == "stroke"
                for square, detail in parts:
                    details[square] += (detail,)
                    covers.pop(square, None)
            elif figure.kind == "fill" and figure.opacity >= OPAQUE:
                for square, detail in parts:
                    details[square] = (detail,)
                    if has_begun:
                        covers[square] = figure
            elif not has_begun:  # later it would only be a veil, through which the board is seen
                for square, detail in parts:
                    details[square] += (detail,)
        looks = {square: self._looks.of(details[square]) for square in details}
        texts = [figure for figure in figures if figure.opacity > 0 and letters_of(figure.text)]
        lost, won = _spelling(self.losing_word, texts), _spelling(WINNER, texts)
        if won and self.losing_word != BOOM:  # "Game over" may stand beside "Winner!"
            lost = []
        return Screen(figures, looks, lost, won, covers)

    def is_apart(self, figure: Figure) -> bool:
        """Return whether a figure is a text that belongs to no square."""
        return figure.kind == "text" and not self._place(figure)[1]

    def _find_place(self, figure: Figure) -> tuple[bool, list[tuple[Square, Detail]]]:
        """Return whether a figure is a background or a cover, and what it adds to which squares."""
        layout, box = self.layout, figure.box
        if figure.opacity <= 0 or (figure.kind == "text" and not self._is_for_a_square(figure)):
            return False, []
        if max(box.width / layout.width, box.height / layout.height) <= LARGEST_DETAIL:
            square = layout.square_at(*box.middle)
            return False, [(square, self._detail(figure, square))] if square else []
        if isinstance(figure.image, np.ndarray):
            inside = [square for square in self._squares if box.holds(layout.box(square))]
            return False, [(square, self._part_of_pixels(figure, square)) for square in inside]
        if figure.kind in ("stroke", "text") or min(box.width, box.height) < layout.width / 4:
            return False, []  # a grid line, or a banner's word
        xs = layout.left + (np.arange(layout.cols) + 0.5) * layout.width
        ys = layout.top + (np.arange(layout.rows) + 0.5) * layout.height
        under = np.argwhere(covers_points(figure, xs, ys)).tolist()
        whole = rectangle(*layout.box((0, 0))[:2], layout.width, layout.height)
        part = Figure("fill", whole, figure.color, figure.opacity, image=figure.image)
        detail = self._detail(part, (0, 0))
        return True, [((row, col), detail) for row, col in under]

    def _is_for_a_square(self, figure: Figure) -> bool:
        if not figure.text.strip() or figure.lettering in self._counters:
            return False
        return number_in(figure.text) is not None or not re.search(r"\d", figure.text)

    def _detail(self, figure: Figure, square: Square) -> Detail:
        return self._looks.detail(figure, self.layout.box(square))

    def _part_of_pixels(self, figure: Figure, square: Square) -> Detail:
        box = self.layout.box(square)
        x, y = round(box.left - figure.box.left), round(box.top - figure.box.top)
        pixels = figure.image[y : y + int(box.height), x : x + int(box.width)]
        outline = rectangle(box.left, box.top, box.width, box.height)
        return self._detail(Figure("image", outline, image=pixels.copy()), square)


def fitting_layouts(layouts: list[Layout], shape: Square, figures: list[Figure]) -> list[Layout]:
    """Return the layouts with these rows and columns, or else such a part of a larger one."""
    fitting = [found for found in layouts if found[:2] == shape]
    larger = [found for found in layouts[:1] if not fitting and found[:2] > shape]
    return fitting + [part for each in larger if (part := _board_in(each, figures))[:2] == shape]


def _board_in(layout: Layout, figures: list[Figure]) -> Layout:
    """Leave out the rows and columns, such as a header's, that look unlike the middle squares."""
    looks = Reader(layout).read(figures).looks
    row, col = layout.rows // 2, layout.cols // 2
    usual = {looks[row, col], looks[row, col - 1], looks[row - 1, col]}
    like = [square for square in looks if looks[square] in usual]
    rows, cols = (range(min(numbers), max(numbers) + 1) for numbers in zip(*like, strict=True))
    return layout.part(rows, cols)


@lru_cache(maxsize=4096)
def letters_of(text: str) -> str:
    return re.sub(r"[^a-z]", "", in_plain_letters(text).lower())


def _spelling(word: str, texts: list[Figure]) -> list[Figure]:
    """Return the texts that spell a word, which is given as a pattern."""
    writers = [text for text in texts for _ in letters_of(text.text)]
    letters = "".join(letters_of(text.text) for text in texts)
    found = [text for at in re.finditer(word, letters) for text in writers[at.start() : at.end()]]
    return list(dict.fromkeys(found))
