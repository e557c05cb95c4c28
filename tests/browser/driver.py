"""Drives real Jupyter servers in Chromium. The benchmarks use this too."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import nbformat

NO_BROWSER = (
    "No Chromium found. Put one on PATH, set CHROMIUM to its path, "
    "or run: .venv/bin/playwright install chromium"
)
KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
KERNEL_IDLE = """() => {
    const panel = window.jupyterapp?.shell.currentWidget;
    const kernel = panel?.sessionContext?.session?.kernel;
    return panel?.context?.isReady && kernel?.connectionStatus === "connected"
        && kernel.status === "idle";
}"""


def find_chromium(playwright):
    names = [os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    found = (shutil.which(name) for name in [*names, playwright.chromium.executable_path] if name)
    return next(filter(None, found), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def private_environment(folder):
    """Return environment variables that keep a server away from the user's own settings."""
    names = "JUPYTERLAB_WORKSPACES_DIR JUPYTERLAB_SETTINGS_DIR JUPYTER_CONFIG_DIR JUPYTER_DATA_DIR"
    private = {
        name: str(Path(folder) / ".private" / name) for name in [*names.split(), "IPYTHONDIR"]
    }
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return os.environ | private | {"PATH": path}


@contextmanager
def serve(command, folder, url):
    """Run a server until the block ends, entering it once `url` answers."""
    log = Path(folder) / "server.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            command, cwd=folder, env=private_environment(folder), stdout=output, stderr=output
        )
    try:
        deadline = time.monotonic() + 90
        while not answers(url):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        yield process
    finally:
        process.terminate()
        process.wait(30)


def answers(url):
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=5):
            return True
    except OSError:
        return False


def leave_out_unused_extensions(config):
    """Students do not have the tools that other tests need, and each one slows every start."""
    nbgrader = ["assignment_list", "course_list", "formgrader", "validate_assignment"]
    server = [*(f"nbgrader.server_extensions.{name}" for name in nbgrader), "jupyter_lsp"]
    server += ["voila.server_extension"]
    browser = ["@jupyter/nbgrader", "@voila-dashboards/jupyterlab-preview"]
    browser += ["@jupyterlite/pyodide-kernel-extension"]
    settings = {
        "jupyter_server_config.json": {
            "ServerApp": {"jpserver_extensions": dict.fromkeys(server, False)}
        },
        "labconfig/page_config.json": {"disabledExtensions": dict.fromkeys(browser, True)},
    }
    for name, content in settings.items():
        (config / name).parent.mkdir(parents=True, exist_ok=True)
        (config / name).write_text(json.dumps(content))


class Server:
    """A JupyterLab on loopback, serving one folder."""

    def __init__(self, folder):
        self.folder, self.port, self.token = Path(folder), free_port(), secrets.token_hex(16)

    def url(self, path):
        return f"http://127.0.0.1:{self.port}/{path}?token={self.token}"

    def running(self, command=(sys.executable, "-m", "jupyterlab"), app="LabApp"):
        options = [
            "--no-browser",
            "--allow-root",
            "--ip=127.0.0.1",
            f"--port={self.port}",
            f"--IdentityProvider.token={self.token}",
            f"--{app}.expose_app_in_browser=True",
            "--LabApp.news_url=",
            "--LabApp.extension_manager=readonly",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        ]
        settings = Path(private_environment(self.folder)["JUPYTERLAB_SETTINGS_DIR"])
        quiet = settings / "@jupyterlab/apputils-extension/notification.jupyterlab-settings"
        quiet.parent.mkdir(parents=True, exist_ok=True)
        quiet.write_text('{"fetchNews": "false"}')
        leave_out_unused_extensions(Path(private_environment(self.folder)["JUPYTER_CONFIG_DIR"]))
        return serve([*command, *options], self.folder, self.url("api/status"))

    def running_voila(self, name):
        command = [sys.executable, "-m", "voila", name, "--no-browser", f"--port={self.port}"]
        command += ["--Voila.ip=127.0.0.1", f"--token={self.token}"]
        return serve(command, self.folder, self.url("voila/static/voila.js"))

    def write(self, *cells):
        """Write a new notebook of code cells, and return its name."""
        name = f"{secrets.token_hex(4)}.ipynb"
        code = [nbformat.v4.new_code_cell(cell) for cell in cells]
        nbformat.write(nbformat.v4.new_notebook(cells=code, metadata=KERNEL), self.folder / name)
        return name

    def open(self, page, name):
        """Open a notebook in a workspace of its own, or with no name the server's start page."""
        page.goto(self.url(f"lab/workspaces/{secrets.token_hex(4)}/tree/{name}" if name else ""))
        return Notebook(page)


