"""The labs' masters, their student copies, and real nbgrader."""

import csv
import shutil
import subprocess
import sys

import nbformat
import pytest

from minesweeper_widget.cli import main
from minesweeper_widget.lessons import load_course
from minesweeper_widget.lessons.exercises import BUILT_IN
from minesweeper_widget.publishing.notebook_files import packaged_notebooks
from minesweeper_widget.publishing.student_copy import read_notebook, student_copy
from tests.browser.driver import private_environment

NOTEBOOKS = packaged_notebooks()
MASTERS = sorted((NOTEBOOKS / "solutions").glob("*.ipynb"))
MISTAKES = {
    "square_at": "def square_at(x, y, size):\n    return x // size, y // size",
    "place_mines": "def place_mines(rows, cols",
    "reveal": "def reveal(mined, state):\n    pass",
}


@pytest.mark.parametrize("master", MASTERS, ids=lambda path: path.stem)
def test_a_student_copy_is_made_from_its_master(master):
    committed = nbformat.read(NOTEBOOKS / "exercises" / master.name, as_version=4)
    assert committed == student_copy(read_notebook(master)), "Run: make labs"
    assert "SOLUTION" not in str(committed)


@pytest.mark.parametrize("master", MASTERS, ids=lambda path: path.stem)
def test_no_cell_of_a_lab_stops_run_all(master):
    for cell in student_copy(read_notebook(master)).cells:
        if cell.cell_type == "code":
            assert "raises-exception" in cell.metadata.get("tags", []), cell.source


def test_copy_leaves_out_the_solutions_unless_asked(tmp_path):
    main(["copy", str(tmp_path)])
    assert {path.name for path in tmp_path.iterdir() if path.is_dir()} == {"exercises"}
    main(["copy", str(tmp_path), "--solutions"])
    assert len(list(tmp_path.glob("solutions/*.ipynb"))) == len(MASTERS)


@pytest.mark.parametrize("master", MASTERS, ids=lambda path: path.stem)
def test_a_lab_asks_for_names_and_its_cells_can_be_edited_but_not_deleted(master):
    cells = student_copy(read_notebook(master)).cells
    assert sum(cell.source.startswith('NAMES = "Your name, and') for cell in cells) == 1
    assert not any("editable" in cell.metadata or cell.metadata.deletable for cell in cells)


def test_the_course_file_to_start_from_is_the_built_in_course(tmp_path):
    main(["copy", str(tmp_path), "--solutions"])
    assert load_course(tmp_path / "course.py").labs == BUILT_IN.labs


def test_the_masters_follow_a_course_file_that_copy_never_overwrites(tmp_path):
    main(["copy", str(tmp_path), "--solutions"])
    course = tmp_path / "course.py"
    course.write_text(course.read_text().replace('EXERCISES["has_path"],', ""))
    main(["copy", str(tmp_path), "--solutions"])
    cells = read_notebook(tmp_path / "solutions/lab2_recursion.ipynb").cells
    imports = next(cell.source for cell in cells if "import" in cell.source)
    command = [sys.executable, "-c", f"{imports}\nprint(progress('recursion', {{}}))"]
    assert b"0 of 2" in subprocess.check_output(command, cwd=tmp_path / "solutions")


def hand_in(blank_labs, folder, answers):
    folder.mkdir(parents=True)
    for path in blank_labs:
        notebook = nbformat.read(path, as_version=4)
        for cell in notebook.cells:
            name = cell.source.removeprefix("def ").partition("(")[0]
            cell.source = answers.get(name, cell.source)
        nbformat.write(notebook, folder / path.name)


def solutions_in(masters):
    cells = [cell for master in masters for cell in read_notebook(master).cells]
    return {c.metadata.nbgrader.grade_id: c.source for c in cells if "BEGIN SOLUTION" in c.source}


def nbgrader_scores(folder, source_files, blank_labs, students):
    """Take the steps that docs/hosting.md gives."""
    path = private_environment(folder)["PATH"]
    if sys.platform == "win32" and not shutil.which("alembic", path=path):
        pytest.skip("nbgrader needs alembic.exe, which the install for Wine does not make")

    def nbgrader(*arguments):
        command = [sys.executable, "-m", "nbgrader", *arguments, "--CourseDirectory.course_id=c"]
        done = subprocess.run(
            command, cwd=folder, env=private_environment(folder), capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr

    (folder / "source/labs").mkdir(parents=True)
    for path in source_files:
        shutil.copy(path, folder / "source/labs")
    nbgrader("generate_assignment", "labs")
    for student, answers in students.items():
        hand_in(blank_labs, folder / "submitted" / student / "labs", answers)
    nbgrader("autograde", "labs")
    nbgrader("export")
    with (folder / "grades.csv").open() as file:
        return {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}


@pytest.mark.one_python
@pytest.mark.slow
def test_nbgrader_marks_hand_ins_made_from_our_student_copies(tmp_path):
    blank_labs = sorted((NOTEBOOKS / "exercises").glob("*.ipynb"))
    answers = solutions_in(MASTERS) | MISTAKES
    del answers["has_path"]  # not started
    assert nbgrader_scores(tmp_path, MASTERS, blank_labs, {"ada": answers}) == {"ada": 6}


@pytest.mark.one_python
@pytest.mark.slow
def test_nbgrader_marks_a_released_lab_by_the_course_file(tmp_path):
    mine, public = tmp_path / "mine", tmp_path / "public"
    main(["copy", str(mine), "--solutions"])
    master, course = mine / "solutions/lab2_recursion.ipynb", mine / "course.py"
    for other in set(mine.glob("solutions/*.ipynb")) - {master}:
        other.unlink()
    strict = 'replace(EXERCISES["reveal"], strict=True),'
    course.write_text(course.read_text().replace('EXERCISES["reveal"],', strict))
    assert main(["release", str(mine), "-o", str(public)]) == 0

    answers = solutions_in([master])
    answers["reveal"] += "".join(f"\n    unused = {n}" for n in range(10))  # right, but too long
    blank_labs = [public / "exercises" / master.name]
    assert nbgrader_scores(tmp_path, [master, course], blank_labs, {"ada": answers}) == {"ada": 2}
