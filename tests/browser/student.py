"""What the labs tell a student to do, by the menus and buttons that they name."""

from playwright.sync_api import expect

from .driver import Notebook

CELLS = "jupyterapp.shell.currentWidget.content.model.sharedModel.cells"


class Student(Notebook):
    """A student at the notebook that is in front."""

    def choose(self, menu, item):
        self.page.get_by_role("menuitem", name=menu, exact=True).click()
        self.page.locator(".lm-Menu").get_by_text(item, exact=True).click()

    def answer(self, button):
        self.page.locator(".jp-Dialog").get_by_text(button, exact=True).click()

    def open(self, name):
        """Open a file from the file list."""
        self.page.locator(".jp-DirListing-item", has_text=name).dblclick()
        self.wait_for(name)

    def follow(self, link, name):
        self.page.get_by_role("link", name=link, exact=True).click()
        self.wait_for(name)

    def wait_for(self, name):
        expect(self.page.locator("#jp-main-dock-panel .jp-mod-current")).to_have_text(name)
        self.wait_for_kernel()

    def edit(self, start, code):
        """Put code in the cell that begins with `start`, and do not save."""
        script = f"""([start, code]) =>
            {CELLS}.find((cell) => cell.source.startsWith(start)).setSource(code)"""
        self.page.evaluate(script, [start, code])

    def sources(self):
        return self.page.evaluate(f"{CELLS}.map((cell) => cell.source)")

    def restart_and_run_all(self):
        self.choose("Kernel", "Restart Kernel and Run All Cells…")
        self.answer("Restart")

    def printed(self, start):
        """Wait for the output of the cell that begins with `start`, and return it as text."""
        script = f"""(start) => {{
            const [output] = {CELLS}.find((cell) => cell.source.startsWith(start)).outputs;
            return output && String(output.text ?? output.data?.["text/plain"] ?? output.ename);
        }}"""
        return self.page.wait_for_function(script, arg=start, timeout=120_000).json_value()

    def download(self, folder):
        with self.page.expect_download() as started:
            self.page.locator(".jp-Toolbar").get_by_text("Download", exact=True).click()
        path = folder / started.value.suggested_filename
        started.value.save_as(path)
        return path

    def drag_in(self, path):
        """Drag a file from the desktop to the empty end of the file list."""
        box = self.page.locator(".jp-DirListing-content").bounding_box()
        drag = {
            "x": box["x"] + box["width"] / 2,
            "y": box["y"] + box["height"] - 20,
            "data": {"items": [], "files": [str(path)], "dragOperationsMask": 1},
        }
        chromium = self.page.context.new_cdp_session(self.page)
        for event in "dragEnter", "dragOver", "drop":
            chromium.send("Input.dispatchDragEvent", {"type": event, **drag})
