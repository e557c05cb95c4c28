"""Drives JupyterLab in Firefox and WebKit. Playwright can only drive its own builds of those."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.driver import KERNEL_IDLE, is_flagged, is_hidden, is_shown
from tests.browser.student import CELLS

PATIENCE = 120  # seconds


def find_program(*names):
    for name in names:
        if path := shutil.which(name):
            return path
    give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
    return give_up(f"No {names[0]} found. Put it on PATH.")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = find_program("firefox-esr", "firefox")
    options.add_argument("-headless")
    # Given the driver's path, Selenium downloads nothing.
    service = webdriver.FirefoxService(find_program("geckodriver"))
    with webdriver.Firefox(options, service) as browser:
        yield browser


@contextmanager
def webkit():
    driver = find_program("WebKitWebDriver")  # which knows where its own browser is
    with virtual_screen() as display:
        service = webdriver.WebKitGTKService(driver, env=os.environ | {"DISPLAY": display})
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
            yield browser


@contextmanager
def virtual_screen():
    """Run an X server, since WebKitGTK has no headless mode, and give its display's name."""
    command = [find_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1100x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


class LabPage:
    """A notebook that is open in JupyterLab, with one widget on show at a time."""

    def __init__(self, browser, address):
        self.browser = browser
        browser.get(address)
        self.wait_for_kernel()

    def wait_for_kernel(self):
        is_idle = f"return ({KERNEL_IDLE})()"
        self.wait_until(lambda: self.browser.execute_script(is_idle), "the kernel")

    def wait_until(self, condition, wanted):
        wait = WebDriverWait(self.browser, PATIENCE, poll_frequency=0.05)
        return wait.until(lambda _: condition(), f"Waited for {wanted}.")

    def show(self, code):
        """Put code in the first cell, and run it."""
        script = """const [code, done] = arguments;
            const notebook = jupyterapp.shell.currentWidget.content;
            notebook.model.cells.get(0).sharedModel.setSource(code);
            jupyterapp.commands.execute("notebook:clear-all-cell-outputs")
                .then(() => jupyterapp.commands.execute("notebook:run-all-cells"))
                .then(() => done());"""
        self.browser.set_script_timeout(PATIENCE)
        self.browser.execute_async_script(script, code)

    def find(self, selector):
        return self.wait_until(
            lambda: self.browser.find_element(By.CSS_SELECTOR, selector), selector
        )

    def expect_text(self, selector, words):
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        self.wait_until(lambda: words in self.browser.execute_script(script, selector), words)

    def press(self, key):
        ActionChains(self.browser).send_keys(key).perform()


class SitePage(LabPage):
    """A notebook on the static site, whose cells are found by how they begin."""

    def evaluate(self, function, *arguments):
        self.browser.set_script_timeout(PATIENCE)
        return self.browser.execute_script(f"return ({function})(...arguments)", *arguments)

    def command(self, name):
        self.evaluate("async (name) => void (await jupyterapp.commands.execute(name))", name)

    def keep_one_cell(self):
        for name in "select-all", "delete-cell", "change-cell-to-code":
            self.command(f"notebook:{name}")

    def sources(self):
        return self.evaluate(f"() => {CELLS}.map((cell) => cell.source)")

    def stored_sources(self):
        """Return the same from the file that the browser has saved."""
        return self.evaluate("""async () => {
            const { path } = jupyterapp.shell.currentWidget.context;
            const file = await jupyterapp.serviceManager.contents.get(path, { content: true });
            return file.content.cells.map((cell) => [cell.source].flat().join(""));
        }""")

    def index_of(self, start):
        return [source.startswith(start) for source in self.sources()].index(True)

    def edit(self, start, code):
        self.evaluate(f"(code) => {CELLS}[{self.index_of(start)}].setSource(code)", code)

    def run_cell(self, start):
        """Run the cell that begins with `start`, and return its first output as text."""
        index = self.index_of(start)
        self.evaluate(f"() => jupyterapp.shell.currentWidget.content.activeCellIndex = {index}")
        self.command("notebook:run-cell")
        [output, *_] = self.evaluate(f"() => {CELLS}[{index}].outputs") or [{}]
        text = output.get("text") or output.get("data", {}).get("text/plain")
        return "".join(text or output.get("evalue", "")).strip()

    def run(self, code):
        """Put code in the first cell, and do the same."""
        self.edit("", code)
        return self.run_cell("")

    def reload(self):
        self.browser.refresh()
        self.wait_for_kernel()


class RowOnPage:
    """A board of one row, seen and touched as a player would."""

    def __init__(self, page, cols):
        self.page, self.cols = page, cols

    def pointer_at(self, col):
        layer = self.page.find(".minesweeper-board")
        from_center = round(((col + 0.5) / self.cols - 0.5) * layer.rect["width"])
        return ActionChains(self.page.browser).move_to_element_with_offset(layer, from_center, 0)

    def click(self, col):
        self.pointer_at(col).click().perform()

    def right_click(self, col):
        self.pointer_at(col).context_click().perform()

    def grounds(self):
        """Return the canvas as text: # hidden, . shown, F flagged, ? anything else."""
        # This spot of a square misses the digits, the flag and the frames of a walk.
        script = """const [canvas, cols] = arguments;
            const context = canvas.getContext("2d"), side = canvas.height;
            return Array.from({ length: cols }, (_, col) =>
                [...context.getImageData((col + 0.8) * side, 0.6 * side, 1, 1).data]);"""
        canvas = self.page.find(".minesweeper-stack canvas")
        colors = self.page.browser.execute_script(script, canvas, self.cols)
        return "".join(ground_of(*color[:3]) for color in colors)

    def expect(self, grounds):
        self.page.wait_until(lambda: self.grounds().startswith(grounds), grounds)


def ground_of(red, green, blue):
    for mark, has_color in ("#", is_hidden), (".", is_shown), ("F", is_flagged):
        if has_color(red, green, blue):
            return mark
    return "?"
