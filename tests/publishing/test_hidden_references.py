"""`release --hide-references`, and the cases that only the marking has."""

from dataclasses import replace
from types import FunctionType

import pytest

from minesweeper_widget.cli import main
from minesweeper_widget.lessons import EXERCISES, check, load_course
from minesweeper_widget.marking.unseen import unseen_cases, with_unseen_cases
from minesweeper_widget.publishing.hidden_course import HiddenCourse
from tests import hand_ins
from tests.cells import REVEAL, define
from tests.courses import COURSE, FIND_LAST_MINE, FIND_MINE, FOUR_WAY_REVEAL
from tests.marking.pages import Page
from tests.publishing.course_folders import CHECK, OWN, VARIED, WRONG, notebook, write
from tests.samples import right_answers


def both_courses(folder, source):
    write(folder, {"course.py": source})
    own = load_course(folder / "course.py")
    (folder / "hidden.py").write_bytes(HiddenCourse(own, folder / "course.py").content)
    return own, load_course(folder / "hidden.py")


def test_the_published_file_has_no_line_of_a_reference(tmp_path):
    both_courses(tmp_path, COURSE)
    published = (tmp_path / "hidden.py").read_text()
    lines = [line.strip() for line in (FOUR_WAY_REVEAL + FIND_MINE).splitlines()]
    assert [line for line in lines if len(line) > 15 and line in published] == []


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("reveal", FOUR_WAY_REVEAL),
        ("reveal", REVEAL),
        ("reveal", FOUR_WAY_REVEAL.replace("== 0", "<= 1")),
        ("find_mine", FIND_LAST_MINE),
        ("find_mine", FIND_MINE.replace("return row, col", "return col, row")),
    ],
)
def test_a_report_is_the_same_without_the_reference(tmp_path, name, answer):
    function = define(answer, name)
    own, hidden = (course.check(function) for course in both_courses(tmp_path, COURSE))
    assert (hidden.passed, hidden.as_text()) == (own.passed, own.as_text())


def test_a_judge_that_calls_the_reference_is_refused(tmp_path):
    source = COURSE.replace(
        "return mined[answer[0]][answer[1]]", "return answer == find_mine(mined)"
    )
    with pytest.raises(ValueError, match="find_mine cannot be published"):
        both_courses(tmp_path, source)


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in EXERCISES if name != "place_mines"])
def test_right_answers_pass_the_unseen_cases(name, tmp_path):
    built_in = EXERCISES[name].reference
    code = built_in.__code__.replace(co_filename="course.py")
    exercise = replace(
        EXERCISES[name], reference=FunctionType(code, built_in.__globals__ | {"__name__": "course"})
    )
    assert len(unseen_cases(exercise)) >= 10
    for source in right_answers(name):
        function = define(source, name)
        assert with_unseen_cases(function, check(function, exercise)).passed, source


@pytest.mark.slow
def test_a_table_of_the_published_answers_fails_and_the_page_shows_the_board(tmp_path):
    _, hidden = both_courses(tmp_path, COURSE)
    known = {repr(c.arguments[0]): a for c, a in hidden.exercises["find_mine"].expectations.items()}
    table = f"def find_mine(mined):\n    return {known}.get(repr(mined), (0, 0))"
    assert hidden.check(define(table)).passed

    reaching = "from course import course\ndef find_mine(mined):\n"
    reaching += "    return course.exercises['find_mine'].reference(mined)"
    files = {
        "table.py": table.encode(),
        "right.py": FIND_LAST_MINE.encode(),
        "reach.py": reaching.encode(),
    }
    options = f"--course={tmp_path / 'course.py'}", "--lab=search", f"--feedback={tmp_path / 'out'}"
    rows = hand_ins.grade(tmp_path / "class", files, *options)
    assert {name: rows[name]["total"] for name in rows} == {
        "table.py": "0",
        "right.py": "0.5",
        "reach.py": "0",
    }
    page = Page(tmp_path / "out/table.html")
    assert "cases that check does not have" in page.text and page.images


@pytest.mark.slow
def test_hidden_references_stay_hidden_and_cannot_be_marked_with(tmp_path, capsys):
    write(
        tmp_path / "mine", {"course.py": VARIED, "solutions/lab.ipynb": notebook(OWN, WRONG, CHECK)}
    )
    command = ["release", str(tmp_path / "mine"), "-o", str(tmp_path / "public")]
    for options in ["--hide-references"], []:
        assert main(command + options) == 0
        assert "x // size" not in (tmp_path / "public/course.py").read_text()
    assert main(["grade", str(tmp_path), f"--course={tmp_path / 'public/course.py'}"]) == 1
    assert "the students' copy" in capsys.readouterr().err
