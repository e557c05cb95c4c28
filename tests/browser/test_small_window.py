"""On a laptop's screen, where the line under the board begins out of sight."""

import re

import pytest
from playwright.sync_api import expect

from .driver import BoardOnPage

BOARD = "/".join([".*........", *[".........."] * 8, "*........."])
SHOWN = "print(sorted(w.game.field.shown))"


@pytest.fixture
def board(notebook):
    notebook.page.set_viewport_size({"width": 1280, "height": 720})
    game = f"w = Minesweeper(board='{BOARD}', flood=False)\nw"
    notebook.show("from minesweeper_widget import Minesweeper" + "\n" * 15 + game)
    board = BoardOnPage(notebook.page, 10, 10)
    expect(board.status).not_to_be_in_viewport()
    return board


def click_without_scrolling(board, row, col):
    box = board.layer.bounding_box()
    side = box["width"] / board.cols
    board.page.mouse.click(box["x"] + side * (col + 0.5), box["y"] + side * (row + 0.5))


def test_only_a_players_last_move_scrolls_the_page(board, notebook):
    before = board.layer.bounding_box()
    notebook.run("w.hint(); w.game.resign(); w.undo()")
    for _ in range(2):
        click_without_scrolling(board, 0, 0)
    expect(board.status).to_contain_text("already shown")
    assert board.layer.bounding_box() == before
    click_without_scrolling(board, 0, 1)
    expect(board.status).to_contain_text("Boom!")
    expect(board.status).to_be_in_viewport(ratio=0.9)


def test_an_error_comes_into_view(board, notebook):
    click_without_scrolling(board, 0, 0)
    notebook.run("w.report('Something is wrong.')")
    expect(board.status).to_be_in_viewport(ratio=0.9)


def test_a_hint_comes_into_view_and_takes_the_cursor(board, notebook):
    click_without_scrolling(board, 2, 5)
    board.page.keyboard.press("h")
    expect(board.status).to_contain_text("is safe")
    expect(board.status).to_be_in_viewport(ratio=0.9)
    expect(board.root.locator(".minesweeper-cursor")).to_be_in_viewport(ratio=0.9)
    hinted = board.status.locator(".minesweeper-square").last
    expect(hinted).to_have_css("white-space", "nowrap")
    square = hinted.inner_text()
    board.page.keyboard.press("Enter")
    expect(board.status).not_to_contain_text("is safe")
    assert square in notebook.run(SHOWN)


def test_a_double_click_on_hint_does_not_land_on_the_board(board, notebook):
    board.button("Hint").click()
    expect(board.status).to_be_in_viewport(ratio=0.9)
    expect(board.root.locator(".minesweeper-board:hover")).to_have_count(1)
    board.page.mouse.down(click_count=2)
    board.page.mouse.up(click_count=2)
    assert notebook.run(SHOWN) == "[]"


@pytest.mark.parametrize(("rules", "side"), [("classic", 10), ("path", 20), ("home", 40)])
def test_a_hint_leaves_its_button_in_view(start, notebook, rules, side):
    notebook.page.set_viewport_size({"width": 1366, "height": 650})
    board = start(f"{rules!r}, rows={side}, cols={side}, seed=1")
    board.button("Hint").click()
    expect(board.status).to_contain_text(re.compile("is safe|be a mine"))
    expect(board.status).to_be_in_viewport(ratio=0.9)
    expect(board.button("Hint")).to_be_in_viewport(ratio=1)


def test_no_reading_and_no_sentence_moves_the_board_at_any_width(start, notebook):
    board = start("mines=10")
    widths_that_move_it = """(root) => {
        const part = (name) => root.querySelector(`.minesweeper-${name}`);
        const placeWith = (mines, time, words) => {
            part("mines-left").textContent = mines;
            part("clock").textContent = time;
            part("status").lastChild.textContent = words;
            return JSON.stringify(part("board").getBoundingClientRect());
        };
        return Array.from({ length: 400 }, (_, n) => 200 + n).filter((width) => {
            root.style.width = `${width}px`;
            return placeWith("9", "9:59", "") !== placeWith("-90", "100:00", "word ".repeat(99));
        });
    }"""
    assert board.root.evaluate(widths_that_move_it) == []


def test_the_corner_covers_numbers_that_scroll_into_it(start):
    board = start("rows=60, cols=80, mines=1")
    frame = board.root.locator(".minesweeper-numbered")
    frame.scroll_into_view_if_needed()
    corner = frame.bounding_box() | {"width": 20, "height": 14}
    empty = board.page.screenshot(clip=corner)
    frame.evaluate("(frame) => frame.scrollTo(200, 200)")
    assert board.page.screenshot(clip=corner) == empty
