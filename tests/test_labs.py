"""The labs' masters, their student copies, and real nbgrader."""

import csv
import shutil
import subprocess
import sys

import nbformat
import pytest

from minesweeper_widget.cli import main
from tools.release_labs import NOTEBOOKS, student_copy

from .browser.driver import private_environment

MASTERS = sorted((NOTEBOOKS / "solutions").glob("*.ipynb"))


@pytest.mark.parametrize("master", MASTERS, ids=lambda path: path.stem)
def test_a_student_copy_is_made_from_its_master(master):
    committed = nbformat.read(NOTEBOOKS / "exercises" / master.name, as_version=4)
    assert committed == student_copy(master), "Run: make labs"
    assert "SOLUTION" not in str(committed)


def test_copy_leaves_out_the_solutions_unless_asked(tmp_path):
    main(["copy", str(tmp_path)])
    assert {path.name for path in tmp_path.iterdir() if path.is_dir()} == {"exercises"}
    main(["copy", str(tmp_path), "--solutions"])
    assert len(list(tmp_path.glob("solutions/*.ipynb"))) == 2


def test_nbgrader_releases_and_grades_the_masters(tmp_path):
    def nbgrader(*arguments):
        command = [sys.executable, "-m", "nbgrader", *arguments, "--CourseDirectory.course_id=c"]
        done = subprocess.run(
            command, cwd=tmp_path, env=private_environment(tmp_path), capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr

    shutil.copytree(NOTEBOOKS / "solutions", tmp_path / "source/labs")
    nbgrader("generate_assignment", "labs")
    for student in "stubs", "solved":
        shutil.copytree(tmp_path / "release/labs", tmp_path / "submitted" / student / "labs")
    for master in MASTERS:
        path = tmp_path / "submitted/solved/labs" / master.name
        handed_in = nbformat.read(path, as_version=4)
        for cell, answer in zip(handed_in.cells, nbformat.read(master, 4).cells, strict=True):
            if "BEGIN SOLUTION" in answer.source:
                cell.source = answer.source
        nbformat.write(handed_in, path)
    nbgrader("autograde", "labs")
    nbgrader("export")
    with (tmp_path / "grades.csv").open() as file:
        scores = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    assert scores == {"stubs": 0, "solved": 9}
