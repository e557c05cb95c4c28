"""Decides when a cell, or a widget's callback, has run for too long."""

import asyncio
import signal
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from math import inf
from time import monotonic
from types import FrameType
from typing import Any

from .stack import calls_awaited_by, calls_to, is_students, may_stop_here
from .stopping import SETTING, Brake, TimeLimitError

USUAL_SECONDS = 30
SECONDS_BETWEEN_LOOKS = 1  # once the time is up

# No timer fires while Python is busy. But Pyodide keeps reading item 0 of its interrupt buffer,
# and takes any number there as a signal. So this buffer's item looks at the clock.
ALARM = """({
  due: Infinity,
  set(seconds) { this.due = Date.now() + 1000 * seconds; },
  get 0() {
    if (Date.now() < this.due) return 0;
    this.set(1); // in case the stack has no room for the signal's handler
    return SIGNAL;
  },
  set 0(_) {},
})""".replace("SIGNAL", str(int(signal.SIGINT)))


class CellTimer:
    """The clock of the code that is running. `variables` are the notebook's global names."""

    def __init__(self, variables: Mapping[str, object]) -> None:
        self._variables = variables
        self._started = inf  # no time passes while nothing runs
        self._could_stop = False
        self._brake = Brake()
        self._alarm = import_module("pyodide.code").run_js(ALARM)
        import_module("pyodide_js").setInterruptBuffer(self._alarm)
        signal.signal(signal.SIGINT, self._on_alarm)

    @property
    def limit(self) -> float:
        seconds = self._variables.get(SETTING)
        return float(seconds) if isinstance(seconds, int | float) and seconds > 0 else USUAL_SECONDS

    @property
    def seconds_left(self) -> float:
        return self._started + self.limit - monotonic()

    @contextmanager
    def running(self) -> Iterator[None]:
        self._count_from(monotonic())
        try:
            yield
        finally:
            self._count_from(inf)

    @contextmanager
    def paused(self) -> Iterator[None]:
        spent = monotonic() - self._started
        self._count_from(inf)
        try:
            yield
        finally:
            self._count_from(monotonic() - spent)

    def stop_if_late(self) -> None:
        """Stop code that is about to wait, since no signal reaches it then."""
        if self.seconds_left <= 0 and may_stop_here(calls := calls_to(sys._getframe())):
            self._brake.apply(calls, self.limit)
            raise TimeLimitError.after(self.limit)

    async def watch_awaits(self, cell: "asyncio.Task[Any]") -> None:
        """Cancel what a cell is awaiting, whenever it is found waiting past its time."""
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
            coroutine: Any = cell.get_coro()
            calls = [] if coroutine.cr_running else list(calls_awaited_by(coroutine))
            if self.seconds_left <= 0 and any(map(is_students, calls)):
                self._brake.apply(calls, self.limit)
                cell.cancel()

    def _count_from(self, start: float) -> None:
        self._started, self._could_stop = start, False
        self._brake.release()
        self._alarm.set(self.seconds_left)

    def _on_alarm(self, number: int, frame: FrameType | None) -> None:
        try:
            self._look(calls_to(frame))
        except RecursionError:
            self._alarm.set(0.001)  # the stack may have room in a moment

    def _look(self, calls: list[FrameType]) -> None:
        left = self.seconds_left  # the cell may have raised its own limit
        self._alarm.set(left if left > 0 else SECONDS_BETWEEN_LOOKS)
        if left > 0:
            return
        self._brake.apply(calls, self.limit)
        # The brake leaves no library's work half done, so it has until the next look.
        could_before, self._could_stop = self._could_stop, may_stop_here(calls)
        if could_before and self._could_stop:
            raise TimeLimitError.after(self.limit)
