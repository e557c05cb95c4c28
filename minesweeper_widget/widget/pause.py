"""Puts work off until the clicks pause, so that it never delays one."""

import asyncio
from collections.abc import Callable
from contextlib import suppress


class AfterPause:
    """Calls `action` once `ask` has not been called for some seconds."""

    def __init__(self, seconds: float, action: Callable[[], None]) -> None:
        self._seconds, self._action = seconds, action
        self._timer: asyncio.TimerHandle | None = None

    def ask(self, *_: object) -> None:
        self.cancel()
        with suppress(RuntimeError):  # outside a kernel there is no loop, and no browser either
            self._timer = asyncio.get_running_loop().call_later(self._seconds, self._action)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
