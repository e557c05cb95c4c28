"""Figures as a still picture."""

from base64 import b64encode
from collections.abc import Iterable
from html import escape

from ....view.canvas_internals import image_file
from .figures import Figure

ANCHORS = {"center": "middle", "right": "end", "end": "end"}
BASELINES = {
    "top": "text-before-edge",
    "hanging": "hanging",
    "middle": "central",
    "bottom": "text-after-edge",
}


def svg_of(figures: Iterable[Figure], size: int, shown_size: int | None = None) -> str:
    side = shown_size or size
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}" '
        f'viewBox="0 0 {size} {size}"><rect width="100%" height="100%" fill="white"/>'
        f"{''.join(map(_element, figures))}</svg>"
    )


def _element(figure: Figure) -> str:
    color = escape(figure.color)
    opacity = f' opacity="{figure.opacity:g}"' if figure.opacity < 1 else ""
    if figure.kind == "text":
        font, align, baseline, matrix = figure.lettering
        text = "".join(filter(str.isprintable, figure.text))
        return (
            f'<text transform="matrix({" ".join(f"{number:g}" for number in matrix)})" '
            f'style="font:{escape(font.partition(";")[0])}" fill="{color}"{opacity} '
            f'text-anchor="{ANCHORS.get(align, "start")}" '
            f'dominant-baseline="{BASELINES.get(baseline, "auto")}">{escape(text)}</text>'
        )
    if figure.kind == "image":
        return _image(figure)
    points = " ".join(f"{x:.5g},{y:.5g}" for x, y in figure.outline)
    if figure.kind == "fill":
        return f'<polygon points="{points}" fill="{color}"{opacity}/>'
    stroke = f'stroke="{color}" stroke-width="{figure.line_width:g}"'
    return f'<polyline points="{points}" fill="none" {stroke}{opacity}/>'


def _image(figure: Figure) -> str:
    box = figure.box
    place = f'x="{box.left:g}" y="{box.top:g}" width="{box.width:g}" height="{box.height:g}"'
    if isinstance(figure.image, str):  # another canvas, whose pixels only the browser has
        return f'<rect {place} fill="gray" fill-opacity="0.5" stroke="white"/>'
    data = figure.image if isinstance(figure.image, bytes) else image_file(figure.image)
    source = f"data:image/png;base64,{b64encode(data).decode()}"
    return f'<image {place} preserveAspectRatio="none" href="{source}"/>'
