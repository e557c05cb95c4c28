"""The window for a student's game, without a browser."""

from xml.etree import ElementTree

import pytest
from ipycanvas import Canvas

from minesweeper_widget.lessons import window
from minesweeper_widget.view.canvas_internals import is_holding

from .whole_games import load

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
