"""The run guard: calls a student's function, and stops it if it runs away.

It is a safety net for mistakes, not a sandbox. The code keeps all its rights, and one long call
into C, such as `10 ** 10 ** 10`, cannot be stopped.
"""

from .memory import Memory
from .run import Guard, Outcome, Place, require_function
from .watch import AskedForInput, EndlessRecursion, Runaway, TooSlow, Watch

__all__ = [
    "AskedForInput",
    "EndlessRecursion",
    "Guard",
    "Memory",
    "Outcome",
    "Place",
    "Runaway",
    "TooSlow",
    "Watch",
    "require_function",
]
