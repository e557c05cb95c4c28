"""A correction reaches a notebook on a server, as on Binder or a hub, and keeps the work in it."""

import json
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

from minesweeper_widget.cli import main
from minesweeper_widget.publishing.notebook_files import packaged_notebooks, students_notebooks
from minesweeper_widget.publishing.versions import STAMP, VERSIONS_FILE, versions_file

LAB = "exercises/lab2_recursion.ipynb"
LAPTOP = {"width": 1280, "height": 720}
MASTER = nbformat.read(packaged_notebooks() / "solutions/lab2_recursion.ipynb", 4)
[ANSWER] = [cell.source for cell in MASTER.cells if cell.source.startswith("def has_path(")]
ANSWER = "\n".join(line for line in ANSWER.split("\n") if " SOLUTION" not in line)


@pytest.fixture
def course(lab, tmp_path):
    """A folder of the server with the built-in course in it."""
    main(["copy", str(lab.folder / tmp_path.name)])
    return lab.folder / tmp_path.name


def sources_of(path):
    return [cell.source for cell in nbformat.read(path, 4).cells]


def correct(course, old, new):
    """Publish a change as a hub's owner does: only the list of versions is replaced."""
    files = {name: text.replace(old, new) for name, text in students_notebooks().items()}
    earlier = {VERSIONS_FILE: (course / VERSIONS_FILE).read_bytes()}
    (course / VERSIONS_FILE).write_bytes(versions_file("release", files, earlier)[VERSIONS_FILE])


def banner_of(student):
    return student.page.locator(".jp-NotebookPanel:visible .minesweeper-banner")


def wait_for_stamp(student):
    script = "(key) => jupyterapp.shell.currentWidget.model.getMetadata(key)"
    student.page.wait_for_function(script, arg=STAMP)


@pytest.mark.parametrize("commit", ["9f7f775", "93268f4"])
def test_a_download_from_an_earlier_release_is_corrected(open_notebook, course, commit):
    download = nbformat.read(Path(__file__).parent.parent / f"released/lab2_of_{commit}.ipynb", 4)
    [index] = [n for n, cell in enumerate(download.cells) if cell.source.startswith("def has_path")]
    download.cells[index].source = ANSWER
    download.cells[index + 1] = new_code_cell("mine = 'my own cell'")  # and the check is deleted
    nbformat.write(download, course / "my_lab2.ipynb")

    student = open_notebook(f"{course.name}/my_lab2.ipynb", LAPTOP)
    expect(banner_of(student)).to_contain_text("was corrected")
    assert student.sources() == [cell.source for cell in download.cells]
    banner_of(student).get_by_role("button", name="Bring in the corrections").click()
    expect(banner_of(student)).to_contain_text("old_copies/my_lab2_old1.ipynb")

    wanted = sources_of(course / LAB)
    index = wanted.index("check(has_path)")
    wanted[index - 1 : index] = [ANSWER, "mine = 'my own cell'"]
    assert student.sources() == wanted
    old_copy = course / "old_copies/my_lab2_old1.ipynb"
    assert sources_of(old_copy) == [cell.source for cell in download.cells]
    student.choose("Run", "Run All Cells")
    assert "1 of 3" in student.printed("progress(")
    assert sources_of(course / "my_lab2.ipynb") == wanted
    student.command("docmanager:save")

    student = open_notebook(f"{course.name}/old_copies/my_lab2_old1.ipynb", LAPTOP)
    expect(banner_of(student)).to_contain_text("This is an old copy")


def test_a_lesson_that_was_only_run_shows_the_newest_version(open_notebook, course):
    student = open_notebook(f"{course.name}/00_play.ipynb", LAPTOP)
    student.run_all()
    student.command("docmanager:save")
    correct(course, b"# Minesweeper", b"# Welcome")
    student = open_notebook(f"{course.name}/01_placing_mines.ipynb", LAPTOP)
    student = open_notebook(f"{course.name}/00_play.ipynb", LAPTOP)
    expect(student.page.get_by_role("heading", name="Welcome")).to_be_visible()
    expect(banner_of(student)).to_be_hidden()


def test_a_labs_cells_survive_d_d_and_a_lost_one_is_restored(open_notebook, course):
    student = open_notebook(f"{course.name}/{LAB}", LAPTOP)
    wait_for_stamp(student)
    blank = student.sources()
    student.page.locator(".jp-Cell .jp-InputPrompt").nth(1).click()
    for key in "ddx":
        student.page.keyboard.press(key)
    assert student.sources() == blank

    student.edit("NAMES = ", "NAMES = 'Student One'")
    student.page.evaluate("jupyterapp.shell.currentWidget.model.sharedModel.deleteCell(3)")
    banner_of(student).get_by_role("button", name="Restore the cells").click()
    banner_of(student).get_by_role("button", name="Show the next change").click()
    expect(student.page.locator(".jp-Cell.jp-mod-active")).to_contain_text("count_neighbors,")
    assert student.sources() == [blank[0], "NAMES = 'Student One'", *blank[2:]]


def test_nothing_changes_unless_the_old_copy_is_saved(open_notebook, course):
    (course / "old_copies").write_text("a file that is in the way")
    correct(course, b"# Lab 2.", b"# New lab 2.")
    (course / LAB).write_bytes((course / LAB).read_bytes().replace(b"Your name, and", b"Me, and"))
    student = open_notebook(f"{course.name}/{LAB}", LAPTOP)
    banner_of(student).get_by_role("button", name="Bring in the corrections").click()
    expect(banner_of(student)).to_contain_text("Nothing was changed")
    assert student.sources() == sources_of(course / LAB)


def test_a_master_a_stranger_and_a_newer_copy_are_left_alone(open_notebook, course):
    first_list = (course / VERSIONS_FILE).read_bytes()
    correct(course, b"# Lab 2.", b"# New lab 2.")
    student = open_notebook(f"{course.name}/{LAB}", LAPTOP)
    wait_for_stamp(student)
    student.command("docmanager:save")
    newer = json.loads((course / LAB).read_bytes())
    assert newer["cells"][0]["source"][0].startswith("# New lab 2.")

    (course / VERSIONS_FILE).write_bytes(first_list)  # as on last week's Binder link
    shutil.copy(course / LAB, course / "newer.ipynb")
    nbformat.write(MASTER, course / "master.ipynb")
    stranger = nbformat.v4.new_notebook(cells=[new_code_cell("check(reveal)")])
    stranger.metadata = MASTER.metadata
    nbformat.write(stranger, course / "stranger.ipynb")
    for name in "newer.ipynb", "master.ipynb", "stranger.ipynb":
        before = sources_of(course / name)
        student = open_notebook(f"{course.name}/{name}", LAPTOP)  # which waits for its kernel
        assert student.sources() == before
        expect(banner_of(student)).to_have_count(0)
