"""A small program that ends the marker's kernels if the marker itself is killed.

Each line of its input names a kernel that has begun (`+123`) or has ended (`-123`). The input ends
when the marker does, in whatever way. It is run by its path, so it imports nothing of ours.
"""

import os
import shutil
import signal
import sys
from contextlib import suppress

import psutil


def kill_family(pid: int) -> None:
    """Kill a kernel and all that it started."""
    family = []
    with suppress(psutil.Error):  # it may have ended already
        family = [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)  # this also finds those whose parent has ended
    for process in family:
        with suppress(psutil.Error):
            process.kill()


def watch(scratch_folder: str) -> None:
    """Wait for the marker to end, and then remove its kernels and their files."""
    running = set()
    for line in sys.stdin:
        if line.startswith("+"):
            running.add(int(line[1:]))
        else:
            running.discard(int(line[1:]))
    for pid in running:
        kill_family(pid)
    shutil.rmtree(scratch_folder, ignore_errors=True)


if __name__ == "__main__":
    watch(sys.argv[1])
