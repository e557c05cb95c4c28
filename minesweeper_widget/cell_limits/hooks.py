"""Puts the timer and the output's limits into JupyterLite's kernel, which has no hooks for them."""

import asyncio
import builtins
import getpass
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, wraps
from importlib import import_module
from types import TracebackType
from typing import Any

from .output import FOR_A_WIDGET, FOR_AN_OUTPUT, CellOutput, shortened
from .stopping import TimeLimitError, end_at_students_line
from .timer import CellTimer

Real = Callable[..., Any]  # the function that a hook stands in front of
LONGEST_NAP = 0.1  # seconds


def install(shell: Any) -> None:
    """Limit all the cells and callbacks that a kernel will run."""
    del sys.argv[1:]  # they named this extension, and would confuse `unittest.main()`
    lite = import_module("pyodide_kernel")  # only the site has it
    streams = [lite.stdout_stream, lite.stderr_stream]
    output = CellOutput({stream.name: stream.write for stream in streams})
    for stream in streams:
        stream.write = partial(output.write, stream.name)

    hooks = KernelHooks(CellTimer(shell.user_ns), output)
    _put_before(shell.kernel, "run", hooks.run_cell)
    _put_before(shell.kernel.comm_manager, "comm_msg", hooks.run_callback)
    _put_before(shell.display_pub, "publish", hooks.display)
    _put_before(shell.display_pub, "clear_output", hooks.clear_output)
    _put_before(shell.displayhook, "write_format_data", hooks.show_result)
    _put_before(lite.comm.Comm, "publish_msg", hooks.tell_widget)
    _put_before(time, "sleep", hooks.sleep)
    shell.set_custom_exc((TimeLimitError, asyncio.CancelledError), hooks.show_error)


def _put_before(owner: object, name: str, hook: Callable[..., Any]) -> None:
    """Replace a function by a hook, which gets the real one as its first argument."""
    real = getattr(owner, name)

    @wraps(real, updated=())
    def hooked(*arguments: Any, **keywords: Any) -> Any:
        return hook(real, *arguments, **keywords)

    setattr(owner, name, hooked)


class KernelHooks:
    """What happens in front of each of the kernel's own functions."""

    def __init__(self, timer: CellTimer, output: CellOutput) -> None:
        self._timer, self._output = timer, output

    async def run_cell(self, real: Real, code: str) -> Any:
        # The kernel sets these two afresh for each cell.
        _put_before(builtins, "input", self.ask)
        _put_before(getpass, "getpass", self.ask)
        cell = asyncio.ensure_future(real(code))
        watcher = asyncio.ensure_future(self._timer.watch_awaits(cell))
        with self._limits():
            try:
                reply = await cell
            finally:
                watcher.cancel()
        if reply["status"] == "error":
            reply["evalue"] = shortened(reply["evalue"])
            reply["traceback"] = [shortened(part) for part in reply["traceback"]]
        return reply

    def run_callback(self, real: Real, *message: Any) -> None:
        with self._limits():
            try:
                real(*message)
            except TimeLimitError as error:
                self._output.start_again()
                self._output.write("stderr", f"TimeLimitError: {error}\n")

    def show_error(
        self, shell: Any, kind: type, error: BaseException, traceback: TracebackType, **_: Any
    ) -> None:
        if self._timer.seconds_left <= 0:  # otherwise the cell cancelled something itself
            error = TimeLimitError.after(self._timer.limit)
            traceback = end_at_students_line(traceback)
        shell.showtraceback((type(error), error.with_traceback(traceback), traceback))

    def ask(self, real: Real, *arguments: Any, **keywords: Any) -> Any:
        self._output.flush()
        with self._timer.paused():
            return real(*arguments, **keywords)

    def sleep(self, real: Real, seconds: float) -> None:
        end = time.monotonic() + seconds
        while True:
            self._output.flush_if_free()
            self._timer.stop_if_late()
            real(min(seconds, LONGEST_NAP))
            if (seconds := end - time.monotonic()) <= 0:
                return

    def display(self, real: Real, data: Any, *arguments: Any, **keywords: Any) -> None:
        forms = self._output.admit(data, keywords.get("update", False))
        if forms is not None:
            real(forms, *arguments, **keywords)

    def show_result(self, real: Real, data: Any, metadata: Any = None) -> None:
        real(self._output.admit(data) or {}, metadata)

    def clear_output(self, real: Real, wait: bool = False) -> None:
        self._output.wait_for_page(FOR_AN_OUTPUT)
        self._output.start_again()
        real(wait)

    def tell_widget(self, real: Real, *arguments: Any, **keywords: Any) -> None:
        self._output.wait_for_page(FOR_A_WIDGET)
        real(*arguments, **keywords)

    @contextmanager
    def _limits(self) -> Iterator[None]:
        self._output.start_again()
        try:
            with self._timer.running():
                yield
        finally:
            self._output.flush()
