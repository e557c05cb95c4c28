"""What the checker sees in one picture of a game, in words. It only looks, and calls no function.

Without playing, nothing tells which look means hidden or flagged. So the words are those of the
drawing itself: texts, colors and shapes.
"""

from collections.abc import Sequence
from colorsys import rgb_to_hsv

import numpy as np

from ....model.wording import listed
from ....view.words import SquareWords
from ..drawings.figures import Box, Figure
from ..drawings.pixels import why_unseen
from .layout import Layout, layouts_in
from .looks import Look
from .requirements import GAMES
from .screen import Reader, fitting_layouts

# Each name holds up to this angle on the color wheel.
HUES = {15: "red", 45: "orange", 70: "yellow", 165: "green", 195: "turquoise", 255: "blue"}
HUES |= {300: "purple", 345: "pink", 360: "red"}
MOST_TEXTS = 50  # beside the squares: enough for row and column numbers, a counter and a banner


def find_layout(figures: list[Figure], size: int) -> Layout | None:
    """Return where the squares are. A grid of a size that the project asks for comes first."""
    layouts = layouts_in(figures, size)
    for rules in GAMES.values():
        if fitting := fitting_layouts(layouts, (rules.rows, rules.cols), figures):
            return fitting[0]
    return next((layout for layout in layouts if layout.rows and layout.cols), None)


class Sight:
    """Reads the squares of a layout. Given the picture of the `new_game`, it compares with that."""

    def __init__(self, layout: Layout, new_game: list[Figure] | None = None) -> None:
        self.layout, self._reader = layout, Reader(layout)
        self._at_first = self._reader.read(new_game).looks if new_game else {}
        self._pictures: dict[Look, int] = {}  # numbered as they are met

    def squares(self, figures: list[Figure]) -> SquareWords:
        looks = self._reader.read(figures).looks
        words = {look: self._describe(look) for look in dict.fromkeys(looks.values())}
        same = {square for square, first in self._at_first.items() if looks[square].is_like(first)}
        return {s: words[look] + ", unchanged" * (s in same) for s, look in looks.items()}

    def apart(self, figures: list[Figure]) -> list[Figure]:
        """Return the texts that belong to no square, such as "Boom!"."""
        return list(filter(self._reader.is_apart, figures))

    def _describe(self, look: Look) -> str:
        texts = sorted(look.texts, key=lambda text: text.box.left)
        things = list(dict.fromkeys(text.text.strip() for text in texts))
        shapes = look.details - look.texts
        if not all(shape.color.startswith("#") for shape in shapes):
            # Only a browser knows the colors of an image, but one can be told from another.
            picture = f"picture {self._pictures.setdefault(look.plain, len(self._pictures) + 1)}"
            return f"{listed(things)} on {picture}" if things else picture
        ground = color_name(np.median(look.colors, axis=(0, 1)).tolist())
        drawn = {color_name(bytes.fromhex(s.color[1:])) for s in shapes if self._is_a_drawing(s)}
        if colors := drawn - {ground}:
            things.append(f"a shape in {listed(sorted(colors))}")
        return f"{listed(things)} on {ground}" if things else ground

    def _is_a_drawing(self, detail: Figure) -> bool:
        """Return whether a shape is on the square, and is not its ground or its border."""
        width, height = self.layout.width, self.layout.height
        inside = Box(0.1 * width, 0.1 * height, 0.9 * width, 0.9 * height)
        x, y = detail.box.middle
        return inside.holds(Box(x, y, x, y), slack=0) and not detail.box.holds(inside, slack=0)


def texts_in_view(some: list[Figure], figures: list[Figure], size: int) -> list[str]:
    """Return the texts among some of a picture's figures that a person could read."""
    texts = [figure for figure in some if figure.text.strip()][-MOST_TEXTS:]
    seen = [text.text.strip() for text in texts if not why_unseen(text, figures, size)[0]]
    return list(dict.fromkeys(seen))


def color_name(color: Sequence[float]) -> str:
    """Return an everyday name for a color, given its red, green and blue.

    >>> color_name([0, 100, 0]), color_name([255, 192, 203]), color_name([200, 200, 200])
    ('dark green', 'pink', 'light gray')
    """
    hue, saturation, value = rgb_to_hsv(*(part / 255 for part in color))
    if value < 0.15:
        return "black"
    if saturation < 0.1:
        grays = {0.4: "dark gray", 0.7: "gray", 0.95: "light gray"}
        return next((name for most, name in grays.items() if value < most), "white")
    name = next(name for most, name in HUES.items() if hue * 360 <= most)
    if value < 0.6:
        return "brown" if name == "orange" else f"dark {name}"
    if saturation < 0.45 and value > 0.75:
        return "pink" if name in ("red", "pink") else f"light {name}"
    return name
