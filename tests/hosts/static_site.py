"""Serves built sites as GitHub Pages would, and opens them with no other network."""

import re
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from playwright.sync_api import expect

from tests.browser.driver import KERNEL_IDLE
from tests.browser.student import CELLS, Student

# This holds for workers too. No name can be looked up, and no address but loopback is allowed.
ONLY_LOOPBACK = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
LAPTOP = {"width": 1280, "height": 720}
COLORS = re.compile(r"\x1b\[[\d;]*m")


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serving(folder, handler=QuietHandler):
    """Serve a folder on loopback until the block ends, and give its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


class SiteStudent(Student):
    """A student whose kernel and files are in the browser."""

    def wait_for_kernel(self):
        self.page.wait_for_function(KERNEL_IDLE, timeout=180_000)

    def wait_for(self, name):
        tab = self.page.locator("#jp-main-dock-panel .jp-mod-current")
        expect(tab).to_have_text(name, timeout=180_000)
        self.wait_for_kernel()

    def select_cell(self, start):
        script = f"""(start) => {{
            const index = {CELLS}.findIndex((cell) => cell.source.startsWith(start));
            jupyterapp.shell.currentWidget.content.activeCellIndex = index;
            return index;
        }}"""
        index = self.page.evaluate(script, start)
        assert index >= 0, f"No cell begins with {start!r}"
        return index

    def start_cell(self, start):
        """Run the cell that begins with `start`, and do not wait for it."""
        self.select_cell(start)
        self.page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")

    def run_cell(self, start):
        """Run the cell that begins with `start`, and return its first output as text."""
        index = self.select_cell(start)
        self.command("notebook:run-cell")
        [output, *_] = self.page.evaluate(f"{CELLS}[{index}].outputs") or [{}]
        return output.get("data", {}).get("text/plain") or output.get("evalue", "")

    def outputs(self, start):
        """Return the outputs of the cell that begins with `start`, each as plain text."""
        script = f"""(start) => {CELLS}.find((cell) => cell.source.startsWith(start)).outputs.map(
            ({{ traceback, text, data }}) => traceback?.join("\\n") ?? text ?? data["text/plain"]
        )"""
        return [COLORS.sub("", text or "") for text in self.page.evaluate(script, start)]

    def stored(self, path):
        """Return a file as the browser has saved it, or else as it was published."""
        script = """async (path) => {
            const file = await jupyterapp.serviceManager.contents.get(path, { content: true });
            return JSON.stringify(file.content);
        }"""
        return self.page.evaluate(script, path)

    def wait_until_stored(self, path, text):
        for _ in range(180):  # less than JupyterLab's usual two minutes between saves
            if text in self.stored(path):
                return
            self.page.wait_for_timeout(500)
        raise AssertionError(f"{text!r} was not saved in {path}")
