"""A released course, built as a site, and used in a browser that can reach nothing else."""

import csv
import shutil
import subprocess
import zipfile

import pytest
from playwright.sync_api import expect

from minesweeper_widget.cli import main
from minesweeper_widget.lessons import EXERCISES
from minesweeper_widget.publishing.site.builder import EXTENSIONS
from minesweeper_widget.publishing.site.runtime import Runtime
from tests.browser.driver import BoardOnPage
from tests.cells import REVEAL

from . import site_fixtures
from .site_fixtures import IMPORTS, LAB, answer, answer_wrongly_then_rightly, cannot_run, solutions
from .static_site import LAPTOP, SiteStudent, serving

browser = site_fixtures.browser


def test_the_workflow_is_valid_and_installs_the_published_wheel(course):
    workflow = course / "public/.github/workflows/site.yml"
    [wheel] = (course / "public/.binder").glob("*.whl")
    assert f'"./.binder/{wheel.name}[site]"' in workflow.read_text()
    with zipfile.ZipFile(wheel) as files:
        [metadata] = [name for name in files.namelist() if name.endswith("/METADATA")]
        assert b"Provides-Extra: site" in files.read(metadata)
    actionlint = shutil.which("actionlint") or cannot_run("actionlint is not on PATH.")
    lint = subprocess.run([actionlint, workflow], capture_output=True, text=True)
    assert (lint.returncode, lint.stdout) == (0, "")


def test_the_site_holds_no_solution_and_nothing_unused(site):
    [wheel] = site.glob("static/pyodide/minesweeper_widget-*.whl")
    with zipfile.ZipFile(wheel) as files:
        notebooks = [files.read(name) for name in files.namelist() if name.endswith(".ipynb")]
    notebooks += [path.read_bytes() for path in site.glob("files/**/*.ipynb")]
    assert len(notebooks) == 11 + 9
    assert not any(b"BEGIN SOLUTION" in notebook for notebook in notebooks)

    extensions = [*site.glob("extensions/[!@]*"), *site.glob("extensions/@*/*")]
    assert {p.relative_to(site / "extensions").as_posix() for p in extensions} == {
        *EXTENSIONS,
        "minesweeper-widget",
    }
    packages = {path.name.partition("-")[0] for path in site.glob("static/pyodide/*.whl")}
    assert {"numpy", "pillow", "ipycanvas"} <= packages
    assert not {"psutil", "loky", "nbclient", "jupyterlab", "jupyterlab_widgets"} & packages
    assert not [*site.rglob("*.map"), *site.glob("repl"), *site.glob("notebooks")]


def test_a_damaged_download_is_refused(pyodide, tmp_path):
    copy = shutil.copytree(pyodide, tmp_path / "pyodide")
    next(copy.glob("numpy-*")).write_bytes(b"half a wheel")
    with pytest.raises(ValueError, match=r"numpy-.* is damaged"):
        Runtime(str(copy))


def test_a_distribution_that_cannot_be_fetched_is_named(course, tmp_path, capsys):
    with serving(tmp_path) as address:
        output = f"--output={tmp_path / 'site'}"
        assert main(["site", str(course / "public"), output, f"--pyodide={address}"]) == 1
    assert f"Could not get pyodide-lock.json from {address}" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


