"""ipycanvas's hold, which keeps commands back so that they travel together.

There is one hold for all canvases, and `hold_canvas` leaves it on after an exception. No canvas
in the kernel then draws again, and ipycanvas has no public way to take it off.
"""

from collections.abc import Callable
from threading import RLock
from typing import TypeVar

from .canvas_internals import drop_hold, is_holding
from .interrupts import with_clean_up

T = TypeVar("T")

# ipykernel 7 handles clicks on a thread of their own while a cell may be drawing too.
DRAWING = RLock()


def leaving_no_hold(work: Callable[[], T]) -> T:
    """Return `work()`, and take off any hold that it leaves behind."""
    if is_holding():  # the caller's own hold, which is theirs to end
        return work()
    return with_clean_up(work, _take_hold_off)


def _take_hold_off() -> None:
    if is_holding():
        with DRAWING:
            drop_hold()  # half a batch may end in the middle of a command, so it is not sent
