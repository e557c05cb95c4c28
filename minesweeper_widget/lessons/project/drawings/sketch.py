"""Follows commands as a browser would, and keeps the figures that they leave.

It leaves out clipping, shadows, filters and ways of mixing colors.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

from ipycanvas import Canvas

from ....view.canvas_internals import SETTINGS
from . import figures, outlines
from .batches import Numbers, shapes_in
from .figures import Box, Figure, Lettering, color_and_opacity, file_size, widget_named
from .outlines import UNMOVED, Matrix, Outline, combined, moved, pairs, rectangle
from .recorder import Command

SETTING_NAMES = {number: name for name, number in SETTINGS.items()}
FIRST_SETTINGS: dict[str, Any] = {
    "fill_style": "black",
    "stroke_style": "black",
    "global_alpha": 1,
    "line_width": 1,
    "font": "10px sans-serif",
    "text_align": "start",
    "text_baseline": "alphabetic",
    "matrix": UNMOVED,
}
SHAPES: dict[str, Callable[..., Outline]] = {
    "Rect": rectangle,
    "Circle": outlines.arc,
    "Arc": outlines.arc,
    "Line": lambda *numbers: pairs(numbers),
    "Polygon": lambda *numbers: pairs(numbers + numbers[:2]),
}
PATH_STEPS: dict[str, Callable[..., Outline]] = {
    "moveTo": lambda x, y: ((x, y),),
    "lineTo": lambda x, y: ((x, y),),
    "rect": rectangle,
    "arc": outlines.arc,
    "ellipse": outlines.ellipse,
    "arcTo": lambda x, y, *_: ((x, y),),
    "quadraticCurveTo": lambda *numbers: pairs(numbers),
    "bezierCurveTo": lambda *numbers: pairs(numbers),
}
TRANSFORMS: dict[str, Callable[..., Matrix]] = {
    "translate": lambda x, y: (1, 0, 0, 1, x, y),
    "scale": lambda x, y: (x, 0, 0, y, 0, 0),
    "rotate": outlines.turn_by,
    "transform": lambda *matrix: matrix,
}
SINGLE_SHAPES = {
    kind + shape: (kind, shape)
    for kind in ("fill", "stroke")
    for shape in ("Rect", "Circle", "Arc", "Line")
}


def figures_of(
    commands: Iterable[Command], canvas: Canvas, others: "dict[Canvas, Sketch] | None" = None
) -> list[Figure]:
    """Return the figures on a canvas that began empty. `others` remembers all other canvases."""
    sketches = {} if others is None else others
    sketches[canvas] = Sketch(sketches)
    for command in commands:
        follow(command, sketches)
    return sketches.pop(canvas).figures


def follow(command: Command, sketches: "dict[Canvas, Sketch]") -> None:
    """Add one command to the sketch of its canvas."""
    target, name, arguments, arrays = command
    if target not in sketches:
        sketches[target] = Sketch(sketches)
    try:
        sketches[target].follow(name, arguments, arrays)
    except (TypeError, ValueError, LookupError, ArithmeticError):
        return  # a browser also draws nothing for a place that is not a number


class Sketch:
    """The figures, settings and path of one canvas, as its commands leave them."""

    def __init__(self, others: "dict[Canvas, Sketch]") -> None:
        self.figures: list[Figure] = []
        self._others = others
        self._settings = dict(FIRST_SETTINGS)
        self._saved: list[dict[str, Any]] = []
        self._path: list[Outline] = []

    def follow(self, name: str, arguments: Sequence[Any], arrays: Sequence[Any]) -> None:
        settings = self._settings
        if name == "set":
            settings[SETTING_NAMES.get(arguments[0], "")] = arguments[1]
        elif name in SINGLE_SHAPES:
            self._add_shape(*SINGLE_SHAPES[name], tuple(arguments))
        elif name in PATH_STEPS:
            if name in ("moveTo", "rect") or not self._path:
                self._path.append(())
            self._path[-1] += _path_step(name, tuple(arguments), settings["matrix"])
        elif name in TRANSFORMS:
            settings["matrix"] = combined(settings["matrix"], TRANSFORMS[name](*arguments))
        elif name.startswith("fill"):
            self._paint("fill", name.removeprefix("fill"), arguments, arrays)
        elif name.startswith("stroke"):
            self._paint("stroke", name.removeprefix("stroke"), arguments, arrays)
        else:
            self._follow_other(name, arguments, arrays)

    def _follow_other(self, name: str, arguments: Sequence[Any], arrays: Sequence[Any]) -> None:
        match name:
            case "beginPath":
                self._path = []
            case "closePath":
                self._path[-1] += self._path[-1][:1]
            case "save":
                self._saved.append(dict(self._settings))
            case "restore":
                self._settings = self._saved.pop()
            case "setTransform" | "resetTransform":
                self._settings["matrix"] = combined(UNMOVED, arguments or UNMOVED)
            case "clear":
                self.figures = []
            case "clearRect":
                self._add_shape("fill", "Rect", tuple(arguments), "white", 1)
            case "drawImage":
                self._draw_image(widget_named(arguments[0]), *arguments[1:])
            case "putImageData":
                (x, y), (height, width) = arguments, arrays[0].shape[:2]
                outline = rectangle(x, y, width, height)
                self.figures.append(Figure("image", outline, image=arrays[0]))

    def _paint(self, kind: str, what: str, arguments: Sequence[Any], arrays: Sequence[Any]) -> None:
        settings = self._settings
        style, opacity = settings[f"{kind}_style"], settings["global_alpha"]
        if what == "Text":
            text, x, y = arguments[:3]
            matrix = combined(settings["matrix"], (1, 0, 0, 1, float(x), float(y)))
            how = settings["font"], settings["text_align"], settings["text_baseline"], matrix
            self.figures.append(_text(str(text), style, opacity, how))
        elif what == "":
            line_width = settings["line_width"]
            for outline in self._path:
                self.figures.append(_outlined(kind, outline, style, opacity, line_width))
        elif what == "Path":
            for outline in outlines.svg_path(widget_named(arguments[0]).value):
                self._add_shape(kind, "Line", sum(outline, ()))
        else:
            for shape in shapes_in(what, arguments, arrays):
                self._add_shape(kind, *shape)

    def _add_shape(
        self, kind: str, shape: str, numbers: Numbers, style: str = "", opacity: float | None = None
    ) -> None:
        settings = self._settings
        style = style or settings["fill_style" if kind == "fill" else "stroke_style"]
        opacity = settings["global_alpha"] if opacity is None else opacity
        line_width, matrix = settings["line_width"], settings["matrix"]
        self.figures.append(_shape(kind, shape, numbers, matrix, style, opacity, line_width))

    def _draw_image(self, source: Any, x: float, y: float, width: Any, height: Any) -> None:
        matrix = self._settings["matrix"]
        if source in self._others:
            across, down = (width or source.width), (height or source.height)
            matrix = combined(matrix, (across / source.width, 0, 0, down / source.height, x, y))
            sketch = self._others[source]
            sketch.forget_covered(Box(0, 0, source.width, source.height))
            self.figures += [figures.moved_figure(figure, matrix) for figure in sketch.figures]
            return
        image = bytes(source.value) if hasattr(source, "value") else source.model_id
        if width is None:
            width, height = (
                file_size(image) if isinstance(image, bytes) else (source.width, source.height)
            )
        outline = moved(rectangle(x, y, width, height), matrix)
        self.figures.append(_image(outline, self._settings["global_alpha"], image))

    def forget_covered(self, whole: Box) -> None:
        """Drop the figures under the last one that covers the whole canvas."""
        for index in reversed(range(len(self.figures))):
            if self.figures[index].is_solid and self.figures[index].box.holds(whole):
                del self.figures[:index]
                return


# A game draws nearly the same figures after each click, so they are made once and shared.


@lru_cache(maxsize=8192)
def _path_step(name: str, numbers: Numbers, matrix: Matrix) -> Outline:
    return moved(PATH_STEPS[name](*map(float, numbers)), matrix)


@lru_cache(maxsize=8192)
def _shape(kind: str, shape: str, numbers: Numbers, matrix: Matrix, *ink: Any) -> Figure:
    return _outlined(kind, moved(SHAPES[shape](*map(float, numbers)), matrix), *ink)


@lru_cache(maxsize=8192)
def _outlined(kind: str, outline: Outline, style: str, alpha: float, line_width: float) -> Figure:
    if not outline:
        raise ValueError("A shape needs a point.")
    color, opacity = color_and_opacity(style)
    return Figure(kind, outline, color, opacity * alpha, line_width if kind == "stroke" else 0)


@lru_cache(maxsize=4096)
def _text(text: str, style: str, alpha: float, how: tuple[Any, ...]) -> Figure:
    (color, opacity), lettering = color_and_opacity(style), Lettering(*how)
    outline = figures.text_outline(text, lettering)
    return Figure("text", outline, color, opacity * alpha, text=text, lettering=lettering)


@lru_cache(maxsize=4096)
def _image(outline: Outline, opacity: float, image: bytes | str) -> Figure:
    return Figure("image", outline, opacity=opacity, image=image)
