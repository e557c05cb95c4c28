"""The widget under what notebooks and networks do to it."""

import os
import signal
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from .driver import BoardOnPage, Server
from .walks import WALK

LISTEN = """() => {
    window.traffic = [];
    const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
    kernel.anyMessage.connect((_, { msg, direction }) => {
        const batch = msg.buffers?.length ? new TextDecoder().decode(msg.buffers[0]) : null;
        if (msg.header.msg_type === "comm_msg") traffic.push({ direction, batch });
    });
}"""


def test_a_reload(start, notebook):
    board = start("board='*../..*'")
    board.click(0, 1)
    board.expect("#.#/###")
    notebook.reload()
    board.expect("#.#/###")
    board.click(0, 0, button="right")
    board.expect("F.#/###")


def test_two_views_beside_a_second_game(notebook):
    notebook.show(
        "from minesweeper_widget import Minesweeper\n"
        "a, b = Minesweeper(board='*.*.'), Minesweeper(board='*.*.')\n"
        "display(a, b, a)"
    )
    first, other, second = (BoardOnPage(notebook.page, 1, 4, index) for index in range(3))
    second.click(0, 1)
    other.click(0, 3)
    notebook.run("a.game.flag(0, 0)")
    first.expect("F.##")
    second.expect("F.##")
    other.expect("###.")


def test_restart_and_run_all(start, notebook):
    board = start("board='*.*.'")
    board.click(0, 1)
    board.expect("#.##")
    notebook.page.evaluate("() => { jupyterapp.commands.execute('notebook:restart-run-all') }")
    notebook.page.locator(".jp-Dialog").get_by_role("button", name="Confirm").click()
    board.expect("####")
    board.click(0, 3)
    board.expect("###.")


def test_fifty_fast_clicks(start, notebook):
    board = start("board='/'.join(['.' * 10] * 5 + ['*' * 10]), flood=False")
    for point in [board.point(row, col) for row in range(5) for col in range(10)]:
        notebook.page.mouse.click(*point)
    board.expect("/".join(["." * 10] * 5 + ["#" * 10]))


def test_a_move_is_one_small_batch_and_the_mouse_and_clock_are_silent(start, notebook):
    board, page = start("level='expert', seed=1, flood=False"), notebook.page
    board.click(0, 0)
    expect(board.button("Undo")).to_be_enabled()
    page.wait_for_timeout(300)
    page.evaluate(LISTEN)
    page.mouse.move(*board.point(15, 29), steps=30)
    page.wait_for_timeout(1200)
    assert page.evaluate("traffic") == []
    board.click(15, 29, button="right")
    expect(board.root.locator(".minesweeper-mines-left")).to_have_text("98")
    batches = [message["batch"] for message in page.evaluate("traffic") if message["batch"]]
    assert len(batches) == 1
    assert len(batches[0]) < 1000


def test_a_narrow_window_and_scrolling(start, notebook):
    board, page = start("seed=1"), notebook.page
    assert board.canvas.bounding_box() == board.layer.bounding_box()
    assert (board.layer.bounding_box()["width"], board.canvas.get_attribute("width")) == (
        400,
        "800",
    )
    board = start("level='expert', seed=1")
    page.set_viewport_size({"width": 700, "height": 350})
    board.wait_until(lambda: board.layer.bounding_box()["width"] == 30 * 24, "smaller squares")
    notebook.run("w.show_chances = True")
    board.wait_until(lambda: board.layer.bounding_box()["width"] == 30 * 27, "room for labels")
    _, y = board.point(8, 29)
    board.root.locator(".minesweeper-numbered").evaluate("frame => frame.scrollLeft = 1000")
    box = board.layer.bounding_box()
    assert board.canvas.bounding_box() == box
    x = box["x"] + box["width"] * 29.5 / 30
    row = board.root.locator(".minesweeper-rows").get_by_text("8", exact=True).bounding_box()
    col = board.root.locator(".minesweeper-cols").get_by_text("29").bounding_box()
    assert row["y"] + row["height"] / 2 == pytest.approx(y, abs=1)
    assert col["x"] + col["width"] / 2 == pytest.approx(x, abs=1)
    assert row["x"] == pytest.approx(board.root.bounding_box()["x"], abs=1)
    board.layer.click(button="right", position={"x": x - box["x"], "y": y - box["y"]})
    board.wait_until(lambda: board.grounds().split("/")[8][29] == "F", "a flag")
    top = board.layer.bounding_box()["y"]
    page.mouse.wheel(0, 60)
    board.wait_until(lambda: board.layer.bounding_box()["y"] < top, "the page to scroll")


@contextmanager
def kernel_paused(notebook):
    if sys.platform == "win32":
        pytest.skip("pauses the kernel with a signal")
    kernel = int(notebook.run("import os; print(os.getpid())"))
    os.kill(kernel, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(kernel, signal.SIGCONT)


def test_a_silent_kernel_is_reported(start, notebook):
    board = start("board='*.*.'")
    with kernel_paused(notebook):
        board.click(0, 1)
        expect(board.root.locator(".minesweeper-pressed")).to_have_count(1)
        expect(board.root.get_by_role("alert")).to_contain_text("busy or gone")
    board.expect("#.##")
    expect(board.root.locator(".minesweeper-notice")).to_be_empty()
    expect(board.root.locator(".minesweeper-pressed")).to_have_count(0)


def test_every_kind_of_control_notices_a_silent_kernel(notebook):
    notebook.show(
        f"{WALK}\nfrom minesweeper_widget import Minesweeper\n"
        "games = [Minesweeper(board='*.') for _ in range(4)]\n"
        "display(*games, w, window(lambda: None, lambda canvas: None, lambda x, y, shift: None))"
    )
    widgets, alerts = notebook.page.locator(".minesweeper"), ".minesweeper-notice:not(:empty)"
    expect(notebook.page.locator(".minesweeper > .minesweeper-notice")).to_have_count(6)
    for index in 2, 3:
        widgets.nth(index).get_by_text("Settings and help").click()
    with kernel_paused(notebook):
        controls = ["Hint", "Flag mode", "Show mines", "Start with these", "Next", "New game"]
        for index, name in enumerate(controls):
            widgets.nth(index).get_by_text(name).first.click()
        expect(notebook.page.locator(alerts)).to_have_count(6)
    expect(notebook.page.locator(alerts)).to_have_count(0)


def test_the_clock_stops_with_its_kernel(start, notebook):
    board = start("board='*.*.'")
    board.click(0, 1)
    board.expect("#.##")
    place = board.root.bounding_box()
    notebook.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(board.root.get_by_role("alert")).to_contain_text("busy or gone")
    stopped = board.root.get_by_role("timer").inner_text()
    notebook.page.wait_for_timeout(1300)
    assert board.root.get_by_role("timer").inner_text() == stopped
    assert board.root.bounding_box() == place


def test_the_bare_command_opens_a_game(page, tmp_path):
    server = Server(tmp_path)
    with server.running([Path(sys.executable).with_name("minesweeper-widget")]):
        notebook = server.open(page, None)
        assert page.url.endswith("00_play.ipynb")
        notebook.command("notebook:move-cursor-down")
        notebook.command("notebook:run-cell")
        board = BoardOnPage(page, 10, 10)
        board.click(0, 0)
        board.wait_until(lambda: board.grounds()[0] == ".", "a shown square")
    assert (tmp_path / "minesweeper-notebooks/00_play.ipynb").is_file()
