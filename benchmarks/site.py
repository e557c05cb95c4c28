"""The static site beside that of an earlier commit: the wait for a board, and the download.

It uses the tests' local distribution of Pyodide, or the one whose address or folder is given.
"""

import gzip
import os
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import ExitStack
from io import BytesIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from playwright.sync_api import Page, Playwright, sync_playwright

from tests.browser.driver import find_chromium
from tests.cells import REVEAL, define
from tests.hosts.local_pyodide import local_pyodide
from tests.hosts.static_site import LAPTOP, ONLY_LOOPBACK, QuietHandler, SiteStudent, serving

CHECKOUT = Path(__file__).parents[1]
EARLIER = "93268f4"
VISITS = 5
FIRST_CELL = "from minesweeper_widget import"
IMPORT = "from minesweeper_widget.lessons import HIDDEN, SHOWN, count_neighbors\n"
TIMER = """
def time_a_check():
    from time import perf_counter
    from minesweeper_widget.lessons import check
    start = perf_counter()
    assert check(reveal).passed
    return perf_counter() - start
"""
READABLE = """() => [...document.querySelectorAll("h1")]
    .some((heading) => heading.textContent.includes("Minesweeper") && heading.checkVisibility())"""
PAINTED = """() => document.querySelector(".minesweeper-stack canvas")
    ?.getContext("2d").getImageData(9, 9, 1, 1).data[3]"""
RESTART = "jupyterapp.shell.currentWidget.sessionContext.restartKernel()"
fetched: set[Path] = set()

Figures = dict[str, float]


class CountingHandler(QuietHandler):
    def do_GET(self) -> None:
        fetched.add(Path(self.translate_path(self.path)))
        super().do_GET()


def check_out(commit: str, folder: Path) -> Path:
    command = ["git", "archive", "--format=zip", commit]
    archive = subprocess.run(command, cwd=CHECKOUT, check=True, stdout=subprocess.PIPE).stdout
    ZipFile(BytesIO(archive)).extractall(folder)
    return folder


def build_site(checkout: Path, output: Path, pyodide: str) -> Path:
    """Build the site of a checkout's notebooks, with that checkout's own code."""
    site = ["site", str(checkout / "notebooks"), f"--output={output}", f"--pyodide={pyodide}"]
    subprocess.run(
        [sys.executable, "-P", "-m", "minesweeper_widget", *site],
        env=os.environ | {"PYTHONPATH": str(checkout)},
        stdout=subprocess.DEVNULL,
        check=True,
    )
    return output


def megabytes(what: str, paths: list[Path]) -> Figures:
    contents = [path.read_bytes() for path in paths if path.is_file()]
    return {
        f"{what}, MB": sum(map(len, contents)) / 1e6,
        f"{what}, MB with gzip": sum(len(gzip.compress(each, 6)) for each in contents) / 1e6,
    }


def draw_a_board(student: SiteStudent) -> None:
    student.start_cell(FIRST_CELL)
    student.page.wait_for_function(PAINTED, timeout=180_000)


def time_a_visit(page: Page, address: str) -> Figures:
    """Open the site, run its first cell, restart the kernel, and run that cell again."""
    fetched.clear()
    start = time.perf_counter()
    page.goto(address, wait_until="commit")
    page.wait_for_function(READABLE, timeout=180_000)
    figures = {"from the link to the start page's text, s": time.perf_counter() - start}
    student = SiteStudent(page)
    draw_a_board(student)
    figures["from the link to the first board, s"] = time.perf_counter() - start
    for_a_first_game = list(fetched)

    student.command("notebook:clear-all-cell-outputs")
    page.wait_for_selector(".minesweeper-stack", state="detached")
    start = time.perf_counter()
    page.evaluate(RESTART)
    student.wait_for_kernel()
    draw_a_board(student)
    figures["from a restart to a board, s"] = time.perf_counter() - start

    student.run(IMPORT + REVEAL + TIMER)
    checks = [float(student.run("print(time_a_check())")) for _ in range(3)]
    figures["check(reveal), s"] = median(checks)
    return figures | megabytes("what a first game fetches", for_a_first_game)


def first_visit(playwright: Playwright, address: str) -> Figures:
    """Time a visit in a new browser, so that nothing is cached."""
    chromium = find_chromium(playwright)
    with playwright.chromium.launch(executable_path=chromium, args=ONLY_LOOPBACK) as browser:
        return time_a_visit(browser.new_page(viewport=LAPTOP), address)


def main() -> None:
    pyodide = sys.argv[1] if len(sys.argv) > 1 else str(local_pyodide())
    time_natively = define(REVEAL + TIMER)
    visits: dict[str, list[Figures]] = defaultdict(list)
    native = []
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        playwright = stack.enter_context(sync_playwright())
        checkouts = {EARLIER: check_out(EARLIER, folder / "checkout"), "today": CHECKOUT}
        sites = {name: build_site(checkouts[name], folder / name, pyodide) for name in checkouts}
        sizes = {name: megabytes("the whole site", [*sites[name].rglob("*")]) for name in sites}
        origin = stack.enter_context(serving(folder, CountingHandler))
        for _ in range(VISITS):
            for name in sites:  # in turns, so that both meet the same load
                visits[name].append(first_visit(playwright, f"{origin}/{name}/") | sizes[name])
            native.append(time_natively())

    print(f"{f'the median of {VISITS} visits on loopback':44}{EARLIER:>8}{'today':>8}{'ratio':>8}")
    for what in visits["today"][0]:
        before, today = (median(visit[what] for visit in visits[name]) for name in sites)
        print(f"{what:44}{before:8.2f}{today:8.2f}{today / before:8.2f}")
    slow, fast = median(visit["check(reveal), s"] for visit in visits["today"]), median(native)
    print(
        f"check(reveal) takes {fast:.2f} s natively, so today's site takes {slow / fast:.1f} times"
    )


if __name__ == "__main__":
    main()
