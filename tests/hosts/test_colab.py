"""Colab's versions of the Jupyter packages, in Notebook 6. Colab's own page cannot be run here."""

import pytest
from playwright.sync_api import expect

from tests.browser import conftest
from tests.browser.driver import BoardOnPage, Server
from tests.browser.walks import IMPORTS, WALK, WalkOnPage
from tests.cells import REVEAL
from tests.whole_games import model_answer

from .colab_versions import PYTHON, VERSIONS, install_as_on_colab, installed_versions
from .notebook_6 import Notebook6, running_notebook_6

GAME = "from minesweeper_widget import Minesweeper\nMinesweeper(board='..*.')"


@pytest.fixture(scope="module", autouse=True)
def environment():
    install_as_on_colab()


@pytest.fixture(scope="module")
def notebook(browser, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("colab"))
    with running_notebook_6(server, PYTHON), conftest.new_page(browser) as page:
        yield Notebook6(page, server.url(f"notebooks/{server.write('')}"))


def test_installing_replaces_none_of_colabs_versions():
    installed = installed_versions()
    assert "minesweeper-widget" in installed
    assert {name: installed[name] for name in VERSIONS} == VERSIONS


def test_the_kernel_runs_on_those_versions(notebook):
    notebook.show("import IPython, ipywidgets\nprint(IPython.__version__, ipywidgets.__version__)")
    expect(notebook.output).to_have_text(f"{VERSIONS['ipython']} {VERSIONS['ipywidgets']}")


def test_a_game_with_a_hint(notebook):
    notebook.show(GAME)
    board = BoardOnPage(notebook.page, 1, 4)
    board.click(0, 0)
    board.expect("..##")
    board.button("Hint").click()
    expect(board.status).to_contain_text("(0, 2)")
    board.click(0, 2, button="right")
    board.expect("..F#")
    board.click(0, 3)
    expect(board.status).to_contain_text("You won")


def test_a_widget_is_displayed_with_its_picture(notebook):
    """Colab gives its custom widget manager to a display, and never to a cell's result."""
    notebook.show(GAME)
    widget = notebook.saved_outputs()[-1]
    assert widget["output_type"] == "display_data"
    assert {"application/vnd.jupyter.widget-view+json", "image/svg+xml"} <= widget["data"].keys()


def test_settings_start_closed_and_start_a_game(notebook):
    notebook.show(GAME)
    root = BoardOnPage(notebook.page, 1, 4).root
    title = root.get_by_text("Settings and help")
    expect(title).to_be_visible()
    expect(root.get_by_label("Rows")).to_be_hidden()
    title.click()
    for label, number in ("Rows", "2"), ("Columns", "3"), ("Mines", "1"):
        root.get_by_label(label, exact=True).fill(number)
    root.get_by_role("button", name="Start with").click()
    expect(root.locator(".minesweeper-rows span")).to_have_count(2)
    BoardOnPage(notebook.page, 2, 3).expect("###/###")


def test_a_walk_goes_forward_and_back(notebook):
    notebook.show(WALK)
    stepper = WalkOnPage(notebook.page)
    for button, shown in ("Next", 1), ("Next", 2), ("Back", 1):
        stepper.button(button).click()
        stepper.expect_shown(shown)
    expect(stepper.sentence).to_contain_text("reveal(0, 0) sets")


def test_a_walks_code_keeps_its_indentation_from_line_9_to_line_10(notebook):
    notebook.show(WALK)
    lines = WalkOnPage(notebook.page).root.locator(".running .line > span")
    expect(lines).to_have_count(12)
    left_edges = lines.evaluate_all("all => all.map(line => Math.round(line.offsetLeft))")
    assert len(set(left_edges)) == 1


def test_a_check_fails_opens_its_case_and_then_passes(notebook):
    notebook.show(f"{IMPORTS}{REVEAL.replace('!= HIDDEN', '== SHOWN')}check(reveal)")
    expect(notebook.output).to_contain_text("The flood opens flagged squares.")
    notebook.output.get_by_role("button", name="Step through this case").click()
    expect(notebook.output.locator(".line.current")).to_contain_text("== SHOWN:")
    notebook.show(f"{REVEAL}check(reveal)")
    expect(notebook.output).to_contain_text("reveal passes all")


def test_a_students_whole_game_is_played_in_its_window(notebook):
    notebook.show(f"{IMPORTS}RULES = 'classic'\n{model_answer()}\nwindow(new_game, draw, click)")
    board = BoardOnPage(notebook.page, 10, 10)
    board.click(0, 1, button="right")
    board.expect("/".join(["#F########"] + ["##########"] * 9))
