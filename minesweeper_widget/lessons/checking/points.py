"""What counts as points, wherever a course gives some."""

from collections.abc import Mapping
from math import inf


def is_an_amount(value: object) -> bool:
    """Return whether a value is a number, 0 or more."""
    return isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value < inf


def are_points(value: object) -> bool:
    """Return whether a value gives amounts to names, and not 0 to all of them.

    >>> are_points({"grid": 5, "click": 0}), are_points({"grid": 0}), are_points(["grid"])
    (True, False, False)
    """
    if not isinstance(value, Mapping):
        return False
    is_well_formed = all(isinstance(name, str) and is_an_amount(value[name]) for name in value)
    return is_well_formed and any(value.values())
