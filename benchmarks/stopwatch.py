"""Timing in the browser, from the mouse button going down to a canvas pixel changing."""

from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Locator, sync_playwright

from tests.browser.driver import NO_BROWSER, Notebook, Server, find_chromium

# ipycanvas shows a batch by copying a hidden canvas onto the visible one. The pixel is read right
# after each copy, since polling would take a core from the kernel.
ARM = """(canvas, [x, y]) => {
    const context = canvas.getContext("2d");
    const read = () => String(context.getImageData(x * canvas.width, y * canvas.height, 1, 1).data);
    const before = read();
    let down;
    addEventListener("mousedown", (e) => (down = e.timeStamp), { capture: true, once: true });
    window.lap = new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error("The pixel did not change.")), 30000);
        context.drawImage = (...args) => {
            CanvasRenderingContext2D.prototype.drawImage.apply(context, args);
            if (read() !== before) {
                delete context.drawImage;
                resolve(performance.now() - down);
            }
        };
    });
}"""


def time_click(canvas: Locator, x: float, y: float, button: Locator | None = None) -> float:
    """Click a spot of the canvas, or a button, and return the milliseconds until it changes.

    `x` and `y` are fractions of the canvas.
    """
    page, target = canvas.page, button or canvas
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    across, down = (0.5, 0.5) if button else (x, y)
    page.mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"])
    page.wait_for_timeout(200)  # let the last move's messages and painting finish
    canvas.evaluate(ARM, [x, y])
    page.mouse.down()
    milliseconds = page.evaluate("lap")
    page.mouse.up()
    return milliseconds


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        path = find_chromium(playwright)
        if path is None:
            raise SystemExit(NO_BROWSER)
        yield playwright.chromium.launch(executable_path=path)


@contextmanager
def running_notebook(*cells: str) -> Iterator[Notebook]:
    """Run cells in a fresh JupyterLab."""
    with TemporaryDirectory() as folder, chromium() as browser:
        server = Server(folder)
        with server.running():
            page = browser.new_page(viewport={"width": 1400, "height": 1000})
            notebook = server.open(page, server.write(*cells))
            notebook.run_all()
            yield notebook
