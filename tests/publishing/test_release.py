"""`release`: how it makes the labs, and what it refuses."""

import io
import json
import zipfile

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from minesweeper_widget.cli import main
from minesweeper_widget.publishing import master_run
from minesweeper_widget.publishing.package_wheel import students_wheel
from minesweeper_widget.publishing.student_copy import student_copy

from .course_folders import (
    ANSWER,
    CHECK,
    COURSE,
    OWN,
    PLAIN,
    RIGHT,
    VARIED,
    WRONG,
    cell,
    names_in,
    notebook,
    write,
)

pytestmark = pytest.mark.one_python


@pytest.fixture
def refusal(tmp_path, capsys):
    def refusal(files):
        folder = write(tmp_path / "mine", files)
        assert main(["release", str(folder), "-o", str(tmp_path / "public")]) == 1
        assert not (tmp_path / "public").exists()
        return capsys.readouterr().err

    return refusal


@pytest.mark.slow
def test_a_varied_course_is_released_and_released_again(tmp_path, capsys, monkeypatch):
    graded = cell(CHECK, nbgrader={"grade": True, "points": 1})
    uses_data = "open('../data/boards.csv').close()\nopen('litter.txt', 'w').close()"
    files = {
        "course.py": VARIED,
        "solutions/lab.ipynb": notebook(OWN, WRONG, graded, uses_data),
        "week2/quiz.ipynb": notebook(OWN, WRONG, cell("1 / 0", tags=["fails-on-purpose"])),
        "exercises/lab.ipynb": notebook(ANSWER),
        "data/boards.csv": "*..",
        "README.md": "# CS 101",
        "requirements.txt": "matplotlib",
    }
    monkeypatch.chdir(write(tmp_path, files))
    assert main(["release", ".", "--include", "week2"]) == 0
    public = tmp_path / "public"
    first = {name: (public / name).read_bytes() for name in names_in(public)}
    assert {name for name in first if not name.startswith(".")} == {
        "notebook_versions.json",
        *("README.md", "requirements.txt", "course.py", "data/boards.csv"),
        *("exercises/lab.ipynb", "exercises/course.py", "week2/quiz.ipynb", "week2/course.py"),
    }
    assert b"//" not in first["exercises/lab.ipynb"] + first["week2/quiz.ipynb"]
    assert first["README.md"].startswith(b"# CS 101")
    assert b"https://mybinder.org/v2/gh/OWNER/REPOSITORY/TAG" in first["README.md"]
    wheel, others = first[".binder/requirements.txt"].decode().splitlines()
    assert (public / wheel).is_file()
    assert others == "-r ../requirements.txt"
    printed = capsys.readouterr().out
    assert "left out   exercises/lab.ipynb (a new copy of its master" in printed
    assert "square_at is worth 4 to `grade`, but 1 to nbgrader" in printed
    assert "can read your square_at" in printed

    (tmp_path / "week2/quiz.ipynb").unlink()
    assert main(["release", "."]) == 0
    second = {name: (public / name).read_bytes() for name in names_in(public)}
    assert set(first) - set(second) == {"week2/quiz.ipynb", "week2/course.py"}
    assert second[wheel[2:]] == first[wheel[2:]]
    assert not list(tmp_path.rglob("litter.txt"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("course", "cells", "says"),
    [
        ("", [RIGHT, "1 / 0"], "cell 2 (`1 / 0`) raises ZeroDivisionError"),
        ("", [PLAIN, WRONG, f"report = {CHECK}"], "fails the check of square_at"),
        ("", [WRONG], "cell 1 (`def square_at(x, y, size):`) does not pass the course's"),
        ("", [RIGHT, "import os; os._exit(1)"], "ended its kernel"),
        (VARIED, [RIGHT], "does not pass the course's square_at"),
        (COURSE.format("strict=True, most_lines=9"), [PLAIN, RIGHT, CHECK], "another version"),
        (COURSE.format("points=2"), [PLAIN, RIGHT, "progress('game', globals())"], "cell 3"),
    ],
    ids=["error", "failed check", "no check", "crash", "old answer", "plain check", "progress"],
)
def test_a_master_is_refused_for_what_happens_when_it_runs(refusal, course, cells, says):
    files = {"course.py": course} if course else {}
    message = refusal(files | {"solutions/lab.ipynb": notebook(*cells)})
    assert "solutions/lab.ipynb: cell" in message
    assert says in message


@pytest.mark.slow
def test_the_plain_check_will_do_where_only_the_points_differ(tmp_path):
    files = {"course.py": COURSE.format("points=4"), "lab.ipynb": notebook(PLAIN, RIGHT, CHECK)}
    assert main(["release", str(write(tmp_path / "a", files)), "-o", str(tmp_path / "b")]) == 0


@pytest.mark.slow
def test_a_master_that_never_ends_is_refused(refusal, monkeypatch):
    monkeypatch.setattr(master_run, "CELL_SECONDS", 5)
    master = notebook(RIGHT, "import time; time.sleep(60)")
    assert "still running after 5 seconds" in refusal({"solutions/lab.ipynb": master})


@pytest.mark.parametrize(
    ("master", "says"),
    [
        (notebook("x = 1"), "no BEGIN SOLUTION marker, so students would get all"),
        (notebook(RIGHT.replace("# END SOLUTION", "")), "with no END SOLUTION"),
        (notebook(RIGHT.replace("END SOLUTION", "END HIDDEN TESTS")), "with no END SOLUTION"),
        (notebook(RIGHT.replace("BEGIN", "BEGN")), "has END SOLUTION with no BEGIN"),
        (notebook(RIGHT, cell("x = 1", nbgrader={"solution": True})), "is a solution cell with no"),
        (notebook(RIGHT, ANSWER), "answers square_at outside the markers"),
        (notebook(f"{RIGHT}\ndef is_won(mined, state):\n    return True"), "answers is_won"),
        ("<html>", "cannot be read as a notebook"),
        ("[]", "cannot be read as a notebook"),
    ],
    ids=lambda value: value[:30] if value[0].isalpha() else "",
)
def test_a_master_that_would_leak_is_refused(refusal, master, says):
    message = refusal({"solutions/lab.ipynb": master})
    assert "solutions/lab.ipynb: " in message
    assert says in message


def test_a_broken_course_file_is_refused_with_its_line(refusal):
    assert "course.py, line 2" in refusal({"course.py": "\n1 / 0", "lab.ipynb": notebook(RIGHT)})


def test_a_folder_with_no_masters_is_refused(refusal):
    assert "has no masters" in refusal({"exercises/lab.ipynb": notebook(ANSWER)})


def test_masters_that_may_be_exams_are_not_guessed_to_be_labs(refusal):
    message = refusal({"exam.ipynb": notebook(RIGHT), "lab.ipynb": notebook(RIGHT)})
    assert "nothing links to exam.ipynb or lab.ipynb. Move each lab there" in message


@pytest.mark.parametrize("output", ["other", "mine", "."])
def test_a_folder_that_release_did_not_make_is_never_written_to(tmp_path, output):
    files = {"mine/lab.ipynb": notebook(RIGHT), "other/README.md": "mine"}
    write(tmp_path, files)
    assert main(["release", str(tmp_path / "mine"), "-o", str(tmp_path / output)]) == 1
    assert names_in(tmp_path) == set(files)


def test_a_students_copy_keeps_no_trace_of_the_answers():
    ran = new_code_cell(RIGHT, execution_count=1, outputs=[new_output("stream", text="secret")])
    tests = new_code_cell("f()\n# BEGIN HIDDEN TESTS\nsecret\n# END HIDDEN TESTS")
    text = new_markdown_cell("Why?\nBEGIN SOLUTION\n![](attachment:a.png)\nEND SOLUTION")
    text.attachments = {"a.png": {"image/png": "secret"}}
    scheme = new_markdown_cell("Task\nBEGIN MARK SCHEME\nsecret\nEND MARK SCHEME")
    metadata = {"widgets": {"secret": 1}, "kernelspec": {"name": "secret", "display_name": "Mine"}}
    copy = student_copy(new_notebook(cells=[ran, tests, text, scheme], metadata=metadata))
    assert "secret" not in json.dumps(copy)
    assert [cell.source for cell in copy.cells] == [
        "def square_at(x, y, size):\n    # YOUR CODE HERE\n    raise NotImplementedError()",
        "f()",
        "Why?\nYOUR ANSWER HERE",
        "Task",
    ]


def test_the_students_wheel_has_the_package_and_no_master():
    with zipfile.ZipFile(io.BytesIO(students_wheel()[1])) as wheel:
        names = wheel.namelist()
        notebooks = b"".join(wheel.read(name) for name in names if name.endswith(".ipynb"))
    assert "minesweeper_widget/lessons/stepping/walk.css" in names
    assert "minesweeper_widget/notebooks/exercises/lab1_game.ipynb" in names
    assert [name for name in names if "solutions" in name or name.endswith(".pyc")] == []
    assert b"BEGIN SOLUTION" not in notebooks
