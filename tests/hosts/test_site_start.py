"""How a site starts: its compiled modules, and what a student reads meanwhile."""

import json
import os
from hashlib import sha256

import nbformat
import pytest
from playwright.sync_api import expect

from minesweeper_widget.cli import main
from minesweeper_widget.publishing.site import compiling
from minesweeper_widget.publishing.site.loading_page import with_loading_page
from minesweeper_widget.publishing.site.runtime import Runtime
from tests.browser.driver import BoardOnPage

from . import site_fixtures
from .site_fixtures import LAB
from .static_site import LAPTOP, SiteStudent, serving

browser = site_fixtures.browser

LOADING = "#minesweeper-loading"
# A module that was compiled in the browser has columns in its code, and the site's have none.
COMPILED_HERE = """
def compiled_here(function):
    return any(column for _, _, column, _ in function.__code__.co_positions())
"""


def open_start_page(page, address):
    page.goto(address)
    student = SiteStudent(page)
    student.wait_for("00_play.ipynb")
    for command in "select-all", "delete-cell", "change-cell-to-code":
        student.command(f"notebook:{command}")
    student.run(COMPILED_HERE)
    return student


class TestWithCompiledModules:
    @pytest.fixture(scope="class")
    @classmethod
    def student(cls, browser, origin):
        with browser.new_page(viewport=LAPTOP) as page:
            yield open_start_page(page, f"{origin}/repository/")

    @pytest.mark.parametrize(
        ("module", "name"),
        [("json", "loads"), ("IPython", "start_ipython"), ("minesweeper_widget.lessons", "walk")],
    )
    def test_a_module_comes_compiled_and_has_its_source(self, student, module, name):
        student.run(f"from inspect import getsource\nfrom {module} import {name}")
        assert student.run(f"print(compiled_here({name}))") == "False"
        assert student.run(f"print(getsource({name}))").startswith(f"def {name}(")

    def test_a_traceback_quotes_the_librarys_lines(self, student):
        script = """async (code) => {
            const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
            return (await kernel.requestExecute({ code }).done).content.traceback.join("");
        }"""
        code = "from minesweeper_widget import Game\nGame('hmoe')"
        traceback = student.page.evaluate(script, code)
        assert "minesweeper_widget/model/" in traceback
        assert "raise" in traceback

    def test_a_package_whose_source_is_replaced_is_compiled_again(self, student):
        student.run("import decorator, importlib, pathlib")
        student.run("pathlib.Path(decorator.__file__).write_text('NEW = 7')")
        assert student.run("print(importlib.reload(decorator).NEW)") == "7"

    @pytest.mark.parametrize(
        ("code", "wanted"),
        [("'a'.upper().spl", "split"), ("import more_itertools\nmore_itertools.chun", "chunked")],
    )
    def test_tab_completes_code_that_has_not_run(self, student, code, wanted):
        script = """async (code) => {
            const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
            const reply = await kernel.requestComplete({ code, cursor_pos: code.length });
            return reply.content.matches;
        }"""
        assert wanted in student.page.evaluate(script, code)

    def test_the_notebook_has_taken_the_kernel_that_started_early(self, student):
        script = """async () => {
            await jupyterapp.serviceManager.kernels.refreshRunning();
            return [...jupyterapp.serviceManager.kernels.running()].length;
        }"""
        assert student.page.evaluate(script) == 1
        expect(student.page.locator(LOADING)).to_have_count(0)


def test_the_lock_has_each_files_checksum_and_no_wheel_is_installed_later(site):
    folder = site / "static/pyodide"
    packages = json.loads((folder / "pyodide-lock.json").read_bytes())["packages"]
    assert {"ipykernel", "piplite", "pyodide-kernel"} <= set(packages)
    for entry in packages.values():
        assert sha256((folder / entry["file_name"]).read_bytes()).hexdigest() == entry["sha256"]


def test_without_node_the_site_works_and_the_lecturer_is_told(
    browser, course, pyodide, tmp_path, monkeypatch, capsys
):
    with monkeypatch.context() as patch:
        patch.setenv("PATH", os.devnull)
        options = [f"--output={tmp_path / 'site'}", f"--pyodide={pyodide}"]
        assert main(["site", str(course / "public"), *options]) == 0
    printed = capsys.readouterr().out
    assert "starts more slowly" in printed
    assert "install a current Node.js" in printed
    with serving(tmp_path / "site") as address, browser.new_page(viewport=LAPTOP) as page:
        student = open_start_page(page, address)
        assert student.run("import json\nprint(compiled_here(json.loads))") == "True"
        student.show("from minesweeper_widget import Minesweeper\nMinesweeper(board='..*')")
        BoardOnPage(page, 1, 3).expect("###")


def test_a_failure_under_node_is_named_and_changes_nothing(pyodide, tmp_path, monkeypatch):
    monkeypatch.setattr(compiling, "RUNNER", tmp_path / "failing.mjs")
    compiling.RUNNER.write_text("console.error('No WebAssembly here'); process.exit(1);")
    runtime = Runtime(str(pyodide))
    before = runtime.files()
    with pytest.raises(compiling.CannotCompile, match="failed: No WebAssembly here"):
        runtime.compile()
    assert runtime.files() == before


@pytest.mark.parametrize("address", ["", f"lab/index.html?path={LAB}"])
def test_there_is_something_to_read_before_jupyterlab_arrives(browser, origin, address):
    with browser.new_page(viewport=LAPTOP) as page:
        page.route("**/build/**", lambda request: request.abort())
        page.goto(f"{origin}/repository/{address}")
        expect(page.get_by_text("The course is loading.")).to_be_visible()
        expect(page.get_by_text("Some squares hide a mine.")).to_be_visible(visible=not address)


def test_the_loading_page_goes_when_the_address_names_no_such_file(browser, origin):
    with browser.new_page(viewport=LAPTOP) as page:
        page.goto(f"{origin}/repository/lab/index.html?path=gone.ipynb")
        page.wait_for_selector(LOADING, state="detached", timeout=120_000)


def test_a_lecturers_text_stays_text_on_the_loading_page(browser):
    cells = [
        nbformat.v4.new_markdown_cell(
            "<img src=x> costs $5, in [a lab](lab.ipynb) ![a map](m.png)"
        ),
        nbformat.v4.new_code_cell("'</pre><img src=x>'"),
    ]
    start_page = nbformat.writes(nbformat.v4.new_notebook(cells=cells)).encode()
    with browser.new_page() as page:
        page.set_content(with_loading_page(b"<body></body>", start_page).decode())
        preview = page.locator(f"{LOADING} article")
        expect(preview).to_have_text("<img src=x> costs $5, in a lab a map '</pre><img src=x>'")
        expect(preview.locator("a, img")).to_have_count(0)
