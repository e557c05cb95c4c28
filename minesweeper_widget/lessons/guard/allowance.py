"""Limits on the CPU time, waiting and memory that guarded code may use.

A computer that is busy or paused spends none of them, except in a browser: see `meters`.
"""

from time import monotonic

from .meters import METERS
from .stops import CutShort, TooBig, TooSlow

MOST_GROWTH = 100_000_000  # bytes: a list that doubles is then stopped well below 500 MB
SECONDS_A_STEP, BYTES_A_STEP = 3e-6, 20


class Allowance:
    """CPU time, waiting and new memory, for one call or for all the calls of a check.

    Each step earns a little more time and memory than an ordinary step uses. So ordinary code runs
    out of steps first, on any machine. `step_cost` is for a watch that does more at each step.
    """

    def __init__(self, seconds: float = 2, step_cost: float = 1) -> None:
        self.steps_taken = 0
        self.waiting_left = seconds
        self.next_measurement = monotonic() + METERS.measure_every
        self._last_cpu_second = METERS.cpu_seconds() + seconds * METERS.slowness
        self._step_cost = step_cost
        self._first_size: int | None = None  # most calls end before it is needed

    def overspent(self) -> CutShort | None:
        """Return the reason to stop, if CPU time or memory is used up."""
        earned = self.steps_taken * self._step_cost
        size = METERS.bytes_in_use()
        self._first_size = self._first_size or size
        if size - self._first_size > MOST_GROWTH + earned * BYTES_A_STEP:
            return TooBig()
        if METERS.cpu_seconds() > self._last_cpu_second + earned * SECONDS_A_STEP * METERS.slowness:
            return TooSlow()
        self.next_measurement = monotonic() + METERS.measure_every
        return None
