"""The parts of a report as HTML. Their styles are inline, which an untrusted notebook keeps."""

import re
from collections.abc import Mapping, Sequence
from html import escape

from ...view.svg import image_html
from ..grids.pictures import Picture

GREEN, RED, GRAY, AMBER = "#2e9e4f", "#e5201d", "#888888", "rgba(255,176,0,0.3)"
SIGNS = {"passed": "✓", "failed": "✗", "not checked": "?"}
CODE_LINE = (
    "white-space:pre-wrap;padding:0 6px;font-family:monospace;font-size:12px;line-height:1.35"
)
BESIDE = "display:inline-block;vertical-align:top;max-width:100%;margin:6px 24px 6px 0"


def sign_of(verdict: str) -> str:
    return SIGNS.get(verdict, "○")


def card(verdict: str, html: str) -> str:
    """Wrap HTML in a box with the verdict's color at its side."""
    color = {"passed": GREEN, "failed": RED}.get(verdict, GRAY)
    style = f"border-left:5px solid {color};padding:4px 12px;line-height:1.6"
    return f'<div class="mathjax_ignore tex2jax_ignore" style="{style}">{html}</div>'


def warning(text: str) -> str:
    return text and f'<div style="background-color:{AMBER};padding:2px 6px">{escape(text)}</div>'


def heading(verdict: str, message: str) -> str:
    first, *rest = map(escape, message.splitlines())
    return f"<div><b>{sign_of(verdict)} {first}</b>{''.join(f'<br>{text}' for text in rest)}</div>"


def line(text: str) -> str:
    """Return a line of text, with what is between backticks as code."""
    return text and "<div>" + re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text)) + "</div>"


def source(lines: Mapping[int, str], marked: int | None) -> str:
    rows = []
    for number, text in lines.items():
        look, arrow = (
            (f"background-color:{AMBER};font-weight:bold", "▶") if number == marked else ("", " ")
        )
        # The arrow may come from a wider font, and must not seem to indent its line.
        arrow = f'<span style="display:inline-block;width:12px">{arrow}</span>'
        gutter = f'<span style="color:{GRAY}">{arrow}{number:3}</span>'
        rows.append(f'<div style="{CODE_LINE};{look}">{gutter}  {escape(text)}</div>')
    return f'<div style="{BESIDE};border:1px solid {GRAY}">{"".join(rows)}</div>'


def figures(pictures: Sequence[tuple[str, Picture]]) -> str:
    """Return captioned pictures, which stay side by side if there is room."""
    html = ""
    for caption, picture in pictures:
        image = image_html(picture._repr_svg_(), repr(picture))
        html += f'<div style="{BESIDE}"><div>{escape(caption)}</div>{image}</div>'
    return html and f'<div style="display:inline-block;vertical-align:top">{html}</div>'
