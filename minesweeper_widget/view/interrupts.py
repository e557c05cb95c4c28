"""Cleaning up in a way that the notebook's Interrupt button cannot cut short."""

from collections.abc import Callable
from contextlib import suppress
from threading import RLock, local
from typing import TypeVar

T = TypeVar("T")


def with_clean_up(work: Callable[[], T], clean_up: Callable[[], object]) -> T:
    """Return `work()`, and call `clean_up` however it ends. It must be safe to call twice.

    A `with` or a `finally` alone is not enough, because an interrupt can arrive inside it.
    """
    try:
        try:
            return work()
        finally:
            clean_up()
    except KeyboardInterrupt:
        clean_up()
        raise


class SafeLock:
    """A lock that an interrupt cannot leave held, as it can at a `with` on Python 3.14."""

    def __init__(self) -> None:
        self._lock, self._this_thread = RLock(), local()

    def hold_for(self, work: Callable[[], T]) -> T:
        """Return `work()`, which runs while no other thread has the lock."""
        if getattr(self._this_thread, "has_it", False):
            return work()

        def take_and_work() -> T:
            self._lock.acquire()
            self._this_thread.has_it = True
            return work()

        return with_clean_up(take_and_work, self._let_go)

    def _let_go(self) -> None:
        self._this_thread.has_it = False
        with suppress(RuntimeError):  # this thread never got it, or has let go already
            self._lock.release()
