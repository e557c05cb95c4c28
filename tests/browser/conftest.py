"""Each worker has one browser, one server and one page of JupyterLab, which takes seconds to load.

They end with this folder's tests, since Playwright keeps an event loop running in the main thread.
"""

import os

import pytest
from playwright.sync_api import expect, sync_playwright

from .driver import NO_BROWSER, BoardOnPage, Server, find_chromium, switch_to
from .student import Student

expect.set_options(timeout=20_000)

SCREEN = {"width": 1400, "height": 1100}


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        chromium = find_chromium(playwright)
        if chromium is None:
            (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(NO_BROWSER)
        yield playwright.chromium.launch(executable_path=chromium)


def new_page(browser):
    return browser.new_page(viewport=SCREEN, has_touch=True)


@pytest.fixture
def page(browser):
    """A page of the test's own, with nothing loaded."""
    page = new_page(browser)
    yield page
    page.close()


@pytest.fixture(scope="package")
def lab(browser, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("lab"))
    with server.running():
        yield server


@pytest.fixture(scope="package")
def shared_page(browser, lab):
    page = new_page(browser)
    page.goto(lab.url("lab/workspaces/shared"))
    yield page
    page.close()


@pytest.fixture
def open_notebook(shared_page):
    """Return a function that brings a notebook up in the shared page, in place of any other."""

    def open_notebook(name, screen=SCREEN):
        shared_page.set_viewport_size(screen)
        switch_to(shared_page, name)
        return Student(shared_page)

    return open_notebook


@pytest.fixture(scope="module")
def empty_notebook(lab):
    return lab.write("")


@pytest.fixture
def notebook(open_notebook, empty_notebook):
    """A notebook of one cell. The tests of a module share it, and its kernel."""
    return open_notebook(empty_notebook)


@pytest.fixture
def start(notebook):
    """Return a function that shows `w = Minesweeper(...)` and gives its board."""

    def start(arguments):
        notebook.show(f"from minesweeper_widget import *\nw = Minesweeper({arguments})\nw")
        rows, cols = notebook.run("print(w.game.board.rows, w.game.board.cols)").split()
        return BoardOnPage(notebook.page, int(rows), int(cols))

    return start
