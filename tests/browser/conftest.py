import os

import pytest
from playwright.sync_api import expect, sync_playwright

from .driver import NO_BROWSER, BoardOnPage, Server, find_chromium

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        chromium = find_chromium(playwright)
        if chromium is None:
            (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(NO_BROWSER)
        yield playwright.chromium.launch(executable_path=chromium)


def new_page(browser):
    return browser.new_page(viewport={"width": 1400, "height": 1100}, has_touch=True)


@pytest.fixture
def page(browser):
    page = new_page(browser)
    yield page
    page.close()


@pytest.fixture(scope="package")
def lab(browser, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("lab"))
    with server.running():
        yield server


@pytest.fixture(scope="module")
def notebook(browser, lab):
    """One open notebook for a module's tests, since loading JupyterLab takes seconds."""
    notebook = lab.open(new_page(browser), lab.write(""))
    yield notebook
    notebook.shut_down()
    notebook.page.close()


@pytest.fixture
def start(notebook):
    """Return a function that shows `w = Minesweeper(...)` and gives its board."""

    def start(arguments):
        notebook.show(f"from minesweeper_widget import *\nw = Minesweeper({arguments})\nw")
        rows, cols = notebook.run("print(w.game.board.rows, w.game.board.cols)").split()
        return BoardOnPage(notebook.page, int(rows), int(cols))

    return start
