"""A student's whole game in its window, by real clicks."""

from playwright.sync_api import expect

from tests.cells import PRELUDE
from tests.whole_games import model_answer

from .driver import BoardOnPage

CELL = f"""{PRELUDE}
from minesweeper_widget.lessons import window
RULES = "classic"
{model_answer()}
def place_mines():
    return make_grid(False)
def click_or_fail(x, y, shift):
    print("row", y // 40)
    click(x, y + 400 * (y > 360), shift)
window(new_game, draw, click_or_fail)
"""


def board_with(first_row):
    return "/".join([first_row.ljust(10, "#")] + ["#" * 10] * 9)


def test_clicks_flags_errors_and_a_reload(notebook):
    notebook.show(CELL)
    board = BoardOnPage(notebook.page, 10, 10)
    board.click(0, 0)
    board.click(0, 1, button="right")
    board.button("Flag mode").click()
    board.click(0, 2)
    board.expect(board_with(".FF"))
    board.click(9, 9)
    expect(board.status).to_contain_text("IndexError")
    expect(board.root).to_contain_text("row 9")
    expect(board.canvas).to_be_in_viewport(ratio=0.9)

    notebook.reload()
    board = BoardOnPage(notebook.page, 10, 10)
    board.expect(board_with(".FF"))
    board.button("New game").click()
    board.expect(board_with(""))
    board.click(0, 3)
    board.expect(board_with("###."))


ENDLESS = """
import numpy as np
from ipycanvas import Canvas
from minesweeper_widget.lessons import window
tile = Canvas(width=400, height=400)
def new_game():
    global rows
    rows = 0
    tile.put_image_data(np.full((400, 400, 3), (34, 110, 50)))
def click(x, y, shift):
    global rows
    rows = 10
def draw(canvas):
    canvas.draw_image(tile)
    row = 0
    while row < rows:
        canvas.stroke_line(0, 0, 400, 0)
window(new_game, draw, click)
"""


def test_endless_drawing_leaves_a_live_page_and_a_small_notebook(notebook):
    notebook.show(ENDLESS)
    board = BoardOnPage(notebook.page, 10, 10)
    board.expect(board_with(""))
    board.click(0, 0)
    expect(board.status).to_contain_text("a loop may never end")
    expect(board.status).to_contain_text("canvas.stroke_line(0, 0, 400, 0)")
    saved = notebook.page.evaluate("jupyterapp.shell.currentWidget.content.model.toString()")
    assert len(saved) < 50_000
    board.button("New game").click()
    expect(board.canvas).to_be_visible()
    board.expect(board_with(""))
