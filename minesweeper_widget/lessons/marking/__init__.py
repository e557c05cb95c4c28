"""Marks hand-ins. Their code runs with the marker's own rights.

`folder` has the whole job. It finds the hand-ins and their `students`, and `hand_in` marks each in
a `kernel` of its own, which gives `verdicts`. They go in a `table`, the `gradebook` and `feedback`.
"""

from .folder import grade
from .run_all import Limits

__all__ = ["Limits", "grade"]
