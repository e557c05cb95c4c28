"""axe-core finds nothing serious in our widgets and pages, light or dark."""

import pytest
from playwright.sync_api import expect

from minesweeper_widget.cli import main
from minesweeper_widget.lessons import grids, predict
from tests.cells import BLOB, BLOB_SIZE, PRELUDE, REVEAL, define
from tests.hand_ins import notebook, write
from tests.whole_games import model_answer

from .axe import serious_faults
from .walks import IMPORTS

WRONG = REVEAL.replace("!= HIDDEN", "== SHOWN").replace("    for dr", "    # 'go on'\n    for dr")
GAME = "RULES = 'classic'\n" + model_answer().replace("word, middle, middle", "word, 200, 450")
FLOOD = "reveal, *grids('....*/.....'), 0, 0"
CELLS = (
    f"{IMPORTS}from minesweeper_widget import Minesweeper\n{WRONG}\n"
    "game = Minesweeper(board='..*.')\ngame.flag_mode = True\ngame.report('A problem.')\ngame",
    "Designer('.../..*')",
    "show([[True, False, False]])\nwith show_later():\n    show([[1, 2]])",
    "check(reveal)",
    "progress('recursion', globals())",
    f"w = walk({FLOOD})\nw.index = 150\nw",
    f"w = walk({FLOOD}, large=True)\nw.index = 150\nw",
    f"p = predict({FLOOD}, seed=1, kinds='next-square')\np.go('last')\np",
    f"{GAME}\nwindow(new_game, draw, click)",
    "check_game(new_game, draw, click)",
    "%%html\n<p style='color: #8884'>planted</p>",  # shows that axe sees the outputs
)
OUTPUTS = ".jp-OutputArea-output"


def test_a_notebook_with_everything_in_it(page, lab):
    page.set_viewport_size({"width": 1280, "height": 9000})  # JupyterLab leaves out what is unseen
    student = lab.open(page, lab.write(*CELLS))
    student.run_all()
    expect(page.get_by_role("button", name="Step through this draw")).to_be_visible(timeout=90_000)
    expect(page.locator(".minesweeper-stack canvas:visible")).to_have_count(6)
    page.get_by_text("Settings and help").click()
    page.get_by_text("Show the result").click()
    page.get_by_role("button", name="Step through this draw").click()
    expect(page.locator(".minesweeper-walk img")).to_be_visible()
    # JupyterLab's body has no height, so axe would take all text as cut off, and pass over it.
    page.add_style_tag(content="body { height: 100vh }")
    faults = []
    for theme in "Dark", "Light":  # the other tests share this server's settings
        student.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        expect(page.locator("body")).to_have_attribute("data-jp-theme-name", f"JupyterLab {theme}")
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)
        found = serious_faults(page, OUTPUTS)
        assert "planted" in "".join(found)
        page.set_viewport_size({"width": 1280, "height": 720})
        page.get_by_role("button", name="Present").first.click()
        found += serious_faults(page, "dialog")
        page.keyboard.press("Escape")
        page.wait_for_function("!document.fullscreenElement")
        page.set_viewport_size({"width": 1280, "height": 9000})
        faults += [f"{theme}: {fault}" for fault in found if "planted" not in fault]
    student.shut_down()
    assert not faults, "\n".join(faults)


@pytest.fixture(scope="module")
def pages(tmp_path_factory, kernels):
    """A saved walk with its questions, and the pages of `grade --feedback` and of `quiz`."""
    folder, work = tmp_path_factory.mktemp("pages"), tmp_path_factory.mktemp("work")
    predict(define(WRONG), *grids("....*/....."), 0, 0, seed=1).save(folder / "walk.html")
    write(work, {"ada.ipynb": notebook(PRELUDE, WRONG, BLOB + BLOB_SIZE)})
    marks = ["-o", str(folder / "marks.csv"), "--feedback", str(folder / "feedback")]
    assert main(["grade", str(work), "--lab", "recursion", *marks]) == 0
    assert main(["quiz", str(work), "--lab", "recursion", "-o", str(folder / "quiz")]) == 0
    return sorted(folder.rglob("*.html"))


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_pages_that_stand_alone(page, pages, scheme):
    assert len(pages) == 5
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": 500, "height": 720})  # so that wide code has to scroll
    faults = []
    for path in pages:
        page.goto(path.as_uri())
        if path.name == "walk.html":
            page.get_by_role("button", name="Last").click()
        page.evaluate("document.querySelectorAll('details').forEach((part) => (part.open = true))")
        faults += [f"{path.parent.name}/{path.name}: {fault}" for fault in serious_faults(page)]
    assert not faults, "\n".join(faults)
