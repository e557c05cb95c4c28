"""On the site, no cell can cost the page, and no edit is lost."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.driver import BoardOnPage
from tests.browser.student import CELLS
from tests.browser.test_reopening import CELLS as WIDGET_CELLS
from tests.browser.test_reopening import PICTURES

from . import site_fixtures
from .site_fixtures import IMPORTS, LAB, answer
from .static_site import LAPTOP, SiteStudent

browser = site_fixtures.browser

START = "00_play.ipynb"
STOPPED = "TimeLimitError: This code was stopped, because it ran for more than 0.5 seconds."
CONTEXT = "jupyterapp.shell.currentWidget.context"
# As on a busy machine, the browser's storage takes its time.
SLOW_STORAGE = """() => {
    const contents = jupyterapp.serviceManager.contents;
    for (const name of ["get", "save"]) {
        const real = contents[name].bind(contents);
        contents[name] = async (...given) => {
            await new Promise((resolve) => setTimeout(resolve, 400));
            return real(...given);
        };
    }
}"""


class HastyStudent(SiteStudent):
    """A student who does not wait for the kernel at first."""

    def __init__(self, page):
        self.page = page


def visit(profile, origin, path):
    """Open a notebook in a new tab, and do not wait for its kernel."""
    page = profile.new_page()
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"{origin}/repository/lab/index.html?path={path}")
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.context?.isReady", timeout=180_000
    )
    return HastyStudent(page)


def keep_kernels_starting(profile):
    never = {"body": "await new Promise(() => {})", "content_type": "text/javascript"}
    profile.route("**/pyodide.mjs", lambda route: route.fulfill(**never))


def fill(student, *sources):
    """Replace the notebook's cells."""
    script = """(sources) => {
        const notebook = jupyterapp.shell.currentWidget.model.sharedModel;
        const old = notebook.cells.length;
        const cell = (source) => ({ cell_type: "code", source, metadata: { trusted: true } });
        notebook.insertCells(old, sources.map(cell));
        notebook.deleteCellRange(0, old);
    }"""
    student.page.evaluate(script, sources)


def shown_by(student, code):
    fill(student, code)
    student.start_cell(code)
    student.page.wait_for_function(f"{CELLS}[0].execution_count", timeout=90_000)
    student.wait_for_kernel()
    return student.outputs(code)


@pytest.fixture
def profile(browser):
    with browser.new_context(viewport=LAPTOP) as profile:
        yield profile


class TestInOneKernel:
    """Nothing of ours is imported until a test does so."""

    @pytest.fixture(scope="class")
    @classmethod
    def tab(cls, browser, origin):
        with browser.new_context(viewport=LAPTOP) as profile:
            student = visit(profile, origin, START)
            student.wait_for_kernel()
            yield student

    @pytest.fixture
    def student(self, tab):
        assert shown_by(tab, "import asyncio, sys, time\nCELL_TIME_LIMIT = 0.5") == []
        return tab

    @pytest.mark.parametrize(
        "code",
        [
            "while True: pass",
            "def f():\n    while True: pass\nf()",
            pytest.param("while True:\n" + "    n = 1\n" * 300, id="a long jump"),
            "while True:\n    try: n = 1\n    except Exception: pass",
            "while True:\n    try:\n        while True: pass\n    except: pass",
            "while True:\n    try: time.sleep(1000)\n    except: continue",
            "def f(n): return n and f(n - 1) + f(n - 1)\nf(100)",
            "from queue import Queue\nQueue().get()",
            "await asyncio.Event().wait()",
            "while True:\n    try: await asyncio.sleep(0.01)\n    except: pass",
            "from IPython.display import clear_output\nwhile True: clear_output(); print(1)",
        ],
    )
    def test_an_endless_cell_is_stopped_at_its_own_line(self, student, code):
        error = shown_by(student, code)[-1]
        assert STOPPED in error
        assert "Cell In[" in error and "File " not in error

    def test_the_line_that_the_error_gives_raises_the_limit(self, student):
        line = shown_by(student, "time.sleep(0.7)")[-1].splitlines()[-1]
        assert line == "CELL_TIME_LIMIT = 2"
        assert shown_by(student, f"{line}000\ntime.sleep(0.7)\nprint('done')") == ["done\n"]

    def test_the_error_is_in_sight_after_an_endless_print(self, student):
        shown_by(student, "while True: print('x')")
        expect(student.page.get_by_text("CELL_TIME_LIMIT = 2").last).to_be_in_viewport()

    def test_a_stopped_cell_still_cleans_up(self, student):
        shown = shown_by(student, "try:\n    while True: pass\nfinally:\n    print('closed')")
        assert shown[0] == "closed\n" and STOPPED in shown[1]

    def test_waiting_for_a_person_does_not_count(self, student):
        fill(student, "name = input()\nCELL_TIME_LIMIT = 3\ntime.sleep(0.01)\nprint('Hello', name)")
        student.start_cell("name")
        box = student.page.locator(".jp-Stdin-input")
        box.fill("Ada")
        student.page.wait_for_timeout(3500)
        box.press("Enter")
        expect(student.page.locator(".jp-OutputArea")).to_contain_text("Hello Ada")

    @pytest.mark.parametrize(
        ("code", "kept", "note"),
        [
            ("for n in range(10**5): print(n)", "".join(f"{n}\n" for n in range(1000)), "text"),
            ("print('x' * 10**8)", "x" * 100_000, "text"),
            ("for n in range(1000): display(7)", "7" * 200, "output"),
            ("display({'text/html': 'x' * 10**8}, raw=True)", "", "output"),
        ],
        ids=["lines", "characters", "displays", "size"],
    )
    def test_long_output_is_cut_and_says_so(self, student, code, kept, note):
        *shown, last = shown_by(student, f"CELL_TIME_LIMIT = 100\n{code}")
        assert "".join(shown) == kept
        assert f"The rest of the {note} is not shown" in last

    @pytest.mark.parametrize("code", ["'x' * 10**7", "raise ValueError('x' * 10**7)"])
    def test_a_long_result_or_error_is_cut_too(self, student, code):
        [shown] = shown_by(student, f"CELL_TIME_LIMIT = 100\n{code}")
        assert len(shown) < 101_000 and "The rest of the text is not shown" in shown

    def test_quick_output_arrives_whole_and_in_order(self, student):
        code = (
            "CELL_TIME_LIMIT = 100\nfor n in range(9000): print(end='.')\ndisplay(1)\nprint(2)\n3"
        )
        assert shown_by(student, code) == ["." * 9000, "1", "2\n", "3"]

    def test_an_endless_callback_is_stopped(self, student):
        button = "from ipywidgets import Button\nbutton = Button(description='Spin')"
        spin = "def spin(_):\n    button.description = 'Spun'\n    while True: pass"
        shown_by(student, f"{button}\n{spin}\nbutton.on_click(spin)\nbutton")
        student.page.get_by_role("button", name="Spin").click()
        student.page.get_by_role("button", name="Spun").wait_for()
        assert shown_by(student, "1 + 1") == ["2"]

    def test_a_check_is_never_cut_short_but_a_loop_of_checks_is(self, student):
        shown_by(student, f"{IMPORTS}{answer('blob_size')}\nCELL_TIME_LIMIT = 0.01")
        assert shown_by(student, "check(blob_size).passed") == ["True"]
        [error] = shown_by(student, "while True: assert check(blob_size).passed")
        assert "TimeLimitError" in error and "File " not in error

    def test_run_all_stops_at_an_error_in_a_cell_with_no_tag(self, student):
        fill(student, "ran = []", "1 / 0", "ran.append(1)")
        student.page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
        assert "ZeroDivisionError" in student.printed("1 / 0")
        assert shown_by(student, "ran") == ["[]"]

    def test_a_cell_runs_only_once_it_is_saved(self, student):
        student.command("docmanager:toggle-autosave")
        code = f"print('a new ' + 'edit' in open({START!r}).read())  # a new edit"
        assert shown_by(student, code) == ["True\n"]
        student.command("docmanager:toggle-autosave")


