"""The four kinds of shape that a painter must know, and the sizes of things."""

from math import atan2, cos, hypot, pi, sin
from typing import NamedTuple

UNIT = 40  # shapes are designed on a square this wide
MAX_DRAWN_SIDE = 100  # the most rows or columns that are drawn
FONT = "Verdana, 'DejaVu Sans', sans-serif"
BANNER_COLORS = {"Winner!": "#1f5fff", "Boom!": "#ff3b1f", "Gave up": "#303030"}

Point = tuple[float, float]


class Rect(NamedTuple):
    """A filled rectangle, with its top left corner at (x, y)."""

    color: str
    x: float
    y: float
    width: float
    height: float


class Circle(NamedTuple):
    """A filled circle, centered on (x, y)."""

    color: str
    x: float
    y: float
    radius: float


class Polygon(NamedTuple):
    """A filled shape with straight sides between its points."""

    color: str
    points: tuple[Point, ...]


class Text(NamedTuple):
    """Bold text, centered on (x, y)."""

    color: str
    x: float
    y: float
    size: float
    text: str

    @property
    def baseline(self) -> float:
        return self.y + 0.36 * self.size


Shape = Rect | Circle | Polygon | Text


class Banner(NamedTuple):
    """A word across the board's rising diagonal."""

    text: Text
    angle: float
    outline: str = "#ffffff"
    opacity: float = 0.55


def banner_for(word: str, width: float, height: float) -> Banner:
    """Fit a word onto a board of this many pixels."""
    size = min(hypot(width, height) * 0.17, min(width, height) * 0.55)
    color = BANNER_COLORS[word]
    return Banner(Text(color, 0, 0, size, word), -min(atan2(height, width), pi / 3))


def square_size(rows: int, cols: int) -> int:
    """Return a square's width in CSS pixels: 40, or less if the board would fill the screen."""
    return max(16, min(UNIT, 900 // cols, 560 // rows))


def star(color: str, x: float, y: float, points: int, outer: float, inner: float) -> Polygon:
    """Return a star around (x, y)."""
    corners = []
    for index in range(2 * points):
        radius, angle = (inner if index % 2 else outer), index * pi / points
        corners.append((round(x + radius * sin(angle), 1), round(y - radius * cos(angle), 1)))
    return Polygon(color, tuple(corners))


def line(color: str, start: Point, end: Point, width: float) -> Polygon:
    """Return a thick straight line."""
    (x0, y0), (x1, y1) = start, end
    scale = width / 2 / hypot(x1 - x0, y1 - y0)
    dx, dy = round((y1 - y0) * scale, 1), round((x0 - x1) * scale, 1)
    return Polygon(
        color, ((x0 + dx, y0 + dy), (x1 + dx, y1 + dy), (x1 - dx, y1 - dy), (x0 - dx, y0 - dy))
    )


def frame(color: str, inset: float, width: float) -> list[Shape]:
    """Return a border just inside the square."""
    side, far = UNIT - 2 * inset, UNIT - inset - width
    return [
        Rect(color, inset, inset, side, width),
        Rect(color, inset, far, side, width),
        Rect(color, inset, inset, width, side),
        Rect(color, far, inset, width, side),
    ]