class TestOnTheStartPage:
    """These share a kernel, since one takes seconds to start."""

    @pytest.fixture(scope="class")
    @classmethod
    def student(cls, browser, origin):
        with browser.new_page(viewport=LAPTOP) as page:
            page.goto(f"{origin}/repository/")
            student = SiteStudent(page)
            student.wait_for("00_play.ipynb")
            # Before anything else is imported, and with no %pip cell.
            code = "from course import course\nprint(course.exercises['blob_size'].points)"
            assert student.run(code) == "3"
            student.command("notebook:select-all")
            student.command("notebook:delete-cell")
            student.command("notebook:change-cell-to-code")
            student.run(IMPORTS)
            yield student

    def test_a_game_is_played(self, student):
        student.show("Minesweeper('clear', board='....*.')")
        board = BoardOnPage(student.page, 1, 6)
        board.click(0, 4, button="right")
        board.click(0, 0)
        board.expect("....F#")

    def test_a_walk_is_stepped_presented_and_saved(self, student):
        student.show(f"{REVEAL}w = walk(reveal, *grids('...*'), 0, 0)\nw")
        button = student.page.get_by_role
        button("button", name="Last", exact=True).click()
        board = BoardOnPage(student.page, 1, 4)
        board.expect("...#")
        button("button", name="Present").click()
        student.page.wait_for_function("document.fullscreenElement")
        button("button", name="First", exact=True).click()
        board.expect("####")
        student.page.evaluate("document.exitFullscreen()")
        student.run("w.save('flood.html')")
        student.command("filebrowser:refresh")
        student.page.locator(".jp-DirListing-item", has_text="flood.html").click(button="right")
        with student.page.expect_download() as started:
            student.page.locator(".lm-Menu").get_by_text("Download", exact=True).click()
        assert started.value.path().read_bytes().endswith(b"</html>\n")

    def test_a_prediction_is_judged_and_asked_again_on_a_new_board(self, student):
        student.show(f"{REVEAL}predict(reveal, *grids('...*'), 0, 0, kinds='next-square')")
        walk = student.page.locator(".minesweeper-walk")
        walk.get_by_role("button", name="Last", exact=True).click()
        walk.get_by_label("Your answer").fill("0, 3")
        walk.get_by_role("button", name="Answer", exact=True).click()
        walk.get_by_text("(0, 1) is shown next").wait_for()
        walk.get_by_role("button", name="Try one on a new board").click()
        walk.get_by_text("On a new board. Which square").wait_for()

    def test_the_projects_model_answer_opens_in_a_window_and_passes(self, student):
        game = "\n".join(["import random\nRULES = 'classic'", *solutions("project_minesweeper")])
        student.show(f"{game}\nwindow(new_game, draw, click)")
        canvas = student.page.locator(".jp-OutputArea canvas").first
        painted = "(canvas) => canvas.getContext('2d').getImageData(20, 20, 1, 1).data[3] > 0"
        student.page.wait_for_function(painted, arg=canvas.element_handle())
        before = canvas.evaluate("(canvas) => canvas.toDataURL()")
        student.page.locator(".minesweeper-board").click(position={"x": 20, "y": 20})
        changed = "([canvas, before]) => canvas.toDataURL() !== before"
        student.page.wait_for_function(changed, arg=[canvas.element_handle(), before])
        assert student.run("print(check_game(new_game, draw, click).passed)") == "True"
        student.run("def draw_banner(canvas, word): canvas.fill_text(word, 200, 450)")
        first_place = "print(check_game(new_game, draw, click).places[0].text)"
        assert student.run(first_place) == "draw_banner(canvas, ending)"

    @pytest.mark.parametrize("name", EXERCISES)
    def test_a_model_answer_passes(self, student, name):
        assert student.run(f"import random\n{answer(name)}\nprint(check({name}).passed)") == "True"

    @pytest.mark.parametrize(
        ("source", "says"),
        [
            ("def f():\n while True: pass", "It ran for too long"),
            ("def f():\n while True: sum(range(100_000))", "It computed for too long"),
            ("from time import sleep\ndef f():\n while True: sleep(0.01)", "waited for too long"),
            ("from queue import Queue\ndef f(): Queue().get()", "waited for too long"),
            ("def f(): input()", "It called input()"),
            ("def f(): f()", "deeper than Python allows"),
            ("def f(): sum(f() for _ in 'a')", "deeper than Python allows"),
            ("from functools import cache\n@cache\ndef f(): f()", "deeper than Python allows"),
            ("def f():\n g = lambda _: [*map(g, 'a')]\n g(0)", "deeper than Python allows"),
            ("def f():\n row = [0]\n while True: row += row", "too much memory"),
        ],
    )
    def test_the_guard_stops_a_runaway_and_says_why(self, student, source, says):
        student.run("from minesweeper_widget.lessons.guard import Guard, Watch\n" + source)
        seconds = 0.2 if says.endswith("ed for too long") else 60  # no race with the clock
        assert says in student.run(f"print(Guard(f).run(watch=Watch(200_000, {seconds})).error)")

    def test_sleeping_is_not_counted_as_computing(self, student):
        student.run("""
import time
from minesweeper_widget.lessons.guard import Guard, Watch
def f():
    for _ in range(300):
        time.sleep(0.01)
watch = Watch(seconds=0.5)
watch.allowance.waiting_left = 10""")
        assert student.run("print(Guard(f).run(watch=watch).error)") == "None"

    def test_a_raised_recursion_limit_does_not_break_a_check(self, student):
        student.run("import sys\nsys.setrecursionlimit(10**6)")
        assert student.run(f"{answer('blob_size')}\nprint(check(blob_size).passed)") == "True"

    def test_the_lecturers_own_requirement_is_there(self, student):
        assert student.run("from more_itertools import first\nprint(first('ab'))") == "a"


