"""`check_game` on right games and on planted bugs. `benchmarks/whole_games.py` tries them all."""

import copy
import random

import numpy as np
import pytest

from minesweeper_widget.lessons import check_game
from tests.whole_games import load, model_answer, right_games, with_bugs

GAMES = right_games()
CLASSIC = [name for name, rules in GAMES if rules == "classic"]
FIRST = CLASSIC[0]


def failed(report):
    return [name for name, verdict in report.checks.items() if verdict is False]


def changed_answer(old, new, rules="classic"):
    assert old in model_answer()
    return check_game(*load(model_answer().replace(old, new), rules), rules=rules)


@pytest.mark.parametrize(("rules", "count"), [("classic", 11), ("path", 13)])
def test_the_model_answer_meets_every_requirement(rules, count):
    report = check_game(*load(model_answer(), rules), rules=rules)
    assert report.passed
    assert list(report.checks.values()) == [True] * count


@pytest.mark.slow
@pytest.mark.parametrize("name", CLASSIC[6:])
def test_a_right_game_passes_in_any_style(name):
    report = check_game(*load(GAMES[name, "classic"]))
    assert report.passed and all(report.checks.values()), report


def bugs(rules, wanted):
    found = dict(with_bugs(GAMES[FIRST, rules], rules))
    return [pytest.param(rules, name, found[name], id=name) for name in found if wanted(name)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "requirement", "source"),
    bugs("classic", bool) + bugs("path", lambda name: name in ("start", "reach")),
)
def test_a_planted_bug_fails_its_own_requirement_and_no_other(rules, requirement, source):
    report = check_game(*load(source, rules), rules=rules)
    assert failed(report) == [requirement], report
    assert not report.passed


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "rules", "requirement"),
    [
        ("an ending that draw decides, and a chord", "classic", "wins"),
        ("a border of extra squares, a yellow goal and a flood", "path", "wins"),
        ("a beginner's game with -1 for a mine and try for the edges", "classic", "numbers"),
    ],
)
def test_a_silent_win_and_a_rare_wrong_count_are_found(name, rules, requirement):
    source = dict(with_bugs(GAMES[name, rules], rules))[requirement]
    assert failed(check_game(*load(source, rules), rules=rules)) == [requirement]


FLOODING_WALK = GAMES["a border of extra squares, a yellow goal and a flood", "path"]


@pytest.mark.slow
def test_too_few_mines_are_found_where_a_walk_cannot_reach_every_square():
    behind_a_wall = "[*range(100, 120), *random.sample(range(120, 399), 20)]"
    source = FLOODING_WALK.replace("random.sample(range(1, 399), 50)", behind_a_wall)
    report = check_game(*load(source, "path"), rules="path")
    assert failed(report) == ["mines"]
    assert "shows 40 mines, not 50" in repr(report)


@pytest.mark.parametrize("rules", ["classic", "path"])
def test_a_flood_that_trusts_a_wrong_count_fails_only_numbers(rules):
    source = next(GAMES[name, rules] for name in CLASSIC if "a flood, flags needed" in name)
    source = source.replace("ring(*p) & mines", "sides(*p) & mines")
    source = source.replace("ring(r, c) & mines", "sides(r, c) & mines")
    source += "def sides(r, c): return {(a, b) for a, b in ring(r, c) if a == r or b == c}"
    assert failed(check_game(*load(source, rules), rules=rules)) == ["numbers"]


def test_the_color_of_a_shown_square_is_not_taken_for_a_mine():
    source = """
def new_game():
    global mines, shown
    mines, shown = random.sample(range(3, 100), 9) + [1], set()
def click(x, y, shift):
    shown.add(y // 40 * 10 + x // 40)
def draw(canvas):
    lost = not shown.isdisjoint(mines)
    for i in range(100):
        x, y, exploded = i % 10 * 40, i // 10 * 40, lost and i in mines
        canvas.fill_style = "white" if i in shown or exploded else "green"
        canvas.fill_rect(x, y, 39, 39)
        if exploded:
            canvas.stroke_circle(x + 20, y + 20, 9)
    canvas.font = "60px serif"
    canvas.fill_text("Boom!" if lost else "", 80, 220)
"""
    assert check_game(*load(source)).checks["mines"]
    report = check_game(*load(source.replace("if exploded:", "if False:")))
    assert report.checks["shows-mines"] is False


def test_a_game_that_is_not_started_does_not_pass():
    stubs = "".join(
        f"def {name}(*_):\n    raise NotImplementedError()\n"
        for name in ("new_game", "draw", "click")
    )
    report = check_game(*load(stubs))
    assert not report.passed and not any(report.checks.values())
    assert "new_game is not started" in repr(report)


def test_milestone_1_has_a_grid_and_clicks():
    report = check_game(
        *load("""
def new_game():
    global clicked
    clicked = []
def click(x, y, shift):
    clicked.append((x // 40, y // 40))
def draw(canvas):
    for x in range(10):
        for y in range(10):
            canvas.fill_style = "white" if (x, y) in clicked else "green"
            canvas.fill_rect(x * 40, y * 40, 39, 39)
""")
    )
    assert [name for name in report.checks if report.checks[name]] == ["grid", "click"]


def test_numbers_that_cannot_be_read_fail_nobody():
    report = changed_answer(
        "draw_text(canvas, str(count), x, y, SQUARE_SIZE * 0.7)",
        "canvas.stroke_circle(x, y, count)",
    )
    assert report.passed and report.checks["numbers"] is None
    assert "numbers was not checked" in repr(report)


@pytest.mark.parametrize(
    ("code", "says"), [("while True: pass", "ran for too long"), ("[][1]", "IndexError")]
)
def test_an_error_or_a_hang_is_reported_with_its_line(code, says):
    report = changed_answer("    row = y // SQUARE_SIZE\n", f"    {code}\n")
    assert failed(report) == ["click"]
    assert says in repr(report) and f"of click: {code}" in repr(report)


def test_a_failure_shows_the_clicks_and_the_students_picture():
    report = changed_answer("str(count)", "count + 1")
    html = report._repr_html_()
    assert ", click (" in html and "with (0, 4) marked" in html and "<img" in html
    assert repr(report) == repr(changed_answer("str(count)", "count + 1"))


@pytest.mark.slow
@pytest.mark.parametrize("name", CLASSIC[:6])
def test_the_game_in_hand_and_random_are_left_as_they_were(name):
    new_game, draw, click = load(GAMES[name, "classic"])
    new_game()
    click(5, 5, False)
    click(395, 205, True)
    cells = draw.__globals__["cells"]
    before = cells(), random.getstate(), np.random.get_state()[1].tolist()
    assert all(check_game(new_game, draw, click).checks.values())
    assert (cells(), random.getstate(), np.random.get_state()[1].tolist()) == before


def test_the_very_same_lists_are_left_and_no_new_names():
    new_game, draw, click = load(GAMES[FIRST, "classic"])
    names = draw.__globals__
    check_game(new_game, draw, click)
    assert "mine" not in names
    new_game()
    mine, copied = names["mine"], copy.deepcopy(names["mine"])
    check_game(new_game, draw, click)
    assert names["mine"] is mine and mine == copied


def test_bad_arguments_are_refused():
    new_game, draw, click = load(model_answer())
    with pytest.raises(ValueError, match="Did you mean 'path'"):
        check_game(new_game, draw, click, rules="pth")
    with pytest.raises(TypeError, match="no parentheses"):
        check_game(new_game(), draw, click)
    with pytest.raises(ValueError, match="size must be from"):
        check_game(new_game, draw, click, size=0)
