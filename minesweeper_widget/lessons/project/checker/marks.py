"""What the checker draws over a student's picture: the square, the mines and the click."""

from ....model import Square
from ....model.wording import listed
from ..drawings.figures import Figure
from ..drawings.outlines import arc, rectangle
from .layout import Layout
from .requirements import Broken


def marks_of(failure: Broken, layout: Layout | None) -> tuple[list[Figure], str]:
    """Return the figures that mark a failure's evidence, and the words that explain them."""
    figures, words = [], []
    if layout and failure.square:
        box = layout.box(failure.square)
        frame = rectangle(box.left, box.top, box.width, box.height)
        figures += [Figure("stroke", frame, "black", 1, 7), Figure("stroke", frame, "gold", 1, 4)]
        words.append(f"{failure.square} marked")
    if layout and failure.mines:
        for mine in sorted(failure.mines):
            figures += _ring(*layout.box(mine).middle, layout.width * 0.38, "red")
        words.append("a red ring on each mine that the checker found")
    last = failure.history[-1] if failure.history else None
    if last and last.pixel and not failure.mines and not failure.drawn:
        figures += _ring(*last.pixel, 4, "blue")
        words.append("a blue dot at the last click")
    return figures, listed(words)


def notes_of(failure: Broken) -> dict[Square, str]:
    """Return the marks on squares as words, for a screen reader."""
    notes = dict.fromkeys(failure.mines, "the checker found a mine here")
    if square := failure.square:
        notes[square] = f"marked, {notes[square]}" if square in notes else "marked"
    return notes


def _ring(x: float, y: float, radius: float, color: str) -> list[Figure]:
    outline = arc(x, y, radius)
    return [Figure("stroke", outline, "white", 1, 6), Figure("stroke", outline, color, 1, 3)]
