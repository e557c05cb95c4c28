"""`grade` on a real machine: paused, interrupted, short of cores, or unable to write."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import psutil
import pytest

from minesweeper_widget.cli import main
from minesweeper_widget.marking.running import many
from tests.hand_ins import SQUARE_AT, grade, notebook, read, write

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it uses Linux's signals and cores")


def announce(path):
    """Return a line that tells the test the kernel's process id."""
    draft = f"Path({str(path)!r} + '.new')"
    return f"{draft}.write_text(str(os.getpid())), {draft}.rename({str(path)!r})"


IMPORTS = "import os, time\nfrom pathlib import Path\n"


@contextmanager
def marker_and_kernel(folder, *options, **settings):
    """Start `grade`, and wait until a hand-in has announced its kernel."""
    command = [sys.executable, "-m", "minesweeper_widget", "grade", ".", *options]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, **settings) as marker:
        try:
            while not (folder / "pid").exists():
                assert marker.poll() is None
                time.sleep(0.01)
            yield marker, psutil.Process(int((folder / "pid").read_text()))
        finally:
            marker.kill()


@pytest.mark.slow
@linux_only
@pytest.mark.parametrize("marker_too", [False, True])
def test_a_pause_does_not_count(tmp_path, marker_too):
    pause = f"{announce(tmp_path / 'pid')}, os.kill(os.getpid(), {signal.SIGSTOP:d})"
    write(tmp_path, {"a.ipynb": notebook(IMPORTS, pause, f"print()\n{SQUARE_AT}")})
    with marker_and_kernel(tmp_path, "--timeout=1", "--time-limit=1") as (marker, kernel):
        if marker_too:
            marker.send_signal(signal.SIGSTOP)
        time.sleep(2.5)
        marker.send_signal(signal.SIGCONT)
        time.sleep(0.3)
        kernel.resume()
        assert marker.wait() == 0
    row = read(tmp_path / "marks.csv")["a.ipynb"]
    assert (row["total"], row["notes"]) == ("1", "")


@pytest.mark.slow
def test_on_another_system_a_busy_loop_is_not_said_to_wait(tmp_path, monkeypatch):
    monkeypatch.setattr(psutil, "LINUX", False)
    row = grade(tmp_path, {"a.ipynb": notebook("while True: pass")}, "--timeout=1")["a.ipynb"]
    assert "cell 1 did not finish at line 1 (it took too long)" in row["notes"]


@pytest.mark.slow
@linux_only
def test_waiting_for_a_core_does_not_count(tmp_path):
    starved = """
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
import subprocess
rival = subprocess.getoutput("(while :; do :; done) > /dev/null 2>&1 & echo $!")
os.nice(19)
end = time.monotonic() + 2.5
while time.monotonic() < end: pass
os.kill(int(rival), 9)
"""
    files = {"a.ipynb": notebook(IMPORTS, starved, SQUARE_AT)}
    row = grade(tmp_path, files, "--timeout=1", "--time-limit=1")["a.ipynb"]
    assert (row["total"], row["notes"]) == ("1", "")


def in_its_own_terminal():
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NO_WINDOW}
    # A test run that was started in the background ignores Ctrl-C, and so would its children.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    return {"start_new_session": True, "preexec_fn": listen}


def press_ctrl_c(marker):
    """Interrupt every process in the marker's terminal."""
    if sys.platform != "win32":
        os.killpg(marker.pid, signal.SIGINT)
        return
    from_its_console = f"""
from ctypes import windll
windll.kernel32.FreeConsole()
assert windll.kernel32.AttachConsole({marker.pid})
windll.kernel32.SetConsoleCtrlHandler(None, True)
assert windll.kernel32.GenerateConsoleCtrlEvent(0, 0)
"""
    subprocess.run([sys.executable, "-c", from_its_console], check=True)


