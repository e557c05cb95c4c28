"""Tells whose code is running: the notebook's, this package's or a library's."""

import os
from collections.abc import Iterable, Iterator
from itertools import takewhile
from pathlib import Path
from traceback import walk_stack
from types import FrameType
from typing import Any

HERE, PACKAGE, INSTALLED = (f"{folder}/" for folder in Path(__file__).parents[:3])
LESSONS = f"{PACKAGE}lessons/"
STANDARD_LIBRARY = str(Path(os.__file__).parent)
CELL, IMPORT = "<ipython-input-", "<frozen importlib"


def is_students(frame: FrameType) -> bool:
    """Return whether a frame runs a cell's code, or a file that lies beside the notebook."""
    return _is_in(frame, CELL) or not _is_in(frame, "<", STANDARD_LIBRARY, INSTALLED)


def calls_to(frame: FrameType | None) -> list[FrameType]:
    """Return the frames on the stack, with the outermost first."""
    return [caller for caller, _ in walk_stack(frame)][::-1]


def calls_awaited_by(coroutine: Any) -> Iterator[FrameType]:
    """Yield the frames of a coroutine that is waiting, with the outermost first."""
    while frame := getattr(coroutine, "cr_frame", None):
        yield frame
        coroutine = coroutine.cr_await


def outside_lessons(calls: Iterable[FrameType]) -> list[FrameType]:
    """Return the calls that lead up to a `check`, a `walk` or the like, or else all of them.

    Those have the run guard, and so end by themselves. Stopping one would cost its verdict.
    """
    return list(takewhile(lambda frame: not _is_in(frame, LESSONS), calls))


def may_stop_here(calls: list[FrameType]) -> bool:
    """Return whether the student's code is running, or something that may be left half done."""
    if outside_lessons(calls) != calls:
        return False
    for frame in reversed(calls):
        if is_students(frame):
            return True
        if _is_in(frame, IMPORT, PACKAGE) and not _is_in(frame, HERE):
            return False  # these end by themselves, and half of NumPy cannot be imported again
    return False


def _is_in(frame: FrameType, *places: str) -> bool:
    return frame.f_code.co_filename.startswith(places)