def test_a_lab_is_done_kept_downloaded_and_marked(browser, origin, site, course, tmp_path):
    page = browser.new_page(viewport=LAPTOP)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"{origin}/repository/lab/index.html?path={LAB}")
    student = SiteStudent(page)
    student.wait_for("lab2_recursion.ipynb")
    expect(page.locator(".jp-Toolbar", has_text="Download")).to_contain_text("Pyodide")

    answer_wrongly_then_rightly(student)

    # The summary gives no credit for a function that only the kernel still has.
    student.edit("def blob_size(", "def blob_size(")
    student.run_cell("def blob_size(")
    assert "Python has only an old blob_size" in student.run_cell("progress(")

    # Run All reaches the summary, past an error and a cell that meets the usual time limit.
    student.edit("def blob_size(", answer("blob_size"))
    student.edit("def reveal(", "print('started', flush=True)\nwhile True:\n    pass")
    student.start_cell("print('started'")
    student.printed("print('started'")
    student.edit("print('started'", "while True:\n    print('again')")
    student.edit("def has_path(", "def has_path(")
    student.command("notebook:clear-all-cell-outputs")
    student.restart_and_run_all()
    assert student.printed("while True:").startswith("again")
    assert "1 of 3" in student.printed("progress(")
    assert "IncompleteInputError" in student.printed("def has_path(")
    assert "more than 30 seconds" in student.outputs("while True:")[-1]

    # The student never saves.
    student.edit("NAMES = ", "NAMES = 'Student One'")
    student.wait_until_stored(LAB, "Student One")
    page.reload()
    student.wait_for("lab2_recursion.ipynb")
    assert "NAMES = 'Student One'" in student.sources()

    # Another course shares the origin.
    other = shutil.copytree(site, site.with_name("other"))
    page.goto(f"{origin}/{other.name}/lab/index.html")
    page.wait_for_function("window.jupyterapp", timeout=120_000)
    assert "Your name" in student.stored(LAB)
    page.goto(f"{origin}/repository/lab/index.html?path={LAB}")
    student.wait_for("lab2_recursion.ipynb")
    assert {answer("blob_size"), "NAMES = 'Student One'"} <= set(student.sources())

    student.edit("def has_path(", answer("has_path"))  # the download has what is on the screen
    download = student.download(tmp_path / "in")
    marks = tmp_path / "marks.csv"
    options = [f"--course={course / 'mine/course.py'}", "--lab=recursion", f"--output={marks}"]
    assert main(["grade", str(tmp_path / "in"), *options]) == 0
    with marks.open(encoding="utf-8-sig") as file:
        [row] = csv.DictReader(file)
    assert (row["blob_size"], row["has_path"], row["total"]) == ("3", "1", "4")

    # The lab says to rename a download: JupyterLite hangs on two open notebooks of one name.
    student.command("filebrowser:go-to-path", path="/")
    expect(page.locator(".jp-DirListing")).to_contain_text("00_play")
    student.drag_in(download.rename(tmp_path / "my_lab2.ipynb"))
    student.open("my_lab2.ipynb")
    student.run_cell("from minesweeper_widget.lessons import")
    student.run_cell("def has_path(")
    assert student.run_cell("check(has_path)").startswith("Passed")
    page.close()
