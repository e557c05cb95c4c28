"""Whether what a student's function returned is the right kind of thing, and if not, what it is."""

from numbers import Integral
from typing import Any

from .plain import Mined, as_rows
from .short_text import short


def is_whole(value: Any) -> bool:
    return isinstance(value, Integral)


def is_yes_or_no(value: Any) -> bool:
    is_numpy = type(value).__module__ == "numpy" and type(value).__name__.startswith("bool")
    return is_numpy or (is_whole(value) and value in (0, 1))


def as_mined(value: Any) -> Mined | None:
    """Return a grid of bools or of 0 and 1 as `mined`, and None for anything else."""
    rows = as_rows(value)
    if rows is None or not all(type(v) is bool or _is_bit(v) for row in rows for v in row):
        return None
    return [[bool(cell) for cell in row] for row in rows]


def _is_bit(value: Any) -> bool:
    return is_yes_or_no(value) or (isinstance(value, float) and value in (0, 1))


def has_shared_rows(grid: Any) -> bool:
    return (
        isinstance(grid, list | tuple)
        and len({id(r) for r in grid}) < len(grid)
        and type(grid[0]) is list
    )


def shape_problem(grid: list[list[Any]], rows: int, cols: int) -> str:
    """Say how a grid's shape differs from the one wanted, if it does."""
    widths = sorted({len(row) for row in grid})
    if (len(grid), widths) == (rows, [cols]):
        return ""
    if not widths:
        return f"not a list of rows, but should be {rows}×{cols}"
    shape = f"{len(grid)}×{widths[0]}"
    return f"{shape if len(widths) < 2 else 'uneven in its rows'}, but should be {rows}×{cols}"


def wrong_type(name: str, value: Any, wanted: str, printed: str = "") -> str:
    """Return the sentence for a result of the wrong type."""
    if value is not None:
        return f"{name} returned {short(value)} (a {type(value).__name__}), not {wanted}."
    if printed:
        return f"{name} prints, but returns nothing. Use return to hand back {wanted}."
    return f"{name} returned nothing (None). It must return {wanted}."
