"""The still painter: tiles become an SVG picture."""

from base64 import b64encode
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from math import degrees
from pathlib import Path
from zlib import crc32

from ..model import Board, Game, Position
from ..model.formats.files import PathLike, write_whole
from .geometry import (
    FONT,
    UNIT,
    Circle,
    Polygon,
    Rect,
    Shape,
    Text,
    banner_for,
    square_size,
)
from .shapes import shapes_of
from .theme import THEMES, Theme
from .tiles import Tile, Tiles, banner_word, tiles_of
from .words import board_table, words_of

MARGIN = 26
GRAY = "#808080"  # reads on a light page and on a dark one


def picture_of(thing: object, theme: Theme = THEMES["green"]) -> str | None:
    """Return a `Board`, `Game` or `Position` as SVG, or None if it is too large to draw."""
    if not isinstance(thing, Board | Game | Position):
        raise TypeError(f"Expected a Board, a Game or a Position, not {thing!r}.")
    if not (tiles := tiles_of(thing)):
        return None
    rows, cols = (last + 1 for last in max(tiles))
    body = tiles_svg(tiles, theme)
    if isinstance(thing, Game):
        body += _banner(banner_word(thing), rows, cols)
    return document(
        body, cols * UNIT, rows * UNIT, square_size(rows, cols) / UNIT, repr(thing)[1:-1]
    )


def picture_with_table(thing: object) -> str | None:
    """Return the same picture as HTML, with its table for a screen reader."""
    if not (picture := picture_of(thing)):
        return None
    assert isinstance(thing, Board | Game | Position)
    return image_html(picture, repr(thing)[1:-1]) + board_table("Board", words_of(tiles_of(thing)))


def numbered_picture(boards: Sequence[Tiles], rows: int, cols: int, theme: Theme) -> str:
    """Return a picture of boards of one size, side by side, with row and column numbers."""
    width, height = cols * UNIT + MARGIN, rows * UNIT + MARGIN
    body = "".join(
        f'<g transform="translate({n * (width + MARGIN)})">{numbered_svg(t, rows, cols, theme)}</g>'
        for n, t in enumerate(boards)
    )
    width = len(boards) * (width + MARGIN) - MARGIN
    return document(
        body, width, height, square_size(rows, cols) / UNIT, f"A board of {rows}×{cols}"
    )


def numbered_svg(tiles: Tiles, rows: int, cols: int, theme: Theme) -> str:
    """Return SVG elements for a board with its numbers in the top and left margins."""
    numbers = [Text(GRAY, -MARGIN / 2, (row + 0.5) * UNIT, 15, str(row)) for row in range(rows)]
    numbers += [Text(GRAY, (col + 0.5) * UNIT, -MARGIN / 2, 15, str(col)) for col in range(cols)]
    body = "".join(map(element, numbers)) + tiles_svg(tiles, theme)
    return f'<g transform="translate({MARGIN} {MARGIN})">{body}</g>'


def document(body: str, width: float, height: float, scale: float, title: str) -> str:
    """Wrap SVG elements as a whole picture."""
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'viewBox="0 0 {width:g} {height:g}" '
        f'width="{width * scale:g}" height="{height * scale:g}" role="img" '
        f'font-family="{FONT}" style="max-width:100%;height:auto">'
        f"<title>{escape(title)}</title>{body}</svg>"
    )


def save_picture(path: PathLike, picture: str) -> None:
    """Write a picture to a file, whose name must end in .svg."""
    if Path(path).suffix.lower() != ".svg":
        raise ValueError(f"Cannot save a picture as {path}. The name must end in .svg.")
    write_whole(path, picture.encode())


def image_html(picture: str, words: str) -> str:
    """Return a picture as an HTML image. JupyterLab strips inline SVG from untrusted notebooks."""
    source = f"data:image/svg+xml;base64,{b64encode(picture.encode()).decode()}"
    return f'<img src="{source}" alt="{escape(words)}" style="max-width:100%">'


def tiles_svg(tiles: Tiles, theme: Theme) -> str:
    """Return SVG elements for the tiles. Each distinct tile is spelled out once."""
    definitions, uses = {}, []
    for (row, col), tile in tiles.items():
        name, art = _named_art(tile, theme)
        definitions[name] = f'<g id="{name}">{art}</g>'
        # Browsers also know a plain href, but some slide programs know only this older form.
        uses.append(f'<use xlink:href="#{name}" x="{col * UNIT}" y="{row * UNIT}"/>')
    return f"<defs>{''.join(definitions.values())}</defs>{''.join(uses)}"


@lru_cache(maxsize=2048)
def _named_art(tile: Tile, theme: Theme) -> tuple[str, str]:
    art = "".join(map(element, shapes_of(tile, theme)))
    # Named by content, since ids are shared by all the pictures inlined in one page.
    return f"t{crc32(art.encode()):x}", art


def element(shape: Shape) -> str:
    """Return one shape as an SVG element."""
    match shape:
        case Rect(color, x, y, width, height):
            return (
                f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" fill="{color}"/>'
            )
        case Circle(color, x, y, radius):
            return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="{color}"/>'
        case Polygon(color, points):
            corners = " ".join(f"{x:g},{y:g}" for x, y in points)
            return f'<polygon points="{corners}" fill="{color}"/>'
        case Text(color, x, _, size, text):
            return (
                f'<text x="{x:g}" y="{shape.baseline:g}" font-size="{size:g}" font-weight="bold" '
                f'text-anchor="middle" fill="{color}">{escape(text)}</text>'
            )


def _banner(word: str, rows: int, cols: int) -> str:
    if not word:
        return ""
    width, height = cols * UNIT, rows * UNIT
    banner = banner_for(word, width, height)
    return (
        f'<g transform="translate({width // 2} {height // 2}) rotate({degrees(banner.angle):.1f})" '
        f'opacity="{banner.opacity}" stroke="{banner.outline}" '
        f'stroke-width="{banner.text.size / 28:.1f}">{element(banner.text)}</g>'
    )
