"""Reads the CPU time, the memory and the stack in use, on a computer or in a browser's Python."""

import ctypes
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache


class Computer:
    """The meters of an ordinary computer, which come from its operating system."""

    measure_every = 0.005  # seconds: measuring costs far more than a step does
    slowness = 1
    has_a_steady_recursion_limit = True

    def __init__(self) -> None:
        import psutil  # there is none for a browser

        self._process = cache(psutil.Process)

    def cpu_seconds(self) -> float:
        return time.thread_time()

    def bytes_in_use(self) -> int:
        return int(self._process(os.getpid()).memory_info().rss)

    def is_stack_full(self) -> bool:
        return False  # the recursion limit is met first

    def waiting(self) -> nullcontext[None]:
        return nullcontext()  # the CPU clock stands still by itself


class Browser:
    """The meters of a browser. It has no CPU clock, so all time that is not waiting counts."""

    measure_every = 0.05  # since `mallinfo` visits every object
    slowness = 4  # code takes two or three times as long, and this leaves a margin
    # A cell may start with a false depth, and then a new limit is refused or leaves no room.
    has_a_steady_recursion_limit = False
    # A recursion through C, as under `@cache`, crashes Chromium's Python at about 320,000 bytes.
    most_stack = 200_000

    def __init__(self) -> None:
        self._waited = 0.0
        self._c = ctypes.CDLL(None)
        self._c.mallinfo.argtypes, self._c.mallinfo.restype = [], MallocInfo
        self._stack_base = self._c.emscripten_stack_get_base()

    def cpu_seconds(self) -> float:
        return time.monotonic() - self._waited

    def bytes_in_use(self) -> int:
        return int(self._c.mallinfo().uordblks)  # not the heap's size, which never shrinks

    def is_stack_full(self) -> bool:
        return bool(self._stack_base - self._c.emscripten_stack_get_current() > self.most_stack)

    @contextmanager
    def waiting(self) -> Iterator[None]:
        start = time.monotonic()
        try:
            yield
        finally:
            self._waited += time.monotonic() - start


class MallocInfo(ctypes.Structure):
    """C's `struct mallinfo`, in which `uordblks` is the number of bytes in use."""

    _names = "arena ordblks smblks hblks hblkhd usmblks fsmblks uordblks fordblks keepcost"
    _fields_ = [(name, ctypes.c_size_t) for name in _names.split()]


METERS: Computer | Browser = Browser() if sys.platform == "emscripten" else Computer()
