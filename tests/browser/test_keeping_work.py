"""A student does as the labs say, and no work is lost."""

import csv
import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from minesweeper_widget.cli import HOME_FOLDER, main
from minesweeper_widget.publishing.notebook_files import packaged_notebooks

from .driver import Server
from .student import Student

NOTEBOOKS = packaged_notebooks()
LAB_1, LAB_2 = "lab1_game.ipynb", "lab2_recursion.ipynb"
LAPTOP = {"width": 1280, "height": 720}
# With these set, the extension adds four more buttons to the toolbar.
BINDER = ["BINDER_REPO_URL", "BINDER_REF_URL", "BINDER_LAUNCH_HOST"]


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport=LAPTOP)
    yield page
    page.close()


def solve(student, lab, function):
    start = f"def {function}("
    master = nbformat.read(NOTEBOOKS / "solutions" / lab, as_version=4)
    student.edit(start, next(cell.source for cell in master.cells if cell.source.startswith(start)))


def test_a_download_has_unsaved_work_even_after_the_server_has_gone(page, tmp_path, monkeypatch):
    for name in BINDER:
        monkeypatch.setenv(name, "course")
    server, handed_in = Server(tmp_path), tmp_path / "handed-in"
    with server.running():
        shutil.copy(NOTEBOOKS / "exercises" / LAB_1, tmp_path)
        student = Student(server.open(page, LAB_1).page)
        solve(student, LAB_1, "square_at")
        student.edit("def place_mines(", "def place_mines(rows, cols")
        solve(student, LAB_1, "is_won")
        student.restart_and_run_all()
        assert "2 of 6" in student.printed("progress(")
        assert student.download(handed_in / "before").name == LAB_1
    solve(student, LAB_1, "toggle_flag")
    page.keyboard.press("Control+s")  # fails, as the next autosave would
    expect(page.locator(".jp-Dialog")).to_be_visible()
    page.add_locator_handler(
        page.locator(".jp-Dialog"), lambda: student.answer("Close"), no_wait_after=True
    )
    student.download(handed_in / "after")

    assert main(["grade", str(handed_in), "--lab=1", f"--output={tmp_path / 'marks.csv'}"]) == 0
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig") as file:
        assert [row["total"] for row in csv.DictReader(file)] == ["3", "2"]


def test_run_all_reaches_the_summary_past_errors_and_an_interrupt(open_notebook, lab):
    shutil.copy(NOTEBOOKS / "exercises" / LAB_2, lab.folder)
    student = open_notebook(LAB_2, LAPTOP)
    student.edit("def reveal(", "def reveal(mined, state):\n    pass")
    student.edit("def blob_size(", "print('started', flush=True)\nwhile True:\n    pass")
    solve(student, LAB_2, "has_path")
    student.restart_and_run_all()
    student.printed("print('started'")
    student.choose("Kernel", "Interrupt Kernel")
    assert "1 of 3" in student.printed("progress(")


@pytest.mark.parametrize(
    ("host", "name"), [("Binder", LAB_1), ("the command", "lab1_game (1).ipynb")]
)
def test_a_restored_lab_runs_and_leads_on_to_the_next(page, tmp_path, tmp_path_factory, host, name):
    server = Server(tmp_path)
    if host == "Binder":
        folder, address = tmp_path / "notebooks", "lab/tree/notebooks/00_play.ipynb"
        main(["copy", str(folder)])
        running = server.running()
    else:
        folder, address = tmp_path / HOME_FOLDER, ""
        running = server.running(["minesweeper-widget"])
    work = shutil.copy(NOTEBOOKS / "solutions" / LAB_1, tmp_path_factory.mktemp("desktop") / name)
    with running:
        page.goto(server.url(address))
        student = Student(page)
        expect(page.locator(".jp-DirListing")).to_contain_text("00_play")
        student.drag_in(work)
        student.open(name)
        student.choose("Run", "Run All Cells")
        assert "6 of 6" in student.printed("progress(")

        shutil.copy(NOTEBOOKS / "exercises" / LAB_1, work)  # an older file of the same name
        student.drag_in(work)
        student.answer("Cancel")
        student.open("00_play.ipynb")
        student.follow("Recursion", LAB_2)
    assert "return y // size" in (folder / name).read_text(encoding="utf-8")
