"""Points for the project's requirements, and its rubric."""

from pathlib import Path

import pytest

from minesweeper_widget.lessons import EXERCISES, Course
from tests.cells import PRELUDE
from tests.hand_ins import notebook, write
from tests.marking.credit.test_staff import page, sheet
from tests.marking.running.test_project import UNTOUCHED
from tests.whole_games import MASTER, model_answer

FIRST_MILESTONE = """
def new_game():
    global shown
    shown = []

def draw(canvas):
    for row in range(10):
        for col in range(10):
            draw_square(canvas, col * 40, row * 40, 40, (row, col) in shown)

def draw_square(canvas, x, y, size, is_shown):
    canvas.fill_style = "white" if is_shown else "gray"
    canvas.fill_rect(x + 1, y + 1, size - 2, size - 2)

def click(x, y, shift):
    shown.append((y // 40, x // 40))
"""
GAMES = {
    "games/alone_1001_5001_p.ipynb": MASTER.read_bytes(),
    "games/pair_1002_5002_p.ipynb": MASTER.read_bytes().replace(
        b'RULES = \\"classic\\"', b'RULES = \\"path\\"'
    ),
    "games/blank_1003_5003_p.ipynb": UNTOUCHED,
    "games/early_1004_5004_p.ipynb": notebook(PRELUDE, FIRST_MILESTONE),
}
RUBRIC = "state", "separation", "functions", "globals", "names"


@pytest.mark.slow
def test_a_right_first_milestone_earns_ten(mark):
    write(Path(), GAMES)
    assert "No final mark" not in mark("--lab=milestone1", folder="games")
    assert mark.marks == {"1001": "10", "1002": "10", "1003": "0", "1004": "10"}
    assert "10 of 10 points." in page(1004) and "✗" not in page(1004)


@pytest.mark.slow
def test_both_rules_share_one_scale_and_an_untouched_project_is_zero(mark):
    write(Path(), GAMES)
    mark("--lab=project", "--out-of=30", folder="games")
    assert [mark.rows()[key]["total"] for key in ("1001", "1002")] == ["11", "13"]
    assert mark.marks == {"1001": "30", "1002": "30", "1003": "0", "1004": ""}


@pytest.mark.slow
def test_the_rubric_is_in_the_blank_sheet_and_in_the_scale(mark):
    write(Path(), GAMES)
    options = "--lab=project", "--out-of=42", "--staff=staff.csv"
    assert "The mark leaves out state, separation" in mark(*options, folder="games")
    assert tuple(mark.rows("staff.csv", "item")) == RUBRIC
    assert "42 of 42 points so far. Not marked yet: state" in page(1001)
    sheet(*(f"1001,,{item},1," for item in RUBRIC))
    mark(*options, folder="games")
    assert "32 of 42 points." in page(1001)
    assert "0 of 42 points." in page(1003)
    printed = mark(*options, "--only=1001", folder="games")
    assert "still leaves out some of the rubric: early (1004) and pair (1002)." in printed


@pytest.mark.slow
def test_a_course_has_milestones_of_its_own(mark):
    course = (
        "from minesweeper_widget.lessons import *\n"
        "course = Course({'a': [EXERCISES['reveal']]}, milestones={'w2': {'grid': 2, 'loses': 3}})"
    )
    other_word = model_answer().replace('ending = "Boom!"', 'ending = "Oh no"')
    write(
        Path(),
        {
            "course.py": course.encode(),
            "own/a.ipynb": notebook(PRELUDE, "RULES = 'classic'", other_word),
        },
    )
    mark("--lab=w2", "--course=course.py", folder="own")
    assert list(mark.rows()[""].items())[1:4] == [("grid", "2"), ("loses", "0"), ("total", "2")]


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ({"milestones": {"week1": {"gird": 5}}}, "Did you mean 'grid'"),
        ({"milestones": {"week1": ["grid"]}}, "need points"),
        ({"milestones": {"flood": {"grid": 5}}}, "cannot be named"),
        ({"rubrics": {"flod": {"style": 1}}}, "Did you mean 'flood'"),
        ({"rubrics": {"flood": {"reveal": 1}}}, "column reveal already"),
    ],
)
def test_a_faulty_scheme_is_refused(settings, says):
    with pytest.raises(ValueError, match=says):
        Course({"flood": [EXERCISES["reveal"]]}, **settings)
