"""A released way to import `minesweeper_widget.marking`. Nothing in the lessons uses it."""

from ..marking import Limits, grade

__all__ = ["Limits", "grade"]