def switch_to(page, name):
    """Open a notebook in a JupyterLab that is loaded. Only one notebook and kernel are kept."""
    script = """async (path) => {
        const { shell, commands, serviceManager, restored } = jupyterapp;
        await restored;
        if (shell.currentWidget?.context?.path === path) return;
        const oldTabs = [...shell.widgets("main")];
        await serviceManager.sessions.shutdownAll();
        await commands.execute("docmanager:open", { path });
        for (const tab of oldTabs) tab.dispose();
        // Or a widget that forgot its style sheet would get that of an earlier one.
        for (const style of document.head.querySelectorAll("style")) {
            if (style.textContent.includes(".minesweeper")) style.remove();
        }
    }"""
    page.wait_for_function("'jupyterapp' in window", timeout=60_000)
    page.evaluate(script, name)
    is_in_front = "(path) => jupyterapp.shell.currentWidget?.context?.path === path"
    page.wait_for_function(is_in_front, arg=name)


class Notebook:
    """The notebook that is open in a page."""

    def __init__(self, page):
        self.page = page
        self.wait_for_kernel()

    def wait_for_kernel(self):
        self.page.wait_for_function(KERNEL_IDLE, timeout=60_000)

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def run_all(self):
        self.command("notebook:run-all-cells")

    def show(self, code):
        """Put code in the first cell, and run it."""
        script = """(code) => {
            jupyterapp.shell.currentWidget.content.model.cells.get(0).sharedModel.setSource(code)
        }"""
        self.page.evaluate(script, code)
        self.command("notebook:clear-all-cell-outputs")
        self.run_all()
        self.page.evaluate("jupyterapp.shell.currentWidget.content.scrollToItem(0, 'start')")

    def run(self, code):
        """Run code in the kernel, outside any cell, and return what it printed."""
        script = """async (code) => {
            const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
            const request = kernel.requestExecute({ code });
            let text = "";
            request.onIOPub = ({ content }) => { text += content.text ?? content.evalue ?? "" };
            await request.done;
            return text;
        }"""
        return self.page.evaluate(script, code).strip()

    def reload(self):
        self.command("docmanager:save")
        self.page.reload()
        self.wait_for_kernel()

    def shut_down(self):
        self.page.evaluate("() => jupyterapp.serviceManager.sessions.shutdownAll()")


def is_hidden(red, green, blue):
    return red < 80 and 80 < green < 140 and blue < 90


def is_shown(red, green, blue):
    return green > 220 and red < green and blue < green


def is_flagged(red, green, blue):
    return red > 230 and green < 210 and blue > 180


class BoardOnPage:
    """One board, seen and touched as a player would."""

    def __init__(self, page, rows, cols, index=0):
        self.page, self.rows, self.cols = page, rows, cols
        self.root = page.locator(".minesweeper").nth(index)
        self.layer = self.root.locator(".minesweeper-board")
        self.canvas = self.root.locator(".minesweeper-stack canvas")
        self.status = self.root.locator(".minesweeper-status").first
        self.wait_until(lambda: self.pixels()[0][0][3] == 255, "a painted board")

    def wait_until(self, condition, wanted):
        deadline = time.monotonic() + 20
        while not condition():
            assert time.monotonic() < deadline, f"Waited for {wanted}, but see {self.grounds()}"
            self.page.wait_for_timeout(25)

    def point(self, row, col):
        self.layer.scroll_into_view_if_needed()
        box = self.layer.bounding_box()
        x, y = (col + 0.5) / self.cols, (row + 0.5) / self.rows
        return box["x"] + x * box["width"], box["y"] + y * box["height"]

    def click(self, row, col, **options):
        self.page.mouse.click(*self.point(row, col), **options)

    def button(self, name):
        return self.root.get_by_role("button", name=name)

    def pixels(self, x=0.84, y=0.84):
        """Return the color at one spot of every square. The default spot misses all artwork."""
        script = """(canvas, [rows, cols, x, y]) => {
            const { width, height } = canvas;
            const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
            const at = (row, col) => 4 * (Math.floor((row + y) * height / rows) * width
                + Math.floor((col + x) * width / cols));
            return Array.from({ length: rows }, (_, row) => Array.from({ length: cols },
                (_, col) => [...data.slice(at(row, col), at(row, col) + 4)]));
        }"""
        return self.canvas.evaluate(script, [self.rows, self.cols, x, y])

    def grounds(self):
        """Return the canvas as text: # hidden, . shown, F flagged, ? anything else."""
        tests = {"#": is_hidden, ".": is_shown, "F": is_flagged}
        return "/".join(
            "".join(next((m for m in tests if tests[m](*color[:3])), "?") for color in row)
            for row in self.pixels()
        )

    def expect(self, grounds):
        self.wait_until(lambda: self.grounds() == grounds, grounds)
