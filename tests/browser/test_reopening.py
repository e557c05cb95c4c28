"""A notebook that is opened again, with its kernel or without."""

import pytest
from playwright.sync_api import expect

from minesweeper_widget.publishing.notebook_files import packaged_notebooks

from .driver import BoardOnPage
from .walks import IMPORTS, WALK

CELLS = (
    "from minesweeper_widget import Minesweeper\nMinesweeper(board='..*.')",
    WALK,
    "Designer('.../..*')",
    "show([[True, False, False]])",
)
TALL = {"width": 1400, "height": 2200}
PICTURES = ".jp-OutputArea img:visible"
# Counts the frames in which a stand-in's output takes up any room.
WATCH = """
window.framesWithStandIn = 0;
requestAnimationFrame(function look() {
    for (const standIn of document.querySelectorAll(".minesweeper-stand-in")) {
        if (standIn.closest(".jp-OutputArea-child")?.offsetHeight) window.framesWithStandIn += 1;
    }
    requestAnimationFrame(look);
});
"""


def expect_widgets(page):
    expect(page.locator(".minesweeper-stack canvas:visible")).to_have_count(3)
    expect(page.locator(PICTURES)).to_have_count(1)  # the one from `show`
    board = BoardOnPage(page, 1, 4)
    board.click(0, 0)
    board.expect("..##")


def test_a_live_widget_never_shows_its_picture(page, lab):
    page.set_viewport_size(TALL)
    page.add_init_script(WATCH)
    student = lab.open(page, lab.write(*CELLS))
    student.run_all()
    expect_widgets(page)
    assert page.evaluate("framesWithStandIn") == 0
    student.reload()
    expect_widgets(page)
    expect(page.locator(".minesweeper-stand-in")).to_have_count(3)
    assert page.evaluate("framesWithStandIn") == 0
    student.shut_down()


@pytest.mark.parametrize("kept_by", ["saving", "downloading"])
def test_a_reopened_notebook_shows_pictures_until_it_is_run(open_notebook, lab, kept_by, tmp_path):
    student = open_notebook(lab.write(*CELLS), TALL)
    page = student.page
    student.run_all()
    expect_widgets(page)
    download = student.download(tmp_path)
    student.command("docmanager:save")
    student.shut_down()
    name = download.name
    if kept_by == "downloading":
        name = f"restored-{name}"
        # Jupyter trusts a notebook that is the same as one that it saved.
        (lab.folder / name).write_text(download.read_text().replace("Designer(", "Designer( "))
    lab.open(page, name)

    expect(page.locator(PICTURES)).to_have_count(4)
    assert page.locator(PICTURES).evaluate_all("all => all.every(i => i.naturalWidth > 100)")
    expect(page.get_by_text("run the cells above").locator("visible=true")).to_have_count(3)
    expect(page.get_by_text("model not found").locator("visible=true")).to_have_count(0)
    is_trusted = page.evaluate("jupyterapp.shell.currentWidget.model.cells.get(0).trusted")
    assert is_trusted == (kept_by == "saving")
    expect(page.get_by_text("may be out of date").locator("visible=true")).to_have_count(3)

    # One cell's live game and picture bring style sheets, which must hide no other cell's picture.
    student.edit("from minesweeper_widget import Minesweeper", f"{IMPORTS}{CELLS[3]}\n{CELLS[0]}")
    student.command("notebook:run-cell")
    expect(page.locator(".minesweeper-stack canvas:visible")).to_have_count(1)
    expect(page.locator(PICTURES)).to_have_count(4)
    student.edit(IMPORTS + CELLS[3], CELLS[0])
    student.run_all()
    expect_widgets(page)


def test_the_first_game_fits_and_outlives_a_reload(open_notebook, lab):
    (lab.folder / "first.ipynb").write_bytes((packaged_notebooks() / "00_play.ipynb").read_bytes())
    notebook = open_notebook("first.ipynb", {"width": 1280, "height": 720})
    page = notebook.page
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("Shift+Enter")
    board = BoardOnPage(page, 10, 10)
    for part in page.locator("h1"), board.button("Hint"), board.layer, board.status:
        expect(part).to_be_in_viewport(ratio=1)
    place = board.layer.bounding_box()
    board.button("Hint").click()
    expect(board.status).to_contain_text("first click is safe")
    board.click(0, 0, button="right")
    flagged = "/".join(["F" + "#" * 9, *["#" * 10] * 9])
    board.expect(flagged)
    assert board.layer.bounding_box() == place
    notebook.reload()
    board.expect(flagged)
    board.click(0, 0, button="right")
    board.expect(flagged.replace("F", "#"))
