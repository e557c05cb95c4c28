"""The autograder for Gradescope, run by its own scripts."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from zipfile import ZipFile

import psutil
import pytest

from minesweeper_widget.cli import main
from tests.cells import PRELUDE
from tests.courses import COURSE, FOUR_WAY_REVEAL
from tests.hand_ins import notebook, write
from tests.whole_games import MASTER

GREEDY = "heap = []\nwhile True:\n    heap.append(bytearray(b'x') * 10**7)"


def pack(tmp_path, *options, course=COURSE):
    write(tmp_path / "mine", {"course.py": course.encode(), "data.txt": b"1"})
    return main(["gradescope", str(tmp_path / "mine"), "-o", str(tmp_path / "a.zip"), *options])


def run(root, files):
    """Return the results of a submission, and the most megabytes that were in use at once."""
    shutil.rmtree(root / "submission", ignore_errors=True)
    write(root / "submission", files)
    process, most = psutil.Popen([root / "run_autograder"], cwd=root), 0
    while process.poll() is None:
        try:
            most = max(most, sum(p.memory_info().rss for p in [process, *process.children(True)]))
        except psutil.NoSuchProcess:
            continue
        time.sleep(0.02)
    assert process.returncode == 0
    return json.loads((root / "results/results.json").read_text()), most / 2**20


@pytest.mark.slow
@pytest.mark.skipif(
    sys.version_info[:2] != (3, 10) or sys.platform != "linux",
    reason="Gradescope has Python 3.10 on Linux: make test-on PYTHON=python3.10",
)
def test_the_zips_own_scripts_mark_a_submission_within_gradescopes_memory(tmp_path):
    root, source = tmp_path / "autograder", tmp_path / "autograder/source"

    def unpack(*options):
        assert pack(tmp_path, *options) == 0
        with ZipFile(tmp_path / "a.zip") as files:
            for entry in files.infolist():
                Path(files.extract(entry, source)).chmod(entry.external_attr >> 16)
        shutil.copy(source / "run_autograder", root)

    unpack("--lab=flood", "--out-of=10")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    subprocess.run([source / "setup.sh"], env=os.environ | {"PATH": path}, check=True)

    results, most = run(root, {"lab.ipynb": notebook(GREEDY, PRELUDE + FOUR_WAY_REVEAL)})
    assert results["score"] == 8 and "MemoryError" in results["output"]
    assert [(t["name"], t["score"], t["max_score"], t["status"]) for t in results["tests"]] == [
        ("reveal", 8, 8, "passed"),
        ("blob_size", 0, 2, "failed"),
    ]
    assert 100 < most < 768
    assert run(root, {"essay.pdf": b""})[0]["score"] == 0
    assert "no final mark" in run(root, {"lab.ipynb": b"damaged"})[0]["output"]

    unpack("--lab=milestone1")
    assert run(root, {"project.ipynb": MASTER.read_bytes()})[0]["score"] == 10


def test_a_course_that_needs_another_file_must_include_it(tmp_path, capsys):
    course = f"{COURSE}\nfrom pathlib import Path\nPath(__file__).with_name('data.txt').read_text()"
    assert pack(tmp_path, course=course) == 1
    assert "--include" in capsys.readouterr().err
    assert pack(tmp_path, "--include=data.txt", course=course) == 0
    assert "Set the autograder's points to 5.5." in capsys.readouterr().out


def test_another_zip_is_not_replaced(tmp_path):
    (tmp_path / "a.zip").write_bytes(b"mine")
    assert pack(tmp_path) == 1
    assert (tmp_path / "a.zip").read_bytes() == b"mine"