def test_a_reopened_notebook_shows_pictures_until_it_is_run(profile, origin):
    student = visit(profile, origin, START)
    page = student.page
    page.set_viewport_size({"width": 1400, "height": 2200})
    fill(student, *WIDGET_CELLS)
    student.wait_for_kernel()
    student.run_all()
    canvases = page.locator(".minesweeper-stack canvas:visible")
    expect(canvases).to_have_count(3)
    expect(page.locator(PICTURES)).to_have_count(1)  # the one from `show`

    # The kernel outlives its notebook's tab, and so do the widgets.
    student.command("docmanager:save")
    page.evaluate("jupyterapp.shell.currentWidget.dispose()")
    student.open(START)
    board = BoardOnPage(page, 1, 4)
    board.click(0, 0)
    board.expect("..##")

    student.command("docmanager:save")
    keep_kernels_starting(profile)
    page.reload()
    expect(page.locator(PICTURES)).to_have_count(4, timeout=120_000)
    expect(page.get_by_text("may be out of date").locator("visible=true")).to_have_count(3)
    expect(page.get_by_text("Loading widget")).to_have_count(0)


class TestSaving:
    """These need no kernel."""

    @pytest.fixture(autouse=True)
    def no_kernel(self, profile):
        keep_kernels_starting(profile)

    def test_saves_that_overlap_ask_no_question(self, profile, origin):
        student = visit(profile, origin, LAB)
        student.page.evaluate(SLOW_STORAGE)
        for number in range(12):
            student.edit("NAMES = ", f"NAMES = 'Edit {number}'")
            student.page.evaluate(f"void {CONTEXT}.save()")
            student.page.wait_for_timeout(250)
        student.wait_until_stored(LAB, "Edit 11")
        expect(student.page.locator(".jp-Dialog")).to_have_count(0)

    def test_two_tabs_ask_and_saving_goes_on_after_a_slow_answer(self, profile, origin):
        first, second = visit(profile, origin, LAB), visit(profile, origin, LAB)
        second.edit("NAMES = ", "NAMES = 'Second'")
        second.wait_until_stored(LAB, "'Second'")
        second.page.close()

        first.edit("NAMES = ", "NAMES = 'First'")
        expect(first.page.locator(".jp-Dialog")).to_contain_text("File Changed", timeout=60_000)
        assert "'Second'" in first.stored(LAB)
        first.page.clock.set_system_time(time.time() + 3600)
        first.answer("Overwrite")
        first.wait_until_stored(LAB, "'First'")
        first.edit("NAMES = ", "NAMES = 'Later'")
        first.wait_until_stored(LAB, "'Later'")

    def test_another_tabs_save_is_seen_however_soon_it_comes(self, profile, origin):
        student = visit(profile, origin, LAB)
        save_twice = f"""async () => {{
            const contents = jupyterapp.serviceManager.contents, {{ path }} = {CONTEXT};
            await {CONTEXT}.save();
            await contents.save(path, await contents.get(path, {{ content: true }}));
            {CELLS}[0].setSource("An edit");
        }}"""
        student.page.evaluate(save_twice)
        expect(student.page.locator(".jp-Dialog")).to_contain_text("File Changed", timeout=60_000)
