"""How one square looks: what is left to see after all that is drawn on it."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from ..drawings.figures import Box, Figure
from ..drawings.pixels import Numbers, are_alike, paint

PIXELS = 20  # along the side of a square

Detail = Figure  # one that is measured from its square's corner


@dataclass(eq=False)
class Look:
    """A square's picture. `Looks` makes one object for each, so they compare at once."""

    details: frozenset[Detail]  # those that can be seen
    colors: Numbers
    texts: frozenset[Detail]
    has_a_lost_count: bool  # one that is written in the color of what is behind it
    without_numbers: "Look | None" = None

    @cached_property
    def numbers(self) -> set[int]:
        return {number for text in self.texts if (number := number_in(text.text)) is not None}

    @property
    def plain(self) -> "Look":
        """The same look without its numbers."""
        return self.without_numbers or self

    def is_like(self, other: "Look") -> bool:
        """Say whether a person would see no difference, and none was meant."""
        is_as_written = (self.texts, self.has_a_lost_count) == (other.texts, other.has_a_lost_count)
        return self is other or (is_as_written and are_alike(self.colors, other.colors))


class Looks:
    """Makes the looks of squares of one size."""

    def __init__(self, width: float, height: float) -> None:
        self._box = Box(0, 0, width, height)
        self._details: dict[object, Detail] = {}
        self._looks: dict[object, Look] = {}
        self.of = cache(self._look_of)

    def detail(self, figure: Figure, square: Box) -> Detail:
        """Return a figure as it lies in a square. The same detail in any square is one object."""
        outline = tuple(
            (round(x - square.left, 1), round(y - square.top, 1)) for x, y in figure.outline
        )
        image = figure.image.tobytes() if isinstance(figure.image, np.ndarray) else figure.image
        ink = figure.color, figure.opacity, figure.line_width, figure.text, image
        return self._details.setdefault(
            (figure.kind, outline, ink), replace(figure, outline=outline)
        )

    def _look_of(self, details: tuple[Detail, ...]) -> Look:
        painting = paint(details, self._box, PIXELS)
        texts = frozenset(detail for detail in painting.visible if detail.kind == "text")
        counts = {detail for detail in details if number_in(detail.text)}
        lost = counts - texts - painting.covers.keys() if counts.isdisjoint(texts) else set()
        key = painting.colors.round().tobytes(), texts, bool(lost)
        if key not in self._looks:
            look = Look(frozenset(painting.visible), painting.colors, texts, bool(lost))
            self._looks[key] = look
            if look.numbers or lost:
                others = tuple(detail for detail in details if number_in(detail.text) is None)
                look.without_numbers = self.of(others)
        return self._looks[key]


def number_in(text: str) -> int | None:
    """Return the number that a text is, however it is written.

    >>> number_in(" 3"), number_in("2.0"), number_in("③"), number_in("Mines: 3")
    (3, 2, 3, None)
    """
    found = re.fullmatch(r"(-?[0-9]{1,9})(\.0|\ufe0f?\u20e3)?", in_plain_letters(text))
    return int(found[1]) if found else None


def in_plain_letters(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip()
