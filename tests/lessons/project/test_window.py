"""The window for a student's game, without a browser."""

import json
from xml.etree import ElementTree

import pytest
from ipycanvas import Canvas

from minesweeper_widget.lessons import check_game, window
from minesweeper_widget.view.canvas_internals import MANAGER, is_holding
from tests.whole_games import load, model_answer

ECHO = """
from ipycanvas import hold_canvas
def new_game():
    global text
    text = "new"
def click(x, y, shift):
    global text
    text = f"<{x} & {y}> {shift}"
    print("<b>clicked</b>")
def draw(canvas):
    with hold_canvas():
        canvas.fill_text(text, 10, 10)
        if "13" in text:
            canvas.fill_style = "no such color"
        while "99" in text:
            pass
"""


def texts(game):
    return [element.text for element in ElementTree.fromstring(game.picture()) if element.text]


def test_each_change_is_drawn_on_an_empty_canvas():
    game = window(*load(ECHO))
    assert texts(game) == ["new"]
    game.click(3, 4)
    assert texts(game) == ["<3 & 4> False"]
    assert game.printed.value == "&lt;b&gt;clicked&lt;/b&gt;"
    game.flag_mode.value = True
    game.click(3, 4)
    assert texts(game) == ["<3 & 4> True"]
    game.new_game()
    assert (texts(game), game.printed.text, game.flag_mode.value) == (["new"], "", False)


@pytest.mark.parametrize(("x", "says"), [(13, "no such color"), (99, "ran for too long")])
def test_an_error_or_a_hang_shows_its_line_and_the_game_goes_on(x, says):
    game = window(*load(ECHO))
    game.click(x, 0)
    assert says in game.problem.text and "of draw" in game.problem.text
    assert not is_holding()
    game.click(1, 1)
    assert (texts(game), game.problem.text) == (["<1 & 1> False"], "")


def test_draw_gets_a_canvas_of_the_size_asked_for():
    seen = []
    window(lambda: None, seen.append, print, size=300)
    assert isinstance(seen[0], Canvas)
    assert (seen[0].width, seen[0].height) == (300, 300)


def test_closing_frees_every_part(open_widgets):
    before = open_widgets()
    window(*load(ECHO)).close()
    assert open_widgets() == before


LOOP = """
import numpy as np
from ipycanvas import Canvas
other = Canvas(width=9, height=9)
def new_game(): pass
def click(x, y, shift): pass
def draw(canvas):
    row = 0
    while row < 10:
        try:
            {}
        except:
            pass
"""


@pytest.fixture
def sent(monkeypatch):
    """The bytes of each message that any canvas sends to the page, with its commands first."""
    messages = []
    monkeypatch.setattr(MANAGER, "send", lambda _, buffers: messages.append([*map(bytes, buffers)]))
    return messages


@pytest.mark.parametrize(
    "line",
    [
        "canvas.stroke_line(0, 0, 400, 0)",
        "canvas.fill_style = 'red'",
        "canvas.line_to(1, 1)",
        "canvas.fill_text('long' * 100_000, 0, 0)",
        "canvas.fill_rects(np.arange(100_000), 0, 1, 1)",
        "canvas.put_image_data(np.zeros((400, 400, 3)))",
        "other.fill_rect(0, 0, 1, 1)",
    ],
)
def test_endless_drawing_is_stopped_at_its_line_and_stays_small(line, sent):
    functions = load(LOOP.format(line))
    game, report = window(*functions), check_game(*functions)
    for text in game.problem.text, repr(report):
        assert f"a loop may never end.\nSee line 12 of draw: {line}" in text
    assert report.checks["grid"] is False
    assert len(game.picture() + report._repr_html_() + report.game_html() + str(sent)) < 10_000


@pytest.mark.parametrize(("name", "fails"), [("click", "click"), ("new_game", "grid")])
def test_endless_drawing_outside_draw_is_stopped_too(name, fails, sent):
    functions = load(f"""{model_answer()}
from ipycanvas import Canvas
other, real = Canvas(), {name}
def {name}(*arguments):
    real(*arguments)
    while True: other.fill_rects(list(range(100)), 0, 1, 1)
""")
    game, report = window(*functions), check_game(*functions)
    if name == "click":
        game.click(0, 0)
    assert "drew too much" in game.problem.text and f"of {name}: while" in game.problem.text
    assert "drew too much" in str(report.failures[fails])
    assert game.picture().count("<polygon") >= 100 and len(str(sent)) < 100_000


def test_a_loop_that_draws_seldom_is_stopped_by_its_steps_and_stays_small():
    game = window(*load(LOOP.format("[canvas.fill_rect(0, 0, 1, 1), [n for n in range(100)]]")))
    assert "ran for too long" in game.problem.text and len(game.picture()) < 1000


def test_a_large_picture_is_drawn_whole_every_time():
    source = "def draw(canvas):\n for n in range(30_000): canvas.fill_rect(0, 0, 1, 1)"
    game = window(*load(ECHO + source))
    game.click(0, 0)
    assert (game.problem.text, game.picture().count("<polygon")) == ("", 30_000)


def test_only_draw_paints_the_window_and_another_canvas_gets_its_own_commands(sent):
    new_game, draw, click = load("""
from ipycanvas import Canvas
other = Canvas()
def new_game(): pass
def draw(canvas):
    global kept
    kept = canvas
def click(x, y, shift):
    kept.fill_text("lost", 0, 0)
    other.fill_text("theirs", 0, 0)
""")
    game = window(new_game, draw, click)
    game.click(0, 0)
    commands = [command[1] for command in json.loads(sent[-1][0])]
    switch = [f"IPY_MODEL_{draw.__globals__['other'].model_id}"]
    assert commands[commands.index(switch) + 1] == ["theirs", 0, 0]
    assert texts(game) == [] and "lost" not in str(commands)
