"""The live painter: tiles become one batch of ipycanvas commands."""

from collections import defaultdict
from math import ceil

from ipycanvas import Canvas, hold_canvas

from ..model import Square
from .geometry import FONT, UNIT, Circle, Point, Polygon, Rect, Shape, Text, banner_for
from .hold import DRAWING, leaving_no_hold
from .shapes import shapes_of
from .theme import Theme
from .tiles import Tile, Tiles

# ipycanvas ignores the screen's pixel ratio, so the canvas gets twice the pixels of its CSS size.
PIXEL_RATIO = 2
# From about this many rectangles on, one command with arrays is cheaper than a command for each.
MANY = 12


class CanvasPainter:
    """Paints tiles on a canvas of its own, and sends only those that differ from before."""

    def __init__(self, theme: Theme) -> None:
        self.canvas = Canvas(width=1, height=1)
        self.decoy = Canvas(width=1, height=1)
        self._theme = theme
        self._pixels = UNIT
        self._drawn: Tiles = {}
        self._banner = ""
        self._was_interrupted = False  # then the canvas may lack some of `_drawn`

    def reset(self, rows: int, cols: int, square_size: int, theme: Theme) -> None:
        """Take a size and a theme, and forget what was drawn."""
        with DRAWING, self.canvas.hold_sync():
            self._theme, self._pixels = theme, square_size * PIXEL_RATIO
            self.canvas.width, self.canvas.height = cols * self._pixels, rows * self._pixels
            self._drawn, self._banner = {}, ""

    def repaint(self) -> None:
        """Send everything again, for a browser that has missed it."""
        with DRAWING:
            self._send(self._drawn, self._banner)

    def paint(self, tiles: Tiles, banner: str = "") -> None:
        """Draw those of these tiles that differ from what is there, with a word across them."""
        with DRAWING:
            changed = {s: tile for s, tile in tiles.items() if self._drawn.get(s) != tile}
            if not changed and banner == self._banner and not self._was_interrupted:
                return
            # A banner lies over many squares, and only painting them all takes it off.
            needs_all = self._banner or self._was_interrupted
            self._was_interrupted = True  # until the last line is reached
            self._drawn.update(changed)
            self._send(self._drawn if needs_all else changed, banner)
            self._banner, self._was_interrupted = banner, False

    def _send(self, tiles: Tiles, banner: str) -> None:
        leaving_no_hold(lambda: self._send_in_one_batch(tiles, banner))

    def _send_in_one_batch(self, tiles: Tiles, banner: str) -> None:
        squares: dict[Tile, list[Square]] = defaultdict(list)
        for square, tile in tiles.items():
            squares[tile].append(square)
        with hold_canvas():
            self.canvas.text_align = "center"
            for tile, group in squares.items():
                corners = [(col * self._pixels, row * self._pixels) for row, col in group]
                for shape in shapes_of(tile, self._theme):
                    self._draw_shape(shape, corners, self._pixels / UNIT)
            if banner:
                self._draw_banner(banner)
            # ipycanvas names a canvas only when it differs from the last one used, and a reloaded
            # page that missed the name never draws again. Ending on a decoy makes each batch name
            # its canvas. https://github.com/jupyter-widgets-contrib/ipycanvas/issues/322
            self.decoy.begin_path()

    def _draw_shape(self, shape: Shape, corners: list[tuple[int, int]], scale: float) -> None:
        """Draw one shape on each of the squares with these top left corners."""
        canvas = self.canvas
        canvas.fill_style = shape.color
        match shape:
            case Rect():
                self._draw_rect(shape, corners, scale)
            case Circle(_, x, y, radius):
                for left, top in corners:
                    canvas.fill_circle(left + x * scale, top + y * scale, radius * scale)
            case Polygon(_, points):
                canvas.fill_polygons([_in_pixels(points, corner, scale) for corner in corners])
            case Text(_, x, _, size, text):
                canvas.font = f"bold {size * scale:.0f}px {FONT}"
                dx, dy = round(x * scale), round(shape.baseline * scale)
                for left, top in corners:
                    canvas.fill_text(text, left + dx, top + dy)

    def _draw_rect(self, rect: Rect, corners: list[tuple[int, int]], scale: float) -> None:
        # Whole pixels keep edges sharp, and rounding inward keeps thin grid lines from vanishing.
        dx, dy = ceil(rect.x * scale), ceil(rect.y * scale)
        width = max(1, int((rect.x + rect.width) * scale + 1e-6) - dx)
        height = max(1, int((rect.y + rect.height) * scale + 1e-6) - dy)
        if len(corners) < MANY:
            for left, top in corners:
                self.canvas.fill_rect(left + dx, top + dy, width, height)
        else:
            xs, ys = [left + dx for left, _ in corners], [top + dy for _, top in corners]
            self.canvas.fill_rects(xs, ys, width, height)

    def _draw_banner(self, word: str) -> None:
        canvas = self.canvas
        banner = banner_for(word, canvas.width, canvas.height)
        canvas.save()
        canvas.translate(canvas.width / 2, canvas.height / 2)
        canvas.rotate(banner.angle)
        canvas.global_alpha = banner.opacity
        self._draw_shape(banner.text, [(0, 0)], 1)
        canvas.stroke_style, canvas.line_width = banner.outline, banner.text.size / 28
        canvas.stroke_text(word, 0, round(banner.text.baseline))
        canvas.restore()


def _in_pixels(points: tuple[Point, ...], corner: Point, scale: float) -> list[Point]:
    return [(corner[0] + x * scale, corner[1] + y * scale) for x, y in points]
