"""The site's main path in Firefox, whose stack and storage are not Chromium's."""

import pytest

from tests.browser.walks import WALK

from .selenium_driver import RowOnPage, SitePage, firefox
from .site_fixtures import IMPORTS, LAB, answer, answer_wrongly_then_rightly

GUARD = "from minesweeper_widget.lessons.guard import Guard, Watch\n"
# Each returns n, from n calls deep.
RECURSIONS = {
    "plain": "def f(n): return n and 1 + f(n - 1)",
    "sum": "def f(n): return n and 1 + sum(f(n - 1) for _ in 'a')",
    "cache": "from functools import cache\n@cache\ndef f(n): return n and 1 + f(n - 1)",
    "map": "def f(n): return n and 1 + max(map(f, [n - 1]))",
}


@pytest.fixture(scope="module")
def browser():
    with firefox() as browser:
        browser.set_window_size(1400, 1100)
        yield browser


class TestOnTheStartPage:
    """These share a kernel, since one takes seconds to start."""

    @pytest.fixture(scope="class")
    @classmethod
    def page(cls, browser, origin):
        page = SitePage(browser, f"{origin}/repository/")
        page.keep_one_cell()
        page.run(IMPORTS + GUARD)
        return page

    def test_a_game_is_played(self, page):
        page.show("Minesweeper('clear', board='....*.')")
        board = RowOnPage(page, 6)
        board.expect("######")
        board.right_click(4)
        board.click(0)
        board.expect("....F#")

    def test_a_walk_is_stepped(self, page):
        page.show(WALK)
        board = RowOnPage(page, 5)
        board.expect("####")
        page.find(".minesweeper-console .main").click()
        board.expect(".###")

    @pytest.mark.parametrize("way", RECURSIONS)
    def test_the_guard_allows_a_deep_recursion(self, page, way):
        assert page.run(f"{RECURSIONS[way]}\nprint(Guard(f).run([200]).value)") == "200"

    @pytest.mark.parametrize("way", RECURSIONS)
    def test_the_guard_stops_an_endless_recursion_and_the_kernel_lives(self, page, way):
        endless = "print(Guard(f).run([-1], Watch(seconds=60)).error)"
        assert "deeper than Python allows" in page.run(f"{RECURSIONS[way]}\n{endless}")
        assert page.run("print(f(3))") == "3"


def test_a_lab_is_checked_and_its_work_is_there_after_a_reload(browser, origin):
    page = SitePage(browser, f"{origin}/repository/lab/index.html?path={LAB}")
    answer_wrongly_then_rightly(page)

    page.wait_until(lambda: answer("blob_size") in page.stored_sources(), "the autosave")
    page.reload()
    assert answer("blob_size") in page.sources()
