"""Measures the time that a kernel is to blame for, however busy the machine is."""

from contextlib import suppress
from dataclasses import dataclass

import psutil


@dataclass
class TimeSpent:
    """Seconds of a kernel's own."""

    computed: float = 0
    waited: float = 0

    def add(self, other: "TimeSpent") -> None:
        self.computed += other.computed
        self.waited += other.waited

    def overrun(self, limit: float) -> str:
        """Say how a limit was passed, or return "" if it was not."""
        if self.computed + self.waited <= limit:
            return ""
        if not psutil.LINUX:
            return "it took too long"
        return "it computed too long" if self.computed > self.waited else "it waited too long"


class TimeMeter:
    """Counts a process's CPU time, and the time in which it chooses to wait.

    Time in which it is stopped, or is ready to run and gets no core, counts as neither.
    Only Linux says whether a process sleeps, so elsewhere all time but a stop counts as waiting.
    """

    def __init__(self, pid: int) -> None:
        self.process = psutil.Process(pid)
        self.cpu_seconds = 0.0

    def sample(self, seconds: float) -> TimeSpent:
        """Return what was spent since the last sample, which was about `seconds` ago.

        No clock is read, because the marker itself may have been stopped in between.
        """
        spent = TimeSpent()
        with suppress(psutil.Error):  # a process may end at any moment
            if not psutil.LINUX:
                is_stopped = self.process.status() == psutil.STATUS_STOPPED
                return TimeSpent(waited=0 if is_stopped else seconds)
            family = [self.process]
            if seconds and _is_asleep(self.process):  # it may be waiting for a busy child
                family += self.process.children(recursive=True)
            # The four are user and system time: its own, and that of its children that ended.
            total = sum(sum(process.cpu_times()[:4]) for process in family)
            spent.computed = max(0, total - self.cpu_seconds)
            self.cpu_seconds += spent.computed
            if seconds and all(map(_is_asleep, family)):
                spent.waited = max(0, seconds - spent.computed)
        return spent


def _is_asleep(process: psutil.Process) -> bool:
    states = {psutil.Process(thread.id).status() for thread in process.threads()}
    return states <= {psutil.STATUS_SLEEPING, psutil.STATUS_ZOMBIE}
