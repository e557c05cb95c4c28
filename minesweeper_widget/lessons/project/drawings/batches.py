"""Takes apart the commands that draw many shapes at once, such as `fill_rects`."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

Numbers = tuple[float, ...]

# How many of a command's arguments say where its shapes are. A color and an opacity may follow.
PLACE_ARGUMENTS = {"Rects": 4, "Circles": 3, "Arcs": 6, "Polygons": 3, "LineSegments": 3}


class BatchShape(NamedTuple):
    """One of the shapes that a single command draws."""

    name: str  # "Rect", "Circle", "Arc", "Polygon" or "Line"
    numbers: Numbers
    color: str = ""  # empty for the canvas's own style
    opacity: float | None = None


def shapes_in(name: str, arguments: Sequence[Any], arrays: Sequence[Any]) -> Iterator[BatchShape]:
    """Yield the shapes of a command whose name has lost its "fill" or "stroke"."""
    values = [np.ravel(arrays[a["idx"]] if isinstance(a, dict) else a).tolist() for a in arguments]
    if name in ("Polygon", "Lines"):
        yield BatchShape(name.removesuffix("s"), tuple(values[0]))
        return
    name = name.removeprefix("Styled")
    places, style = values[: PLACE_ARGUMENTS[name]], values[PLACE_ARGUMENTS[name] :]
    rows = _point_lists(*places) if name in ("Polygons", "LineSegments") else _rows(places)
    name = name.removesuffix("s").removesuffix("Segment")
    for index, numbers in enumerate(rows):
        if not style:
            yield BatchShape(name, numbers)
            continue
        colors, opacities = style
        red, green, blue = (int(_item(colors, 3 * index + part)) for part in range(3))
        yield BatchShape(name, numbers, f"rgb({red},{green},{blue})", _item(opacities, index))


def _rows(columns: list[list[float]]) -> Iterator[Numbers]:
    lengths = [len(column) for column in columns if len(column) != 1]
    count = min(lengths, default=1)
    full_columns = [column * count if len(column) == 1 else column for column in columns]
    return zip(*full_columns, strict=False)


def _point_lists(count: list[int], numbers: list[float], lengths: list[int]) -> Iterator[Numbers]:
    start = 0
    for index in range(count[0]):
        end = start + 2 * _item(lengths, index)
        yield tuple(numbers[start:end])
        start = end


def _item(values: list[Any], index: int) -> Any:
    """Return the value for one shape. A single value stands for all the shapes."""
    return values[index % len(values)]
