"""A stopwatch. It is read when asked, so it needs no thread."""

import time


class Clock:
    """A stopwatch that adds up the seconds during which it ran."""

    def __init__(self, seconds: float = 0.0) -> None:
        self._banked = seconds
        self._since: float | None = None

    @property
    def running(self) -> bool:
        return self._since is not None

    @property
    def seconds(self) -> float:
        return self._banked + (0.0 if self._since is None else time.monotonic() - self._since)

    def run(self, running: bool) -> None:
        """Start the clock, or stop it."""
        self._banked = self.seconds
        self._since = time.monotonic() if running else None
