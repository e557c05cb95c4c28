"""A game and a walk in Firefox and in WebKit, which is the engine of Safari."""

import pytest
from selenium.webdriver import Keys

from tests.browser.driver import Server
from tests.browser.walks import WALK

from .selenium_driver import LabPage, RowOnPage, firefox, webkit


@pytest.fixture(scope="module", params=[firefox, webkit])
def page(request, tmp_path_factory):
    lab = Server(tmp_path_factory.mktemp("lab"))
    with request.param() as browser, lab.running():
        browser.set_window_size(1400, 1100)
        yield LabPage(browser, lab.url(f"lab/tree/{lab.write('')}"))


def test_a_game_is_won_with_both_buttons_and_the_keys(page):
    page.show("from minesweeper_widget import Minesweeper\nMinesweeper(board='..*.*.')")
    board = RowOnPage(page, 6)
    board.expect("######")
    board.click(0)
    board.expect("..####")
    board.right_click(2)
    board.expect("..F###")
    board.click(3)
    page.press(Keys.ARROW_RIGHT + "f")
    board.expect("..F.F#")
    page.press(Keys.ARROW_RIGHT + Keys.ENTER)
    page.expect_text(".minesweeper-status", "You won")


def test_a_walk_goes_forward_and_back(page):
    page.show(WALK)
    board = RowOnPage(page, 5)
    board.expect("####")
    page.find(".minesweeper-console .main").click()
    board.expect(".###")
    page.press(Keys.ARROW_RIGHT)
    board.expect("..##")
    page.expect_text(".sentence", "reveal(0, 1) sets state[0][1] to SHOWN.")
    page.press(Keys.ARROW_LEFT)
    board.expect(".###")
    page.expect_text(".line.current", "state[row][col] = SHOWN")
