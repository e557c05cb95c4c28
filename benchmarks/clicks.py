"""How long a move takes, against one bare ipycanvas rectangle in the same run."""

from statistics import median

from tests.browser.driver import Notebook
from tests.cells import REVEAL

from .stopwatch import running_notebook, time_click

ROUNDS = 40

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


def time_step(notebook: Notebook, index: int) -> float:
    code = f"steps.index = {index}; print(*steps.step.frame.square); steps.go('back')"
    row, col = map(int, notebook.run(code).split())
    walk = notebook.page.locator(".steps")
    button = walk.get_by_role("button", name="Next")
    return time_click(walk.locator("canvas"), (col + 0.8) / 10, (row + 0.6) / 10, button)


def main() -> None:
    times: dict[str, list[float]] = {}
    with running_notebook(CELL) as notebook:
        for index in range(ROUNDS):  # in turn, so that a slow spell hits all alike
            row, col = map(int, notebook.run(f"print(*safe[{index}])").split())
            clicks = {
                FLOOR: ("canvas.bare2", 0.5, 0.5),
                "bare rectangle, a quarter of the pixels": ("canvas.bare1", 0.5, 0.5),
                "one square": (".single canvas", (col + 0.8) / 30, (row + 0.8) / 16),
                "flood of a whole Expert board": (".whole canvas", 0.02, 0.03),
            }
            for name, (selector, x, y) in clicks.items():
                times.setdefault(name, []).append(time_click(notebook.page.locator(selector), x, y))
            notebook.run("whole.game.undo()")
            times.setdefault("a step of a walk", []).append(time_step(notebook, 1 + index % 20))
    for name, laps in times.items():
        print(f"{name:45} {median(laps):6.1f} ms  {median(laps) / median(times[FLOOR]):5.2f}×")


if __name__ == "__main__":
    main()
