"""`grade --lab project`."""

import pytest

from minesweeper_widget.lessons.project.checker import REQUIREMENTS
from tests.cells import PRELUDE
from tests.hand_ins import grade, notebook
from tests.whole_games import MASTER, model_answer

pytestmark = pytest.mark.slow

UNTOUCHED = (MASTER.parent.parent / "exercises" / MASTER.name).read_bytes()


def marks(row):
    return "".join(row[name] or "-" for name in REQUIREMENTS)


def test_each_requirement_has_a_column_under_the_students_rules(tmp_path):
    no_boom = model_answer().replace('ending = "Boom!"', 'ending = " "')
    other_word = model_answer().replace('ending = "Boom!"', 'ending = "Oh no"')
    by_call = "from minesweeper_widget.lessons import *\ncheck_game(new_game, draw, click, 'path')"
    files = {
        "right.ipynb": MASTER.read_bytes(),
        "no_boom.ipynb": notebook(PRELUDE, "RULES = 'classic'", no_boom),
        "other_word.ipynb": notebook(PRELUDE, "RULES = 'classic'", other_word),
        "path.ipynb": notebook(PRELUDE, "RULES = 'classic'", model_answer(), by_call),
        "untouched.ipynb": UNTOUCHED.replace(b'= \\"classic\\"', b'= \\"path\\"'),
        "empty.ipynb": notebook("x = 1"),
    }
    rows = grade(tmp_path, files, "--lab", "project")
    columns = ["file", *REQUIREMENTS, "total", "notes", "student", "id", "rules", "mark"]
    assert list(rows["right.ipynb"]) == columns
    assert {name: (marks(row), row["total"], row["rules"]) for name, row in rows.items()} == {
        "right.ipynb": ("11111111111--", "11", "classic"),
        "no_boom.ipynb": ("1111--0------", "4", "classic"),
        "other_word.ipynb": ("11111101111--", "10", "classic"),
        "path.ipynb": ("0------------", "0", "path"),
        "untouched.ipynb": ("0------------", "0", "path"),
        "empty.ipynb": ("-------------", "0", ""),
    }
    assert rows["right.ipynb"]["notes"] == ""
    assert "for a person to mark: mines, numbers, shows-mines" in rows["no_boom.ipynb"]["notes"]
    assert "no function is named new_game, draw or click" in rows["empty.ipynb"]["notes"]


def test_plain_marking_says_that_a_file_is_the_project(tmp_path):
    row = grade(tmp_path, {"a.ipynb": UNTOUCHED})["a.ipynb"]
    assert "grid" not in row
    assert row["notes"] == "this file is the project: mark it with --lab project"
