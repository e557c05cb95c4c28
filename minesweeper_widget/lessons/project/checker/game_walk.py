"""A walk through one call of a student's game, with their own picture in place of the board."""

from collections.abc import Sequence
from html import escape
from typing import Any, NamedTuple

import ipywidgets

from ....view.svg import image_html
from ...stepping import Walk
from ...stepping.shorten import shortened
from ...tracing import Trace
from ..drawings.figures import Figure
from ..drawings.picture import svg_of

PICTURE_SIZE = 220  # which leaves room for the code
CAPTIONS = {
    "new_game": "Your game when the check failed.",
    "click": "Your game just before this click.",
    "draw": "What is drawn so far.",
}


class TracedCall(NamedTuple):
    """A call of "new_game", "click" or "draw", and each figure with its first step in view."""

    role: str
    trace: Trace
    figures: list[tuple[int, Figure]]


class GameWalk(Walk):
    """The walk of a `TracedCall`. The `marks` are drawn over its picture."""

    def __init__(
        self, call: TracedCall, size: int, marks: Sequence[Figure], **options: Any
    ) -> None:
        self._call, self._size, self._marks = call, size, marks
        self._own_picture = ipywidgets.HTML(layout={"order": "1", "width": f"{PICTURE_SIZE}px"})
        super().__init__(shortened(call.trace), **options)
        self._console.fixed = self._console.fixed | {"rows": 0, "cols": 0}
        self.set_trait("children", [*self.children, self._own_picture])

    def _draw(self) -> None:
        super()._draw()
        now, (role, _, all_figures) = self.stops[self.index], self._call
        figures = [figure for step, figure in all_figures if step <= now]
        new = [figure for step, figure in all_figures if step == now and role == "draw"]
        picture = svg_of([*figures, *self._marks], self._size, PICTURE_SIZE)
        caption = CAPTIONS[role] + "".join(f" This step draws {_in_words(f)}." for f in new[-1:])
        caption += " The marks are those of the report." if self._marks else ""
        caption_html = f'<div style="line-height:1.3">{escape(caption)}</div>'
        self._own_picture.value = image_html(picture, caption) + caption_html


def _in_words(figure: Figure) -> str:
    if figure.kind == "image":
        return "a picture"
    what = {"text": f'the text "{figure.text}"', "fill": "a shape", "stroke": "a line"}[figure.kind]
    x, y = figure.box.middle
    color = f", in the color {figure.color}" if figure.color.startswith("#") else ""
    return f"{what} around x={x:.0f} and y={y:.0f}{color}"