@pytest.mark.slow
def test_ctrl_c_keeps_old_and_new_marks_and_kills_the_kernels(tmp_path):
    interrupted = tmp_path / "interrupted"
    loop = f"try:\n    {announce(tmp_path / 'pid')}\n    while True: pass\n"
    endless = notebook(IMPORTS, f"{loop}finally:\n    Path({str(interrupted)!r}).touch()")
    files = {"a.ipynb": notebook(SQUARE_AT), "b.ipynb": endless, "c.ipynb": endless}
    write(tmp_path, files | {"marks.csv": b"old"})
    options = "--jobs=1", "--timeout=9999"
    with marker_and_kernel(tmp_path, *options, **in_its_own_terminal()) as (marker, kernel):
        press_ctrl_c(marker)
        assert marker.wait(60) == 130
        assert b"Marked 1 of 3 hand-ins. Those marks are in marks-unf" in marker.stderr.read()
    assert not kernel.is_running()
    assert not interrupted.exists()  # which would count as the student's error
    assert (tmp_path / "marks.csv").read_bytes() == b"old"
    saved = read(tmp_path / "marks-unfinished-1.csv")
    assert {name: row["total"] for name, row in saved.items()} == {"a.ipynb": "1"}


@pytest.mark.slow
def test_no_kernel_outlives_a_killed_marker(tmp_path):
    sleep = [sys.executable, "-c", "import time; time.sleep(999)"]
    child = f"import subprocess\nchild = subprocess.Popen({sleep}, start_new_session=True)"
    # One long call into C, during which the kernel can notice nothing.
    files = {
        "a.ipynb": notebook(IMPORTS, child, f"{announce(tmp_path / 'pid')}, sum(range(9**19))")
    }
    write(tmp_path, files)
    with marker_and_kernel(tmp_path, "--timeout=9999") as (marker, kernel):
        family, scratch = psutil.Process(marker.pid).children(recursive=True), Path(kernel.cwd())
        assert kernel.children()
    deadline = time.monotonic() + 60
    while any(map(is_alive, family)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not any(map(is_alive, family))
    assert not scratch.exists()


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def test_a_narrow_encoding_stops_nothing(tmp_path):
    write(tmp_path, {"李.ipynb": b"{"})
    script = """
from minesweeper_widget.lessons import *
from minesweeper_widget.marking import Limits, grade
from pathlib import Path
from tests.cells import define
import sys
wraps = define('def count_neighbors(mined, row, col): return "李"')
print(check(wraps), progress("game", {"count_neighbors": wraps}), check_game(len, len, len))
folder = Path(sys.argv[1])
grade(folder, folder / "marks.csv", None, 1, Limits(9, 99, 999), feedback=folder / "李")
"""
    command = [sys.executable, "-c", script, tmp_path]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert b"x count_neighbors: failed" in printed and b"o flag: " in printed
    assert printed.splitlines()[-1].endswith(b": \\u674e.")
    assert (tmp_path / "李/李.html").exists()


@pytest.mark.slow
def test_marks_go_beside_a_locked_file(tmp_path, monkeypatch, capsys):
    def replace(draft, target):
        if target.name == "marks.csv":  # as Windows does while Excel has it open
            raise PermissionError(13, "Permission denied")
        os.replace(draft, target)  # noqa: PTH105

    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.chdir(tmp_path)
    older = {"marks.csv": b"old", "marks-new-1.csv": b"old too"}
    write(tmp_path, older | {"a.py": SQUARE_AT.encode()})
    assert main(["grade", "."]) == 1
    assert "All the marks are in marks-new-2.csv" in capsys.readouterr().err
    assert read(tmp_path / "marks-new-2.csv")["a.py"]["total"] == "1"
    assert {name: (tmp_path / name).read_bytes() for name in older} == older


@pytest.mark.slow
def test_a_long_temporary_folder_works_and_is_left_empty(tmp_path, monkeypatch):
    scratch = tmp_path / ("long name " * 12).strip()
    scratch.mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    monkeypatch.setattr("tempfile.tempdir", None)
    where = f"import os\nassert 'long name' in os.getcwd()\n{SQUARE_AT}"
    row = grade(tmp_path, {"a.py": where.encode()})["a.py"]
    assert (row["total"], row["notes"]) == ("1", "")
    assert list(scratch.iterdir()) == []


@linux_only
def test_jobs_default_to_the_usable_cores(tmp_path, monkeypatch):
    jobs = []

    def pool(size):
        jobs.append(size)
        return ThreadPoolExecutor(size)

    monkeypatch.setattr(many, "ThreadPoolExecutor", pool)
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    try:
        grade(tmp_path, {"empty.ipynb": b""})
    finally:
        os.sched_setaffinity(0, cores)
    assert jobs == [1]
