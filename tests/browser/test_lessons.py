"""The lessons' widgets, by real clicks and keys."""

import nbformat
import pytest
from playwright.sync_api import expect

from minesweeper_widget.publishing.notebook_files import packaged_notebooks
from tests.cells import REVEAL

from .driver import BoardOnPage
from .walks import IMPORTS, WALK, WalkOnPage


@pytest.fixture
def stepper(notebook):
    notebook.show(WALK)
    return WalkOnPage(notebook.page)


def test_a_reveal_forward_and_back(stepper):
    keys, root = stepper.page.keyboard, stepper.root
    stepper.expect_shown(0)
    stepper.button("Next").click()
    stepper.expect_shown(1)
    for key in "PageDown", "ArrowRight", "d", "d":
        keys.press(key)
    stepper.expect_shown(3)
    expect(stepper.sentence).to_have_text("At line 10, reveal(0, 2) sets state[0][2] to SHOWN.")
    expect(root.locator(".line.current")).to_contain_text("state[row][col] = SHOWN")
    expect(root.locator(".frame")).to_have_count(3)
    expect(root.locator(".tree g")).to_have_count(3)
    keys.press("PageUp")
    stepper.expect_shown(2)
    expect(root.locator(".tree g")).to_have_count(2)
    root.get_by_role("slider").fill("4")
    stepper.expect_shown(4)
    stepper.button("First").click()
    stepper.expect_shown(0)


def test_playing_leaves_the_kernel_free_and_stops_at_the_end(stepper, notebook):
    stepper.button("Play").click()
    assert int(notebook.run("print(w.index)")) < 5
    expect(stepper.root.locator(".count")).to_have_text("Step 6 of 6")
    expect(stepper.button("Play")).to_be_visible()


def test_a_walk_survives_large_and_a_reload(stepper, notebook):
    stepper.button("Next").click()
    stepper.root.get_by_label("Large").check()
    stepper.wait_until(lambda: stepper.canvas.bounding_box()["width"] > 250, "a large board")
    stepper.expect_shown(1)
    notebook.reload()
    stepper.expect_shown(1)
    stepper.button("Next").click()
    stepper.expect_shown(2)


def test_the_designer_follows_clicks(notebook):
    notebook.show(IMPORTS + "Designer('.../...', count_neighbors)")
    board = BoardOnPage(notebook.page, 2, 3)
    board.click(1, 2)
    expect(board.root.locator(".minesweeper-code")).to_have_text('".../..*"')


def test_a_hang_in_a_students_game_is_a_message(notebook):
    hangs = REVEAL.replace("    for dr in", "    while col == 1:\n        pass\n    for dr in")
    notebook.show(f"{IMPORTS}{hangs}\nplay(board='...*.', reveal=reveal)")
    board = BoardOnPage(notebook.page, 1, 5)
    board.click(0, 0)
    expect(board.status).to_contain_text("of reveal: while col == 1:")
    board.expect("#####")
    board.click(0, 4)
    board.expect("####.")


def test_show_draws_once_wherever_it_is_called(notebook):
    notebook.show(IMPORTS + "show([[True]])\nprint('between')\nshow([[False]])")
    expect(notebook.page.locator(".jp-OutputArea-child:visible")).to_have_count(3)
    expect(notebook.page.locator(".jp-OutputArea img:visible")).to_have_count(2)


def test_the_first_labs_checkpoint_on_a_bare_canvas(open_notebook, lab):
    master = nbformat.read(packaged_notebooks() / "solutions/lab1_game.ipynb", as_version=4)
    code = [cell.source for cell in master.cells if cell.cell_type == "code"]
    notebook = open_notebook(lab.write(*code[1:6]))
    page = notebook.page
    notebook.run_all()
    page.locator(".jp-Cell").nth(4).locator("canvas").click(position={"x": 130, "y": 50})
    expect(page.locator(".jp-OutputArea").get_by_text("is in square (1, 3)")).to_be_visible()


def test_arrows_lie_on_the_board_and_the_stack_and_the_tree_are_lists(stepper):
    for key in "PageDown", "PageDown", "PageDown", "w":
        stepper.root.press(key)
    expect(stepper.root.get_by_label("Arrows")).to_be_checked()
    expect(stepper.root.locator(".minesweeper-arrows .way")).to_have_count(2)
    box = stepper.root.locator(".minesweeper-arrows").evaluate(
        "(e) => e.getBoundingClientRect().toJSON()"
    )
    assert stepper.canvas.evaluate("(e) => e.getBoundingClientRect().toJSON()") == box
    for name, last in ("Call stack", "reveal(0, 0) waits"), ("Call tree", "reveal(0, 2), 3 deep"):
        items = stepper.root.get_by_role("list", name=name).get_by_role("listitem")
        expect(items).to_have_count(3)
        expect(items.last).to_contain_text(last)
