"""Marks as a still picture."""

from base64 import b64encode
from collections.abc import Iterable
from html import escape

from ....view.canvas_internals import image_file
from .marks import Mark

ANCHORS = {"center": "middle", "right": "end", "end": "end"}
BASELINES = {
    "top": "text-before-edge",
    "hanging": "hanging",
    "middle": "central",
    "bottom": "text-after-edge",
}


def svg_of(marks: Iterable[Mark], size: int, shown_size: int | None = None) -> str:
    side = shown_size or size
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}" '
        f'viewBox="0 0 {size} {size}"><rect width="100%" height="100%" fill="white"/>'
        f"{''.join(map(_element, marks))}</svg>"
    )


def _element(mark: Mark) -> str:
    color = escape(mark.color)
    opacity = f' opacity="{mark.opacity:g}"' if mark.opacity < 1 else ""
    if mark.kind == "text":
        font, align, baseline, matrix = mark.lettering
        text = "".join(filter(str.isprintable, mark.text))
        return (
            f'<text transform="matrix({" ".join(f"{number:g}" for number in matrix)})" '
            f'style="font:{escape(font.partition(";")[0])}" fill="{color}"{opacity} '
            f'text-anchor="{ANCHORS.get(align, "start")}" '
            f'dominant-baseline="{BASELINES.get(baseline, "auto")}">{escape(text)}</text>'
        )
    if mark.kind == "image":
        return _image(mark)
    points = " ".join(f"{x:.5g},{y:.5g}" for x, y in mark.outline)
    if mark.kind == "fill":
        return f'<polygon points="{points}" fill="{color}"{opacity}/>'
    stroke = f'stroke="{color}" stroke-width="{mark.line_width:g}"'
    return f'<polyline points="{points}" fill="none" {stroke}{opacity}/>'


def _image(mark: Mark) -> str:
    box = mark.box
    place = f'x="{box.left:g}" y="{box.top:g}" width="{box.width:g}" height="{box.height:g}"'
    if isinstance(mark.image, str):  # another canvas, whose pixels only the browser has
        return f'<rect {place} fill="gray" fill-opacity="0.5" stroke="white"/>'
    data = mark.image if isinstance(mark.image, bytes) else image_file(mark.image)
    source = f"data:image/png;base64,{b64encode(data).decode()}"
    return f'<image {place} preserveAspectRatio="none" href="{source}"/>'
