"""A figure is one thing on a canvas: a filled shape, a line, a text or an image."""

import re
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from io import BytesIO
from statistics import fmean
from typing import Any, NamedTuple

from ipywidgets import widget_serialization
from PIL import Image, ImageColor

from .outlines import UNMOVED, Matrix, Outline, area, combined, moved, rectangle

# Where a text starts as a share of its width, and where its middle is as a share of its size.
STARTS = {"center": -0.5, "right": -1, "end": -1}
MIDDLES = {"top": 0.45, "hanging": 0.35, "middle": 0, "alphabetic": -0.35}
FONT_UNITS = {"px": 1, "pt": 4 / 3, "em": 10, "rem": 16}


class Box(NamedTuple):
    """An upright rectangle, in pixels."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def holds(self, other: "Box", slack: float = 1) -> bool:
        across = self.left - slack <= other.left and other.right <= self.right + slack
        return across and self.top - slack <= other.top and other.bottom <= self.bottom + slack


class Lettering(NamedTuple):
    """How a text is written. The matrix moves (0, 0) to the point that the text was given."""

    font: str = ""
    align: str = ""
    baseline: str = ""
    matrix: Matrix = UNMOVED


@dataclass(frozen=True, eq=False)
class Figure:
    """One thing on a canvas, with its outline and its color."""

    kind: str  # "fill", "stroke", "text" or "image"
    outline: Outline  # in pixels of the canvas; for a text it is an estimate
    color: str = ""
    opacity: float = 1
    line_width: float = 0
    text: str = ""
    lettering: Lettering = Lettering()  # noqa: RUF009
    image: Any = None  # an array of pixels, the bytes of a file, or the name of another canvas

    @cached_property
    def box(self) -> Box:
        xs, ys = zip(*self.outline, strict=True)
        return Box(min(xs), min(ys), max(xs), max(ys))

    @cached_property
    def is_solid(self) -> bool:
        """Return whether it hides nearly all that was in its box."""
        if self.kind not in ("fill", "image") or self.opacity < 1:
            return False
        return area(self.outline) > 0.7 * self.box.width * self.box.height


@lru_cache(maxsize=4096)
def moved_figure(figure: Figure, matrix: Matrix) -> Figure:
    lettering = figure.lettering._replace(matrix=combined(matrix, figure.lettering.matrix))
    return replace(figure, outline=moved(figure.outline, matrix), lettering=lettering)


def text_outline(text: str, lettering: Lettering) -> Outline:
    """Estimate where a text lies. Only a browser knows the real widths of the letters."""
    found = re.search(r"(\d*\.?\d+)(px|pt|em|rem)\b", lettering.font)
    size = float(found[1]) * FONT_UNITS[found[2]] if found else 10
    width = size * sum(0.55 if letter.isascii() else 1 for letter in text.replace("\ufe0f", ""))
    left = STARTS.get(lettering.align, 0) * width
    middle = MIDDLES.get(lettering.baseline, -0.55) * size
    return moved(rectangle(left, middle - 0.35 * size, width, 0.7 * size), lettering.matrix)


@lru_cache(maxsize=64)
def file_size(image: bytes) -> tuple[int, int]:
    try:
        return Image.open(BytesIO(image)).size
    except OSError:  # an SVG file or an address: suppose that it is the size of a small square
        return 16, 16


def widget_named(name: str) -> Any:
    """Return the image, gradient or path that a command refers to."""
    return widget_serialization["from_json"](name, None)


@lru_cache(maxsize=1024)
def color_and_opacity(style: str) -> tuple[str, float]:
    """Return a style in one spelling. A gradient counts as the average of its colors.

    >>> color_and_opacity("rgba(255, 0, 0, 0.5)"), color_and_opacity("Red")
    (('#ff0000', 0.5), ('#ff0000', 1.0))
    """
    if stops := getattr(widget_named(style), "color_stops", None):
        colors, opacities = zip(*[color_and_opacity(color) for _, color in stops], strict=True)
        parts = [ImageColor.getrgb(color if color[0] == "#" else "gray") for color in colors]
        red, green, blue = (round(fmean(values)) for values in zip(*parts, strict=True))
        return f"#{red:02x}{green:02x}{blue:02x}", fmean(opacities)
    style, opacity = style.lower().replace(" ", ""), 1.0
    if style == "transparent":
        return style, 0
    # Pillow reads a fourth number as a byte, where a browser reads it as a fraction.
    if found := re.fullmatch(r"(rgb|hsl)a?\(([^,]+,[^,]+,[^,]+),(\d*\.?\d+)\)", style):
        style, opacity = f"{found[1]}({found[2]})", min(1, float(found[3]))
    try:
        red, green, blue, *alpha = ImageColor.getrgb(style)
    except ValueError:
        return style, opacity
    return f"#{red:02x}{green:02x}{blue:02x}", alpha[0] / 255 if alpha else opacity
