"""A throwaway kernel: a process of this very Python, in a scratch folder.

It is reached through pipes, so there is no socket, heartbeat or start-up clock to fail.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Mapping
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from subprocess import DEVNULL, PIPE, Popen
from tempfile import TemporaryDirectory, mkdtemp
from threading import Event, Thread
from typing import IO, Any

from . import watchdog
from .installers import add_stand_ins
from .time_meter import TimeMeter, TimeSpent

SAMPLE_SECONDS = 0.1
COMMAND = [sys.executable, "-c", f"from {__package__}.kernel_side import serve; serve()"]

# Starts a process away from the marker's terminal, so that the marker alone gets a Ctrl-C.
APART: dict[str, Any]
if sys.platform == "win32":
    APART = {"creationflags": subprocess.CREATE_NO_WINDOW}  # a hidden console of its own
else:
    APART = {"start_new_session": True}


class KernelDied(Exception):
    """The kernel's process ended before it replied."""


class TookTooLong(Exception):
    """A request used up its seconds. The message says how."""


class Kernel:
    """Sends requests to `kernel_side.py`. After either error above it is of no more use."""

    def __init__(self, process: Popen[bytes], folder: Path, cancelled: Event) -> None:
        assert process.stdin and process.stdout
        self._folder = folder
        self._process, self._requests, self._cancelled = process, process.stdin, cancelled
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        self._meter = TimeMeter(process.pid)
        self.spent = TimeSpent()  # on the latest request
        Thread(target=self._listen, args=(process.stdout,), daemon=True).start()

    def ask(self, method: str, *arguments: object, seconds: float) -> Any:
        """Return the reply to a request, which may compute and wait for `seconds` in all."""
        self.spent = TimeSpent()
        with suppress(OSError):  # if it has died, that is found below
            self._requests.write(json.dumps([method, *arguments]).encode() + b"\n")
            self._requests.flush()
        while not self._cancelled.is_set():
            try:
                reply = self._replies.get(timeout=SAMPLE_SECONDS)
            except Empty:
                self.spent.add(self._meter.sample(SAMPLE_SECONDS))
            else:
                self.spent.add(self._meter.sample(0))
                return json.loads(reply)
            if self._process.poll() is not None:
                raise KernelDied
            if how := self.spent.overrun(seconds):
                raise TookTooLong(how)
        raise CancelledError

    def add_files(self, files: Mapping[str, bytes]) -> None:
        """Write files in the kernel's working folder. A name has "/" between its folders."""
        for name, data in files.items():
            path = self._folder / name
            with suppress(OSError, ValueError):  # an archive may hold a name that no disk takes
                if path.resolve().is_relative_to(self._folder.resolve()):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(data)

    def _listen(self, replies: IO[bytes]) -> None:
        with replies:
            for line in replies:
                self._replies.put(line)


class Kernels:
    """Starts kernels until it is closed. None of them outlives this process, however that ends."""

    def __init__(self) -> None:
        self.cancelled = Event()  # set it to make every request stop
        self._scratch = mkdtemp()
        command = [sys.executable, watchdog.__file__, self._scratch]
        self._watchdog = Popen(
            command, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, bufsize=0, **APART
        )

    @contextmanager
    def fresh(self) -> Iterator[Kernel]:
        """Start a kernel, and afterwards kill it and all that it started."""
        with TemporaryDirectory(dir=self._scratch, ignore_cleanup_errors=True) as name:
            folder = Path(name)
            (folder / "work").mkdir()
            settings = {
                "IPYTHONDIR": str(folder / "ipython"),
                "MPLBACKEND": "agg",  # a plot opens no window
                "OPENBLAS_NUM_THREADS": "1",
            }
            process = Popen(
                COMMAND,
                cwd=folder / "work",
                env=os.environ | settings | add_stand_ins(folder / "installers"),
                stdin=PIPE,
                stdout=PIPE,
                stderr=DEVNULL,
                **APART,
            )
            try:
                self._tell_the_watchdog(f"+{process.pid}")
                yield Kernel(process, folder / "work", self.cancelled)
            finally:
                watchdog.kill_family(process.pid)
                self._tell_the_watchdog(f"-{process.pid}")
                process.wait()
                with suppress(OSError):
                    assert process.stdin
                    process.stdin.close()

    def close(self) -> None:
        self._watchdog.communicate()

    def _tell_the_watchdog(self, line: str) -> None:
        assert self._watchdog.stdin
        with suppress(OSError):  # marking can go on without it
            self._watchdog.stdin.write(f"{line}\n".encode())
