"""Notebook 7, Voilà, and an export with no kernel."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.driver import BoardOnPage, Notebook, Server, private_environment
from tests.browser.walks import WALK, WalkOnPage

CELLS = ("from minesweeper_widget import Minesweeper\nMinesweeper(board='..*.')", WALK)
PICTURE = "show([[True, False, False]])"
# All that the classic template needs of a library that it would fetch.
JQUERY = "$ = (selector) => document.getElementById(selector.slice(1))"


def play_and_step(page, widgets=2):
    board = BoardOnPage(page, 1, 4)
    board.click(0, 0)
    board.click(0, 2, button="right")
    board.expect("..F#")
    board.click(0, 3)
    expect(board.status).to_contain_text("You won")
    stepper = WalkOnPage(page, index=1)
    for button, shown in ("Next", 1), ("Next", 2), ("Back", 1):
        stepper.button(button).click()
        stepper.expect_shown(shown)
    expect(stepper.sentence).to_contain_text("reveal(0, 0) sets")
    expect(page.locator(".minesweeper-stand-in")).to_have_count(widgets)
    expect(page.locator("img[src^='data:image/svg']:visible")).to_have_count(0)


def test_notebook_7(page, tmp_path):
    server = Server(tmp_path)
    with server.running((sys.executable, "-m", "notebook"), app="JupyterNotebookApp"):
        page.goto(server.url(f"notebooks/{server.write(*CELLS)}"))
        Notebook(page).run_all()
        play_and_step(page)


def test_voila(page, tmp_path):
    server = Server(tmp_path)
    with server.running_voila(server.write(*CELLS)):
        page.goto(server.url(""))
        play_and_step(page)


def export(folder, name, *options):
    command = [sys.executable, "-m", "nbconvert", "--to=html", name, *options]
    subprocess.run(command, cwd=folder, env=private_environment(folder), check=True)
    return (folder / name).with_suffix(".html").as_uri()


def expect_only_pictures(page, address):
    """Check an export for gaps, and return its three pictures as SVG."""
    page.route("http*://**", lambda route: route.abort())
    page.goto(address)
    pictures = page.locator("img:visible")
    expect(pictures).to_have_count(3)
    assert all(
        width > 100 for width in pictures.evaluate_all("all => all.map(i => i.naturalWidth)")
    )
    text = page.locator("body").inner_text()
    assert "base64" not in text
    assert "run the cells" not in text
    return pictures.evaluate_all("all => all.map(i => atob(i.src.split(',')[1]))")


@pytest.mark.parametrize("template", ["lab", "classic"])
def test_an_export_that_runs_the_notebook_has_pictures_and_no_gaps(page, tmp_path, template):
    game = "from minesweeper_widget import Minesweeper\nm = Minesweeper('clear', board='...*')\nm"
    name = Server(tmp_path).write(game, WALK, PICTURE, "opened = m.game.reveal(0, 0)")
    page.add_init_script(JQUERY)
    address = export(tmp_path, name, "--execute", f"--template={template}")
    game, walk, _ = expect_only_pictures(page, address)
    assert "Winner!" in game
    assert "Call stack" in walk
    assert "Call tree" in walk


def test_an_export_of_a_saved_notebook_has_the_widgets_as_they_last_stood(page, lab):
    name = lab.write(*CELLS, "Designer('.../...')")
    page.set_viewport_size({"width": 1400, "height": 2200})
    notebook = lab.open(page, name)
    notebook.run_all()
    BoardOnPage(page, 2, 3, index=2).click(1, 2)
    play_and_step(page, widgets=3)
    for words in "won", ".../..*":
        expect(page.locator(f".minesweeper-stand-in img[alt*='{words}']")).to_have_count(1)
    page.wait_for_function(
        "atob(document.querySelector('img[alt^=Walk]').src.split(',')[1]).includes('Step 2 of')"
    )
    notebook.command("docmanager:save")
    notebook.shut_down()
    game, walk, designer = expect_only_pictures(page, export(lab.folder, name))
    assert "Winner!" in game
    assert "Step 2 of" in walk
    assert "<circle" in designer
    expect_only_pictures(page, export(lab.folder, name, "--sanitize-html"))
