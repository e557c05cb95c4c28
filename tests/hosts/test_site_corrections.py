"""A lecturer publishes twice, and one student's browser sees both."""

import shutil

import nbformat
from playwright.sync_api import expect

from minesweeper_widget.cli import main

from . import site_fixtures
from .site_fixtures import LAB, answer
from .static_site import LAPTOP, SiteStudent, serving

browser = site_fixtures.browser


def change(path, old, new):
    assert old in path.read_text(encoding="utf-8")
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def test_a_correction_arrives_and_the_work_stays(browser, course, pyodide, tmp_path):
    for name in "mine", "public":
        shutil.copytree(course / name, tmp_path / name)
    course = tmp_path
    build = ["site", str(course / "public"), f"--output={course / 'www/a'}", f"--pyodide={pyodide}"]
    assert main(build) == 0
    with serving(course / "www") as origin, browser.new_page(viewport=LAPTOP) as page:
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(f"{origin}/a/")
        student = SiteStudent(page)
        student.run_cell("from minesweeper_widget import")
        student.wait_until_stored("00_play.ipynb", "application/vnd.jupyter.widget-view+json")
        student.follow("Recursion", "lab2_recursion.ipynb")
        student.edit("def blob_size(", answer("blob_size").replace("SOLUTION", ""))
        student.edit("NAMES = ", "NAMES = 'Student One'")
        student.wait_until_stored(LAB, "Student One")
        before = student.sources()

        change(course / "mine/00_play.ipynb", "# Minesweeper", "# Welcome back")
        master = course / "mine/solutions/lab2_recursion.ipynb"
        change(master, "How big is the blob?", "How large is the blob?")
        change(master, "**..*/.*.../..**.", "**..*/.*.../..***")
        assert main(["release", str(course / "mine"), "-o", str(course / "public")]) == 0
        assert main(build) == 0

        page.goto(f"{origin}/a/")
        page.locator("#minesweeper-loading").wait_for(state="detached", timeout=180_000)
        student.wait_for_kernel()
        student.command("docmanager:open", path="00_play.ipynb")  # the lab's tab may be in front
        student.wait_for("00_play.ipynb")
        expect(page.get_by_role("heading", name="Welcome back")).to_be_visible()
        student.follow("Recursion", "lab2_recursion.ipynb")
        banner = page.locator(".jp-NotebookPanel:visible .minesweeper-banner")
        expect(banner).to_contain_text("was corrected")
        assert student.sources() == before
        banner.get_by_role("button", name="Bring in the corrections").click()
        expect(banner).to_contain_text("up to date")

        published = [cell.source for cell in nbformat.read(course / "public" / LAB, 4).cells]
        own = [source for source in student.sources() if source not in published]
        assert own == ["NAMES = 'Student One'", answer("blob_size").replace("SOLUTION", "")]
        assert len(student.sources()) == len(published)
        student.wait_until_stored(LAB, "How large is the blob?")
        old_copy = student.stored("old_copies/lab2_recursion_old1.ipynb")
        assert "How big is the blob?" in old_copy
        assert "Student One" in old_copy
