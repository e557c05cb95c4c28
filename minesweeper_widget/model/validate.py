"""Checks on what callers pass in. Each error names the value and says what would do."""

import operator
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import Any

from .squares import Square
from .wording import listed, plural

MAX_SIDE = 1000
Pairs = Iterable[Square]  # squares as a caller may give them: in a list, a set or anything else


class SizeError(ValueError):
    """The error for too few or too many rows or columns.

    Its arguments are a name, its value and the most that is allowed.
    """

    def __str__(self) -> str:
        name, side, most = self.args
        return f"{name} must be from 1 to {most}, not {side}. The largest board is {most}×{most}."


def integer(name: str, value: Any) -> int:
    """Return `value` as a plain int. NumPy's integers will do; bools and floats will not."""
    if type(value) is int:
        return value
    if isinstance(value, bool) or not hasattr(type(value), "__index__"):
        raise TypeError(f"{name} must be a whole number, not {value!r}.")
    return operator.index(value)


def boolean(name: str, value: Any) -> bool:
    """Return `value` as a bool, refusing strings such as "no", which Python counts as true."""
    if value not in (True, False):
        raise TypeError(f"{name} must be True or False, not {value!r}.")
    return bool(value)


def size(rows: Any, cols: Any) -> tuple[int, int]:
    """Return the size of a board that the model can hold."""
    rows, cols = integer("rows", rows), integer("cols", cols)
    for name, side in ("rows", rows), ("cols", cols):
        if not 1 <= side <= MAX_SIDE:
            raise SizeError(name, side, MAX_SIDE)
    return rows, cols


def mine_count(mines: Any, rows: int, cols: int, kept_safe: int = 0) -> int:
    """Return a number of mines that fits on the board beside the squares kept safe."""
    count, room = integer("mines", mines), rows * cols - kept_safe
    if count < 0:
        raise ValueError(f"mines must be 0 or more, not {count}.")
    if count > room:
        raise ValueError(
            f"{plural(count, 'mine')} {'does' if count == 1 else 'do'} not fit: "
            f"the {rows}×{cols} board has room for at most {room}."
        )
    return count


def square(pair: Any, rows: int, cols: int) -> Square:
    """Return `pair` as a square of the board. Negative numbers do not wrap around."""
    try:
        row, col = pair
    except (TypeError, ValueError):
        raise TypeError(f"A square is a (row, col) pair, not {pair!r}.") from None
    row, col = integer("row", row), integer("col", col)
    if not (0 <= row < rows and 0 <= col < cols):
        raise IndexError(
            f"Square ({row}, {col}) is off the {rows}×{cols} board: "
            f"rows go from 0 to {rows - 1} and columns from 0 to {cols - 1}."
        )
    return row, col


def squares(pairs: Pairs, rows: int, cols: int) -> frozenset[Square]:
    """Return `pairs` as squares of the board."""
    return frozenset(square(pair, rows, cols) for pair in pairs)


def layout(mines: Any, rows: int, cols: int) -> frozenset[Square]:
    """Return `mines` as squares of the board, refusing a number of mines."""
    if not isinstance(mines, Iterable):
        raise TypeError(
            f"mines must be a set of squares, not {mines!r}. Board.random takes a number of mines."
        )
    return squares(mines, rows, cols)


def choice(kind: str, name: Any, known: Collection[str]) -> str:
    """Return `name` if it is known; otherwise suggest the nearest name that is."""
    choices = listed(map(repr, known), "or")
    if not isinstance(name, str):
        raise TypeError(f"{kind} must be {choices}, not {name!r}.")
    if name not in known:
        nearest = get_close_matches(name.lower(), list(known), n=1)
        advice = f"Did you mean {nearest[0]!r}?" if nearest else f"Choose {choices}."
        raise ValueError(f"Unknown {kind} {name!r}. {advice}")
    return name
