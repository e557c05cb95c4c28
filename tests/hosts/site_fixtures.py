"""A released course and its site, which the tests of the site share."""

import os
import shutil

import nbformat
import pytest
from playwright.sync_api import sync_playwright

from minesweeper_widget.cli import main
from minesweeper_widget.publishing.notebook_files import packaged_masters
from minesweeper_widget.publishing.site import command
from tests.browser.driver import NO_BROWSER, find_chromium

from .local_pyodide import local_pyodide
from .static_site import ONLY_LOOPBACK, serving

LAB = "exercises/lab2_recursion.ipynb"
MASTERS = {path.stem: nbformat.read(path, as_version=4) for path in packaged_masters()}
IMPORTS = "from minesweeper_widget import *\nfrom minesweeper_widget.lessons import *\n"


def cannot_run(reason):
    (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(reason)


def solutions(master):
    return [cell.source for cell in MASTERS[master].cells if "BEGIN SOLUTION" in cell.source]


def answer(name):
    cells = solutions("lab1_game") + solutions("lab2_recursion")
    return next(source for source in cells if f"def {name}(" in source)


def answer_wrongly_then_rightly(student):
    """Do one exercise of the open lab, and hold the checks to their verdicts."""
    student.run_cell("from minesweeper_widget.lessons import")
    student.edit("def blob_size(", answer("blob_size").partition("\n")[0] + "\n    return 7")
    student.run_cell("def blob_size(")
    assert student.run_cell("check(blob_size)").startswith("Failed")
    student.edit("def blob_size(", answer("blob_size"))
    student.run_cell("def blob_size(")
    assert student.run_cell("check(blob_size)").startswith("Passed")
    assert "That is 3 of 5 points" in student.run_cell("progress(")  # as course.py says


@pytest.fixture(scope="session")
def pyodide():
    if not shutil.which("npm"):
        cannot_run("The site's tests need npm, to get Pyodide.")
    return local_pyodide()


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    """A lecturer's folder, `mine`, in which blob_size is worth 3 points, and its release."""
    folder = tmp_path_factory.mktemp("course")
    mine = folder / "mine"
    assert main(["copy", str(mine), "--solutions"]) == 0
    for name in "lab1_game.ipynb", "project_minesweeper.ipynb":  # running them would only take time
        (mine / "solutions" / name).unlink()
    usual, varied = ' EXERCISES["blob_size"],', ' replace(EXERCISES["blob_size"], points=3),'
    (mine / "course.py").write_text((mine / "course.py").read_text().replace(usual, varied))
    (mine / "requirements.txt").write_text("more_itertools>=8\n")
    assert main(["release", str(mine), "-o", str(folder / "public")]) == 0
    return folder


@pytest.fixture(scope="session")
def site(course, pyodide):
    """The site, built as for a user: only the address of the official distribution differs."""
    site = course / "www" / "repository"
    with serving(pyodide) as address, pytest.MonkeyPatch.context() as patch:
        patch.setattr(command, "official_pyodide", lambda: address)
        assert main(["site", str(course / "public"), "-o", str(site)]) == 0
    return site


@pytest.fixture(scope="session")
def origin(site):
    with serving(site.parent) as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = find_chromium(playwright) or cannot_run(NO_BROWSER)
        yield playwright.chromium.launch(executable_path=chromium, args=ONLY_LOOPBACK)
