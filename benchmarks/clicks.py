"""How long a move takes, against one bare ipycanvas rectangle in the same run."""

from functools import partial
from statistics import median

from tests.browser.driver import Notebook
from tests.cells import REVEAL

from .stopwatch import running_notebook, time_click

ROUNDS, RUN = 5, 10

# One cell, so that no click also has to select another cell.
CELL = """
from itertools import cycle
from ipycanvas import Canvas, hold_canvas
from minesweeper_widget import Board, Minesweeper

def bare(ratio):
    canvas = Canvas(width=900 * ratio, height=480 * ratio, layout={"width": "900px"})
    colors = cycle(["red", "blue"])
    def draw(x, y):
        with hold_canvas():
            canvas.fill_style = next(colors)
            canvas.fill_rect(x - 30, y - 30, 60, 60)
    canvas.on_mouse_down(draw)
    return canvas.add_class(f"bare{ratio}")

single = Minesweeper("clear", level="expert", seed=1, flood=False).add_class("single")
single.game.reveal(15, 0)
safe = [(r, c) for r in range(15) for c in range(30) if (r, c) not in single.game.board.mines]
# With one mine, a click floods 479 squares, wins, and draws the banner too.
whole = Minesweeper("clear", board=["." * 30] * 15 + ["." * 29 + "*"]).add_class("whole")
from minesweeper_widget.lessons import HIDDEN, SHOWN, FLAGGED, count_neighbors, grids, walk
{REVEAL}
board = Board.random(10, 10, 10, seed=1, safe=[(r, c) for r in range(2) for c in range(2)])
steps = walk(reveal, *grids(board), 0, 0, by="call", fold=True).add_class("steps")
display(bare(2), bare(1), single, whole, steps)
""".replace("{REVEAL}", REVEAL)
FLOOR = "bare rectangle, as many pixels as the board"


def time_bare(ratio: int, notebook: Notebook, index: int) -> float:
    notebook.run("pass")  # the others all ask the kernel something first
    return time_click(notebook.page.locator(f"canvas.bare{ratio}"), 0.5, 0.5)


def time_square(notebook: Notebook, index: int) -> float:
    row, col = map(int, notebook.run(f"print(*safe[{index}])").split())
    return time_click(notebook.page.locator(".single canvas"), (col + 0.8) / 30, (row + 0.8) / 16)


def time_flood(notebook: Notebook, index: int) -> float:
    notebook.run("whole.game.undo()")
    return time_click(notebook.page.locator(".whole canvas"), 0.02, 0.03)


def time_step(notebook: Notebook, index: int) -> float:
    code = f"steps.index = {1 + index % 40}; print(*steps.step.frame.square); steps.go('back')"
    row, col = map(int, notebook.run(code).split())
    walk = notebook.page.locator(".steps")
    button = walk.get_by_role("button", name="Next")
    return time_click(walk.locator("canvas"), (col + 0.8) / 10, (row + 0.6) / 10, button)


CLICKS = {
    FLOOR: partial(time_bare, 2),
    "bare rectangle, a quarter of the pixels": partial(time_bare, 1),
    "one square": time_square,
    "flood of a whole Expert board": time_flood,
    "a step of a walk": time_step,
}


def main() -> None:
    times: dict[str, list[float]] = {name: [] for name in CLICKS}
    with running_notebook(CELL) as notebook:
        # Short runs in turn: a slow spell hits all alike, and most clicks follow no scrolling.
        for first in range(0, ROUNDS * RUN, RUN):
            for name, click in CLICKS.items():
                times[name] += [click(notebook, index) for index in range(first, first + RUN)]
    for name, laps in times.items():
        print(f"{name:45} {median(laps):6.1f} ms  {median(laps) / median(times[FLOOR]):5.2f}×")


if __name__ == "__main__":
    main()
