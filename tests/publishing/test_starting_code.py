"""Starting code in a master, and the practice notebooks on their way from `copy` to `grade`."""

import pytest

from minesweeper_widget.cli import main
from minesweeper_widget.lessons import EXERCISES
from minesweeper_widget.publishing.notebook_files import packaged_notebooks
from minesweeper_widget.publishing.site.contents import contents_of
from minesweeper_widget.publishing.student_copy import CODE_STUB, without_regions
from tests.hand_ins import grade

from .course_folders import ANSWER, COURSE, PLAIN, RIGHT, notebook, write

NOTEBOOKS = packaged_notebooks()
PRACTICE = "practice_recursion.ipynb"
STARTED = RIGHT.replace("# END", "# STARTING CODE\n    # if x:\n    #     return y\n    # END")


def test_students_get_the_starting_code_in_place_of_the_solution():
    start = "def square_at(x, y, size):\n    if x:\n        return y"
    stub = "def square_at(x, y, size):\n    raise"
    assert without_regions(f"{STARTED}\n{RIGHT}", "raise") == f"{start}\n{stub}"


def test_code_that_runs_is_never_taken_for_starting_code():
    with pytest.raises(ValueError, match="not a comment"):
        without_regions(RIGHT.replace("return", "# STARTING CODE\n    return"), CODE_STUB)


def test_starting_code_does_not_excuse_an_answer_outside_the_markers(tmp_path):
    beside = STARTED.replace("square_at", "helper") + f"\n{ANSWER}"
    with pytest.raises(ValueError, match="answers square_at outside the markers"):
        contents_of(write(tmp_path, {"solutions/lab.ipynb": notebook(PLAIN, beside)}))


def test_starting_code_for_a_marked_exercise_is_published(tmp_path):
    folder = write(tmp_path, {"solutions/lab.ipynb": notebook(PLAIN, STARTED)})
    assert b"if x:" in contents_of(folder).files["exercises/lab.ipynb"]


@pytest.mark.slow
def test_practice_is_released_beside_a_course_file_that_knows_nothing_of_it(tmp_path):
    mine, public = tmp_path / "mine", tmp_path / "public"
    main(["copy", str(mine), "--solutions"])
    write(mine, {"course.py": COURSE.format("points=2")})
    for other in [*mine.glob("solutions/lab*"), *mine.glob("solutions/project*")]:
        other.unlink()
    assert main(["release", str(mine), "-o", str(public)]) == 0
    on_the_site = contents_of(public).files
    for name in f"exercises/{PRACTICE}", "exercises/practice_loops.ipynb":
        assert on_the_site[name] == (NOTEBOOKS / name).read_bytes()
    assert b"def layouts_with" in on_the_site["04_reasoning.ipynb"]


@pytest.mark.slow
def test_practice_is_marked_only_if_its_lab_is_named(tmp_path):
    files = {
        "solved.ipynb": (NOTEBOOKS / "solutions" / PRACTICE).read_bytes(),
        "blank.ipynb": (NOTEBOOKS / "exercises" / PRACTICE).read_bytes(),
    }
    rows = grade(tmp_path / "named", files, "--lab", "practice_recursion")
    assert (rows["solved.ipynb"]["total"], rows["blank.ipynb"]["total"]) == ("10", "0")
    row = grade(tmp_path / "plain", {"solved.ipynb": files["solved.ipynb"]})["solved.ipynb"]
    assert row.keys() - {"file", "total", "notes", "student", "id", "mark"} == EXERCISES.keys()
