"""Which keys stay in a widget, and which reach the notebook."""

import sys

import pytest
from playwright.sync_api import expect

from .driver import BoardOnPage, Notebook, Server
from .walks import IMPORTS, WALK

CELLS = """() => jupyterapp.shell.currentWidget.content.model.toJSON().cells
    .map((cell) => [cell.cell_type, cell.source])"""
LISTEN = """() => {
    window.commands = [];
    window.listener ??= (_, { id }) => commands.push(id);
    jupyterapp.commands.commandExecuted.connect(listener);
}"""
HARMFUL = ["r", "m", "d", "d", "x", "a", "Shift+M", "z", "Control+z", "Control+Shift+z"]
GAME = "from minesweeper_widget import Minesweeper\nMinesweeper(board='*.*.')"
WIDGETS = {
    "game": GAME,
    "designer": IMPORTS + "Designer()",
    "walk": WALK,
    "walk with no board": IMPORTS + "def double(n):\n    return 2 * n\nwalk(double, 1)",
}


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def only_the_notebooks_own_keys_get_through(page):
    before = page.evaluate(CELLS)
    page.evaluate(LISTEN)
    press(page, *HARMFUL, "Control+s")
    page.wait_for_function("commands.length > 0")
    assert page.evaluate("commands") == ["docmanager:save"]
    assert page.evaluate(CELLS) == before


@pytest.mark.parametrize("widget", WIDGETS)
def test_plain_keys_stay_and_the_notebooks_own_get_through(notebook, widget):
    page = notebook.page
    notebook.show(WIDGETS[widget])
    text = page.locator(".minesweeper :is(.minesweeper-status, .sentence)").first
    text.click()
    only_the_notebooks_own_keys_get_through(page)
    press(page, "Escape")
    expect(page.locator(".jp-Cell").first).to_be_focused()
    text.click()
    press(page, "Control+Enter")
    page.wait_for_function("commands.includes('notebook:run-cell')")


def undo_by_button_and_redo_by_key(board):
    board.click(0, 1)
    board.expect("#.##")
    board.button("Undo").click()
    expect(board.button("Undo")).to_be_disabled()
    board.page.wait_for_timeout(100)  # the browser takes the focus from a disabled button late
    press(board.page, "r")
    board.expect("#.##")


def test_the_keys_work_after_a_button_is_disabled(start):
    board = start("board='*.*.'")
    undo_by_button_and_redo_by_key(board)
    board.button("Give up").click()
    expect(board.button("Give up")).to_be_disabled()
    board.button("Give up").click(force=True)
    press(board.page, "u")
    board.expect("#.##")
    press(board.page, "Control+z")
    board.expect("####")


def test_an_enter_too_many_on_undo_reveals_nothing(start, notebook):
    board = start("board='*.*.'")
    board.click(0, 1)
    expect(board.button("Undo")).to_be_enabled()
    board.button("Undo").press("Enter")
    expect(board.button("Undo")).to_be_disabled()
    press(board.page, "Enter")
    expect(board.root.locator(".minesweeper-cursor")).to_be_visible()
    assert notebook.run("print(w.game)") == "####"


def test_n_can_be_taken_back(start):
    board = start("board='*.*.'")
    board.click(0, 1)
    press(board.page, "n", "n")
    expect(board.status).to_contain_text("Undo brings back your last game")
    board.expect("####")
    board.button("Undo").click()
    board.expect("#.##")


def test_settings_open_by_keyboard_and_typing_is_typing(start, notebook):
    board, page = start("board='*.*.'"), notebook.page
    board.click(0, 1)
    press(page, "Tab", "Enter", "Tab", "ArrowDown", "Tab", "Tab", "Tab", "n", "u", "1", "2")
    expect(board.root.get_by_label("Rows")).to_have_value("12")
    assert notebook.run("print(w.game)") == "#2##"
    press(page, "Enter")
    expect(board.status).to_contain_text("Undo brings back")
    assert notebook.run("print(repr(w.game))") == "<Game 'clear' 12×4, playing>"


def test_shift_enter_runs_the_cell_in_notebook_7(page, tmp_path):
    server = Server(tmp_path)
    with server.running((sys.executable, "-m", "notebook"), app="JupyterNotebookApp"):
        name = server.write(GAME)
        page.goto(server.url(f"notebooks/{name}"))
        Notebook(page).run_all()
        board = BoardOnPage(page, 1, 4)
        undo_by_button_and_redo_by_key(board)
        only_the_notebooks_own_keys_get_through(page)
        press(page, "Shift+Enter")
        expect(page.locator(".jp-InputPrompt").first).to_have_text("[2]:")


def test_the_keys_in_voila(page, tmp_path):
    server = Server(tmp_path)
    with server.running_voila(server.write(GAME)):
        page.goto(server.url(""))
        board = BoardOnPage(page, 1, 4)
        undo_by_button_and_redo_by_key(board)
        press(page, "Escape")
        expect(board.root.locator(":focus")).to_have_count(0)
