"""The parts of a report as HTML. Every text that they are given stays text."""

import re
from collections.abc import Mapping, Sequence
from html import escape

from ...view.svg import image_html
from ...view.words import unseen as unseen
from ..grids.pictures import NAME, Picture
from . import report_style as style

SIGNS = {"passed": "✓", "failed": "✗", "not checked": "?"}


def sign_of(verdict: str) -> str:
    return SIGNS.get(verdict, "○")


def colored_sign(verdict: str, words: str = "") -> str:
    """Return a verdict's sign. A screen reader may skip a sign, so it also gets words."""
    sign = f'<b style="color:{style.COLORS.get(verdict, style.GRAY)}">{sign_of(verdict)}</b>'
    return sign + unseen(f" {words or verdict} ")


def card(verdict: str, html: str) -> str:
    """Wrap HTML in a box with the verdict's color at its side."""
    look = f"{style.CARD} {style.COLORS.get(verdict, style.GRAY)}"
    return f'<div class="mathjax_ignore tex2jax_ignore" style="{look}">{html}</div>'


def beside(html: str) -> str:
    """Wrap HTML in a box that stands beside the next one if there is room."""
    return _box(style.BESIDE, html)


def warning(text: str) -> str:
    return _box(style.WARNING, escape(text))


def heading(verdict: str, message: str) -> str:
    first, *rest = map(escape, message.splitlines())
    words, more = unseen(f"{verdict.capitalize()}: "), "".join(f"<br>{text}" for text in rest)
    return f"<div>{words}<b>{sign_of(verdict)} {first}</b>{more}</div>"


def line(text: str) -> str:
    """Return a line of text, with what is between backticks as code."""
    return text and "<div>" + re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text)) + "</div>"


def source(lines: Mapping[int, str], marked: int | None) -> str:
    """Return numbered lines of code, with an arrow at the marked one."""
    rows = ""
    for number, text in lines.items():
        if rows and number - 1 not in lines:
            rows += _box(style.CODE_LINE, "    …")
        look, arrow = (style.MARKED_LINE, "▶") if number == marked else (style.CODE_LINE, " ")
        arrow = f'<span style="{style.ARROW}">{arrow}</span>'
        words = unseen("Marked line ") if number == marked else ""
        gutter = f'<span style="{style.GUTTER}">{words}{arrow}{number:3}</span>'
        rows += _box(look, f"{gutter}  {escape(text)}")
    return rows and f'<div style="{style.CODE}" tabindex="0">{rows}</div>'  # keys can scroll it


def figures(pictures: Sequence[tuple[str, Picture]]) -> str:
    """Return captioned pictures, which stay side by side if there is room."""
    html = ""
    for caption, picture in pictures:
        image = image_html(picture._repr_svg_(), NAME) + picture.tables(caption)
        html += beside(f"<div>{escape(caption)}</div>{image}")
    return _box(style.GROUP, html)


def _box(look: str, html: str) -> str:
    return html and f'<div style="{look}">{html}</div>'
