"""A hand-in runs among its own files, as the work of its own lab, in the version that counts."""

from contextlib import redirect_stdout
from io import StringIO

import pytest

from minesweeper_widget.cli import main
from tests.hand_ins import RIGHT, SQUARE_AT, archive, grade, notebook, write
from tests.marking.pages import Page

USES_SIZE = "def square_at(x, y, side):\n    return size(y, side), size(x, side)"
LAB = notebook("from helpers import size", USES_SIZE)
HELPERS = b"def size(a, b): return a // b"
WRONG_HELPERS = b"def size(a, b): return 0"
READS = notebook("ONE = int(open(f'data/{1}.txt').read())", SQUARE_AT.replace("x //", "ONE * x //"))
COUNT = """
def count_neighbors(mined, row, col):
    near = [line[max(col - 1, 0) : col + 2] for line in mined[max(row - 1, 0) : row + 2]]
    return sum(map(sum, near)) - mined[row][col]
"""
CLASS = {
    "folder/lab.ipynb": LAB,
    "folder/helpers.py": b"from inner.sums import size",
    "folder/inner/sums.py": HELPERS,
    "folder/random.py": b"1 / 0",
    "zipped.zip": archive({"work/lab.ipynb": READS, "work/data/1.txt": "1"}),
    "forgot/lab.ipynb": LAB,
    "overrides/lab.ipynb": notebook("from answers import *", "def square_at(x, y, size): return x"),
    "overrides/answers.py": (SQUARE_AT + "def a(): pass\ndef b(): pass").encode(),
    "one_101_5001_lab.ipynb": LAB,
    "one_101_5002_helpers.py": WRONG_HELPERS,
    "one_101_5003_helpers-1.py": HELPERS,
    "two_102_5004_lab.ipynb": LAB,
    "two_102_5005_helpers.py": WRONG_HELPERS,
    "three_103_5006_lab.ipynb": notebook(SQUARE_AT),
    "three_103_5007_lab-1.ipynb": notebook("def square_at(x, y, size): return x, y"),
    "four_104_5008_lab.ipynb": notebook("from lab import size", USES_SIZE),
    "four_104_5009_lab.py": HELPERS + b"\ndef square_at(x, y, size): pass",
    "broken/lab.ipynb": LAB,
    "broken/helpers.py": HELPERS + b"\nprint(",
    "elsewhere.ipynb": notebook("def square_at(x, y, size): pass", "import nowhere\n" + SQUARE_AT),
    "loose.ipynb": LAB,
    "helpers.py": HELPERS,
}


@pytest.fixture(scope="module")
def marked(tmp_path_factory, kernels):
    folder, pages = tmp_path_factory.mktemp("class"), tmp_path_factory.mktemp("pages")
    write(folder, CLASS)
    options = ["-o", str(folder / "marks.csv"), "--feedback", str(pages), "--lab=game"]
    with redirect_stdout(StringIO()) as printed:
        assert main(["grade", str(folder), *options]) == 0
    return {path.stem: Page(path).text for path in pages.glob("*.html")}, printed.getvalue()


@pytest.mark.parametrize(
    ("student", "points"),
    [
        ("folder", 1),
        ("zipped", 1),
        ("one_101", 1),
        ("loose", 1),
        ("four_104", 1),
        ("two_102", 0),
        ("overrides", 0),
    ],
)
def test_a_hand_in_runs_with_its_own_files_and_nobody_elses(marked, student, points):
    pages, _ = marked
    assert f"{points} of 6 points" in pages[student]


def test_a_module_is_on_its_students_page_and_is_no_student(marked):
    pages, _ = marked
    assert "def size(a, b)" in pages["folder"]
    assert "helpers" not in pages


def test_a_module_that_was_not_handed_in_gives_no_final_mark(marked):
    pages, printed = marked
    assert "no final mark" in pages["forgot"]
    assert "No final mark (it needs helpers, which it did not find): forgot." in printed


def test_a_modules_syntax_error_is_put_down_to_the_module(marked):
    assert "'(' was never closed, at line 2 of helpers.py" in marked[0]["broken"]


def test_a_cell_that_may_run_for_the_student_gives_no_final_mark(marked):
    assert "no final mark" in marked[0]["elsewhere"]


def test_a_version_that_would_earn_more_is_printed_and_on_the_page(marked):
    pages, printed = marked
    assert "would earn more: three (1 and not 0, with three_103_5006_lab.ipynb)." in printed
    assert "0 of 6 points" in pages["three_103"]
    assert (
        "5006_lab.ipynb, which is not counted. With that file the checker's total would be 1"
        in (pages["three_103"])
    )


@pytest.mark.slow
def test_any_exercise_may_be_a_lab_of_its_own(tmp_path):
    course = """
from minesweeper_widget.lessons import EXERCISES as E, Course
course = Course({"count": [E["count_neighbors"]], "rest": [E["reveal"], E["square_at"]]})
"""
    files = {
        "course.py": course.encode(),
        "both.ipynb": notebook(RIGHT, COUNT),
        "other.ipynb": notebook(RIGHT),
    }
    rows = grade(tmp_path, files, "--course", str(tmp_path / "course.py"), "--lab=count")
    assert (rows["both.ipynb"]["total"], rows["both.ipynb"]["notes"]) == ("1", "")
    assert rows["other.ipynb"]["notes"] == "this file is from another lab: mark it with --lab rest"


@pytest.mark.slow
def test_a_helper_of_ones_own_does_not_make_it_another_lab(tmp_path):
    game = "def new_game(): pass\ndef draw(canvas): pass\ndef click(x, y, shift): pass"
    files = {"a.ipynb": notebook(RIGHT, COUNT), "b.ipynb": notebook(game, COUNT, SQUARE_AT)}
    rows = grade(tmp_path, files, "--lab=game")
    assert "mark it with --lab recursion" in rows["a.ipynb"]["notes"]
    assert "mark it with --lab project" in rows["b.ipynb"]["notes"]
