"""A lecturer's whole job, from a pip install, away from the checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import nbformat
import pytest

from tests.browser.driver import private_environment
from tests.cells import REVEAL
from tests.courses import FOUR_WAY_REVEAL, LOOPING_REVEAL
from tests.hand_ins import archive, read

pytestmark = [pytest.mark.slow, pytest.mark.one_python]

ROOT = Path(__file__).parents[2]
EXPORT = (
    "Student,ID,SIS User ID,Lab 1 (76),Lab 2 (77)\r\n"
    "    Points Possible,,,6.00,6.00\r\n"
    '"One, Student",101,00123,5.00,\r\n'
    '"Two, Student",102,00456,6.00,\r\n'
    '"Three, Student",103,00789,,\r\n'
)


def install(wheel, folder):
    """Install a wheel in a new environment, and return a function that runs its command there."""
    venv.create(folder / "env")
    places = {name: str(folder / "env") for name in ("base", "platbase")}
    paths = sysconfig.get_paths("nt" if os.name == "nt" else "posix_prefix", places)
    python = Path(paths["scripts"], "python.exe" if os.name == "nt" else "python")
    pip = [sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", "--no-index"]
    subprocess.run([*pip, wheel], check=True, capture_output=True)
    command = shutil.which("minesweeper-widget", path=paths["scripts"])
    assert Path(paths["purelib"], "minesweeper_widget/py.typed").exists()
    # It borrows our dependencies. Python reads no .pth file there, so it cannot see the checkout.
    Path(paths["purelib"], "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    environment = private_environment(folder)
    environment.pop("PYTHONPATH", None)  # it may lead to the checkout too
    environment["PATH"] = os.pathsep.join([paths["scripts"], environment["PATH"]])

    def run(*arguments):
        return subprocess.run(
            [command, *arguments], cwd=folder, env=environment, capture_output=True, text=True
        )

    return run


def with_answer(path, source):
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        if cell.source.startswith("def reveal("):
            cell.source = source.strip()
    return nbformat.writes(notebook)


def test_a_lecturer_varies_releases_and_marks_a_course(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    run = install(next(tmp_path.glob("*.whl")), tmp_path)
    assert run("copy", "mine", "--solutions").returncode == 0

    course, master = tmp_path / "mine/course.py", tmp_path / "mine/solutions/lab2_recursion.ipynb"
    variant = 'replace(EXERCISES["reveal"], reference=reveal, points=4, strict=True),\n'
    text = course.read_text().replace('EXERCISES["reveal"],\n', variant)
    text = text.replace("EXERCISES, Course", "EXERCISES, HIDDEN, SHOWN, Course, count_neighbors")
    course.write_text(text.replace("\ncourse = ", f"{FOUR_WAY_REVEAL}\ncourse = "))
    for unused in "lab1_game", "project_minesweeper":
        master.with_stem(unused).unlink()
    assert "fails the check of reveal" in run("release", "mine", "-o", "public").stderr
    solution = FOUR_WAY_REVEAL.replace("col):\n", "col):\n    # BEGIN SOLUTION\n", 1)
    master.write_bytes(with_answer(master, f"{solution}    # END SOLUTION").encode())
    assert run("release", "mine", "-o", "public").stderr == ""

    lab = tmp_path / "public/exercises/lab2_recursion.ipynb"
    assert "abs(dr)" not in lab.read_text("utf-8")
    download = {
        "onestudent_101_5001_lab2_recursion.ipynb": with_answer(lab, LOOPING_REVEAL),
        "onestudent_101_5009_lab2_recursion-1.ipynb": with_answer(lab, FOUR_WAY_REVEAL),
        "twostudent_LATE_102_5002_lab2_recursion.ipynb": with_answer(lab, REVEAL),
    }
    (tmp_path / "submissions.zip").write_bytes(archive(download))
    (tmp_path / "export.csv").write_bytes(EXPORT.encode())
    marked = run(
        *("grade", "submissions.zip", "--course", "mine/course.py", "--lab", "recursion"),
        *("--feedback", "feedback", "--gradebook", "export.csv", "--column", "Lab 2 (77)"),
    )
    assert marked.returncode == 0, marked.stderr
    rows = read(tmp_path / "marks.csv").values()
    assert [row["id"] + ":" + row["reveal"] for row in rows] == ["101:0", "101:4", "102:0"]
    filled = (
        "Student,ID,SIS User ID,Lab 2 (77)\r\nPoints Possible,,,6.00\r\n"
        '"One, Student",101,00123,4\r\n"Two, Student",102,00456,0\r\n'
        '"Three, Student",103,00789,\r\n'
    )
    assert (tmp_path / "marks-gradebook.csv").read_bytes() == filled.encode()
    assert (tmp_path / "export.csv").read_bytes() == EXPORT.encode()
    assert "4 of 6 points" in (tmp_path / "feedback/onestudent_101.html").read_text("utf-8")
    assert "reveal, 1 student" in (tmp_path / "feedback/class.html").read_text("utf-8")

    run_on_binder = install(next(tmp_path.glob("public/.binder/*.whl")), tmp_path / "binder")
    assert "There are no solutions" in run_on_binder("copy", "out", "--solutions").stderr
    assert "exercises" in run_on_binder("copy", "out").stdout
