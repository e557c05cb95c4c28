"""What the window tells a screen reader, as a saved notebook keeps it."""

import re

import pytest

from minesweeper_widget.lessons import check_game, window
from tests.whole_games import load, model_answer, right_games

TILES = """
from ipycanvas import Canvas
calls, unknown = [], Canvas(width=9, height=9)
def new_game(): calls.append("new_game")
def click(x, y, shift): calls.append("click")
def draw(canvas):
    calls.append("draw")
    canvas.fill_style = "navy"
    for n in range(12):
        canvas.fill_rect(n % 4 * 50, n // 4 * 50, 48, 48)
    if "click" in calls:
        {}
"""


def cells(html):
    return re.findall(r"<td>([^<]+)", html)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("canvas.fill_style = 'white'; canvas.fill_text('3', 20, 20)", "3 on dark blue"),
        ("canvas.fill_text('3', 20, 20)", "dark blue"),  # in the color of its ground
        ("canvas.fill_style = 'red'; canvas.fill_circle(25, 25, 9)", "a shape in red on dark blue"),
        ("canvas.draw_image(unknown, 0, 0, 48, 48)", "picture 1"),
    ],
)
def test_it_says_only_what_can_be_seen_and_calls_nothing(line, words):
    functions = load(TILES.format(line))
    game = window(*functions)
    game.click(0, 0)
    assert cells(game._picture_in_words()) == [words] + ["dark blue, unchanged"] * 11
    assert functions[0].__globals__["calls"] == ["new_game", "draw", "click", "draw"]


def test_it_finds_the_squares_of_every_sample_game():
    for (name, rules), source in right_games().items():
        if rules == "classic":
            game = window(*load(source))
            assert len(cells(game._picture_in_words())) == 100, name
            game.close()


def test_a_report_has_a_table_only_of_squares_that_were_seen():
    new_game, draw, click = load(model_answer())
    report = check_game(new_game, draw, lambda x, y, shift: click(y, x, shift))
    squares = cells(report._repr_html_())
    assert len(squares) == 100 and sum("marked" in words for words in squares) == 1
    no_grid = load(TILES.format("pass"))  # the checker can only suppose 10 rows of 10
    assert "<img" in (html := check_game(*no_grid)._repr_html_()) and not cells(html)
