"""The watch that guarded code reports to as it runs."""

import sys
import threading
from collections.abc import Iterable
from math import inf
from time import monotonic
from traceback import walk_stack
from types import CodeType, FrameType
from typing import Any, NoReturn

from .allowance import Allowance
from .meters import METERS
from .stops import MAX_DEPTH, EndlessRecursion, Runaway, Stop, TooDeep, Waits

MAX_PRINTED = 20_000  # characters kept
STEPS_BETWEEN_LOOKS = 100  # at the stack, which can fill between two measurements of the allowance


class Watch:
    """Counts steps and depth. Once it has said stop, it says so at every later step.

    Steps are counted so that a verdict is the same on a slow machine. The allowance is only for
    code whose single steps are costly.
    """

    def __init__(
        self, steps: float = 1_000_000, seconds: float = 2, allowance: Allowance | None = None
    ) -> None:
        self.steps_left = steps
        self.allowance = allowance or Allowance(seconds)
        self.depth = self.deepest = 0
        self.printed = ""
        self.stopped: Exception | None = None
        self.stopped_in: list[tuple[CodeType, int]] = []

    def tick(self) -> bool:
        self.steps_left -= 1
        if self.steps_left < 0:
            self.stop(Runaway())
        allowance = self.allowance
        allowance.steps_taken += 1
        if monotonic() > allowance.next_measurement and (reason := allowance.overspent()):
            self.stop(reason)
        if allowance.steps_taken % STEPS_BETWEEN_LOOKS == 0 and METERS.is_stack_full():
            self.stop(TooDeep())
        return True

    def waited(self, seconds: float) -> None:
        self.allowance.waiting_left -= seconds
        if self.allowance.waiting_left < 0:
            self.stop(Waits())

    def stop(self, reason: Exception) -> NoReturn:
        if self.stopped is None:
            self.stopped, self.steps_left = reason, 0
            self.stopped_in = [(frame.f_code, line) for frame, line in walk_stack(sys._getframe())]
        raise Stop

    def enter(self, frame: FrameType) -> None:
        self.tick()
        if self.depth == MAX_DEPTH:
            self.stop(EndlessRecursion())
        self.depth += 1
        if self.depth > self.deepest:
            self.deepest = self.depth

    def leave(self, error: BaseException | None) -> None:
        self.depth -= 1

    def write(self, text: str) -> None:
        if len(self.printed) < MAX_PRINTED:
            self.printed += text[: MAX_PRINTED - len(self.printed)]

    def __enter__(self) -> None:
        self.enter(sys._getframe(1))

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.leave(error)

    # A detailed watch overrides these. Each hands on the value that it is shown.

    def line(self, number: int, names: tuple[str, ...] | None = None) -> bool:
        """Hear that a line begins. `names` are the variables that it sets, if that is known."""
        return self.tick()

    def caught(self) -> None:
        self.tick()

    def tested(self, value: object) -> object:
        return value

    def returning(self, value: object) -> object:
        return value

    def indexing(self, value: Any) -> Any:
        return value

    def looping(
        self, number: int, items: Iterable[Any], names: tuple[str, ...] = ()
    ) -> Iterable[Any]:
        return items

    def touching(self, value: Any, name: str) -> Any:
        """Hear that the line will store something in a value, which the source calls `name`."""
        return value

    def calling(self, function: Any, name: str) -> Any:
        """Hear that the line will call a function. For a method, `name` is that of its owner."""
        return function

    def unseen(self, value: object = None) -> object:
        """Hear that code is running which may change things without reporting it."""
        return value


class CurrentWatch(threading.local):
    """Each thread's watch, since a click may be handled while a cell runs the same function."""

    def __init__(self) -> None:
        self.watch = self.idle = Watch(inf, allowance=Allowance(inf, step_cost=inf))

    @property
    def guarded(self) -> bool:
        return self.watch is not self.idle


CURRENT = CurrentWatch()
