"""Turns shapes into outlines, which are the points that straight lines would join."""

import re
from collections.abc import Iterable, Sequence
from math import cos, sin, tau

from ....view.geometry import Point

Outline = tuple[Point, ...]
Matrix = tuple[float, ...]  # the six numbers of a canvas's transform
UNMOVED: Matrix = (1, 0, 0, 1, 0, 0)
CURVE_STEPS = 16
# How many numbers each letter of an SVG path takes.
PATH_NUMBERS = {"m": 2, "l": 2, "t": 2, "h": 1, "v": 1, "c": 6, "s": 4, "q": 4, "a": 7}


def moved(points: Iterable[Sequence[float]], matrix: Matrix) -> Outline:
    a, b, c, d, e, f = matrix
    return tuple([(a * x + c * y + e, b * x + d * y + f) for x, y in points])


def combined(outer: Matrix, inner: Sequence[float]) -> Matrix:
    """Return the transform that does `inner` first, and then `outer`."""
    a, b, c, d, e, f = outer
    g, h, i, j, x, y = inner
    turn = a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j
    return (*turn, a * x + c * y + e, b * x + d * y + f)


def turn_by(angle: float) -> Matrix:
    return cos(angle), sin(angle), -sin(angle), cos(angle), 0, 0


def rectangle(x: float, y: float, width: float, height: float) -> Outline:
    return (x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)


def arc(
    x: float, y: float, radius: float, start: float = 0, end: float = tau, backward: bool = False
) -> Outline:
    return ellipse(x, y, radius, radius, 0, start, end, backward)


def ellipse(
    x: float,
    y: float,
    across: float,
    down: float,
    rotation: float,
    start: float,
    end: float,
    backward: bool = False,
) -> Outline:
    sweep = tau if abs(end - start) >= tau else (end - start) % tau - (tau if backward else 0)
    angles = [start + sweep * step / CURVE_STEPS for step in range(CURVE_STEPS + 1)]
    points = [(across * cos(angle), down * sin(angle)) for angle in angles]
    return moved(points, (*turn_by(rotation)[:4], x, y))


def pairs(numbers: Sequence[float]) -> Outline:
    return tuple(zip(numbers[::2], numbers[1::2], strict=False))


def svg_path(text: str) -> list[Outline]:
    """Return the pieces of an SVG path, with each curve made straight.

    >>> svg_path("M1 1 h4 v2 Z")
    [((1.0, 1.0), (5.0, 1.0), (5.0, 3.0))]
    """
    pieces: list[Outline] = [()]
    x = y = 0.0
    for letter, rest in re.findall(r"([mlthvcsqa])([^mlthvcsqa]*)", text, re.IGNORECASE):
        numbers = [float(number) for number in re.findall(r"-?\d*\.?\d+", rest)]
        kind, count = letter.lower(), PATH_NUMBERS[letter.lower()]
        if kind == "m":
            pieces.append(())
        for end in range(count, len(numbers) + 1, count):
            from_x, from_y = (x, y) if letter.islower() else (0, 0)
            if kind != "v":
                x = from_x + numbers[end - 1 if kind == "h" else end - 2]
            if kind != "h":
                y = from_y + numbers[end - 1]
            pieces[-1] += ((x, y),)
    return [piece for piece in pieces if piece]


def area(outline: Outline) -> float:
    """Return the area inside an outline, by the shoelace formula."""
    sides = zip(outline, outline[1:] + outline[:1], strict=True)
    return abs(sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in sides)) / 2
