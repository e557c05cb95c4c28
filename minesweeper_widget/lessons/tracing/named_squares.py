"""Finds a square among a function's arguments or variables."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...model import Square

SQUARE_NAMES = (("row", "col"), ("row", "column"), ("r", "c"), ("i", "j"), ("y", "x"))
NAMES_OF_SQUARES = frozenset({"square"}).union(*SQUARE_NAMES)


def square_in_arguments(arguments: Mapping[str, Any]) -> Square | None:
    """Return the square that a call is for: by the usual names, or else its one pair of numbers.

    >>> square_in_arguments({"x": 4, "y": 1}), square_in_arguments({"grid": [[0]], "a": 4, "b": 1})
    ((1, 4), (4, 1))
    """
    numbers = [value for value in arguments.values() if type(value) is int]
    pairs = [value for value in arguments.values() if type(value) is tuple and as_square(value)]
    is_arithmetic = len(numbers) == len(arguments)  # as in gcd(a, b)
    if square := square_named(arguments):
        return square
    return None if is_arithmetic else as_square(pairs[0] if len(pairs) == 1 else numbers)


def names_the_column_first(parameters: Sequence[str]) -> bool:
    """Say whether some parameters have a square's names in an order such as (x, y)."""
    for row, col in SQUARE_NAMES:
        if row in parameters and col in parameters:
            return parameters.index(col) < parameters.index(row)
    return False


def square_named(variables: Mapping[str, Any]) -> Square | None:
    """Return the square that variables with the usual names, such as row and col, stand for."""
    for row, col in SQUARE_NAMES:
        if type(variables.get(row)) is int and type(variables.get(col)) is int:
            return variables[row], variables[col]
    return as_square(variables.get("square"))


def as_square(value: Any) -> Square | None:
    """Return a tuple or list of two whole numbers as a square, and None for anything else."""
    if type(value) in (tuple, list) and len(value) == 2:
        row, col = value
        if type(row) is int and type(col) is int:
            return row, col
    return None
