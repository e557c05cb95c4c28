"""The checker: runs a function on an exercise's cases, and explains the first that fails."""

from .exercise import Case, Exercise, Mistake, Trial
from .judge import judge
from .report import Report

__all__ = ["Case", "Exercise", "Mistake", "Report", "Trial", "judge"]
