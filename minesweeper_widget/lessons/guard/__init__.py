"""The run guard: calls a student's function, and stops it if it runs away.

It is a safety net for mistakes, not a sandbox. The code keeps all its rights, and one long call
into C, such as `10 ** 10 ** 10`, cannot be stopped.
"""

from .run import Guard, Outcome, Place, require_function
from .watch import AskedForInput, EndlessRecursion, Runaway, Watch

__all__ = [
    "AskedForInput",
    "EndlessRecursion",
    "Guard",
    "Outcome",
    "Place",
    "Runaway",
    "Watch",
    "require_function",
]
