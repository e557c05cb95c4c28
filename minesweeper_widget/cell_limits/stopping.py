"""Stops the notebook's code, with an error that says why."""

import sys
from collections.abc import Iterable
from dis import opname
from types import CodeType, FrameType, TracebackType
from typing import Any, NoReturn

from .stack import is_students, outside_lessons

SETTING = "CELL_TIME_LIMIT"  # a plain variable, so the line that sets it runs on any host
MONITORING: Any = getattr(sys, "monitoring", None)  # the site's Python has it, and 3.11 does not
TOOL = 4  # a number that Python keeps for no debugger or profiler


class TimeLimitError(KeyboardInterrupt):
    """The error for code that ran too long. As an interrupt, it passes `except Exception`."""

    @classmethod
    def after(cls, seconds: float) -> "TimeLimitError":
        unit = "second" if seconds == 1 else "seconds"
        return cls(
            f"This code was stopped, because it ran for more than {seconds:g} {unit}.\n"
            "It may have a loop that never ends. If it only needs more time, put this line\n"
            f"at the top of the cell, and run the cell again:\n\n{SETTING} = {seconds * 4:g}"
        )


class Brake:
    """Raises an error whenever the student's code goes round a loop or calls itself.

    A bare `except:` can swallow one error, but its loop cannot then go on. Other lines still run,
    so a `with` closes its file.
    """

    def __init__(self) -> None:
        self._codes: set[CodeType] = set()
        self._seconds = 0.0
        MONITORING.use_tool_id(TOOL, "the time limit")
        # An error from JUMP skips the function's `finally` and `with`, so INSTRUCTION comes first.
        # But Python can lose that event when a tracer is set, as the run guard does.
        events = MONITORING.events
        MONITORING.register_callback(TOOL, events.INSTRUCTION, self._stop_a_loop)
        MONITORING.register_callback(TOOL, events.JUMP, self._stop_a_loop)
        MONITORING.register_callback(TOOL, events.PY_START, self._stop)
        self._events = events.INSTRUCTION | events.JUMP | events.PY_START

    def apply(self, calls: Iterable[FrameType], seconds: float) -> None:
        self._seconds = seconds
        for frame in filter(is_students, outside_lessons(calls)):
            self._codes.add(frame.f_code)
            MONITORING.set_local_events(TOOL, frame.f_code, self._events)

    def release(self) -> None:
        while self._codes:
            MONITORING.set_local_events(TOOL, self._codes.pop(), 0)

    def _stop_a_loop(self, code: CodeType, offset: int, *_: object) -> None:
        if opname[code.co_code[offset]] == "JUMP_BACKWARD":
            self._stop()

    def _stop(self, *_: object) -> NoReturn:
        raise TimeLimitError.after(self._seconds)


def end_at_students_line(traceback: TracebackType) -> TracebackType:
    """Drop the frames of libraries from the end of a traceback, and return it."""
    last = traceback
    entry: TracebackType | None = traceback
    while entry:
        if is_students(entry.tb_frame):
            last = entry
        entry = entry.tb_next
    last.tb_next = None
    return traceback
