"""Loads the sample games, with or without a planted bug. See games/README.md."""

import json
import re
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from minesweeper_widget.lessons import check_game
from tests.cells import define

FOLDER = Path(__file__).parent / "games"
MASTER = Path(__file__).parent.parent / "notebooks/solutions/project_minesweeper.ipynb"
BUG = re.compile(r"^( *).*  #! ([a-z-]+): (.*)$", re.MULTILINE)
BUG_NOTE = re.compile(r"  #! .*")
SIZES = """
PATH = RULES == "path"
N, S, M = (20, 20, 50) if PATH else (10, 40, 10)
"""
FOR_PAINTERS = """
WORDS = ("hidden", "flag", "mine")
def square(x, y):
    return y // S, x // S
def cells():
    return [(r, c, look(r, c)) for r in range(N) for c in range(N)]
def tiles(canvas):
    for r, c, k in cells():
        canvas.fill_style = "seagreen" if k in ("hidden", "flag") else "linen"
        canvas.fill_rect(c * S + 1, r * S + 1, S - 2, S - 2)
def pieces(canvas, k, x, y):
    if k == "flag":
        canvas.fill_style = "red"
        canvas.fill_polygon([(x + 4, y + 4), (x + S - 4, y + S / 3), (x + 4, y + S / 2)])
        canvas.stroke_line(x + 4, y + 4, x + 4, y + S - 3)
    elif k == "mine":
        canvas.fill_style = "black"
        canvas.fill_circle(x + S / 2, y + S / 2, S / 4)
def digits(canvas):
    canvas.font, canvas.fill_style = f"{S // 2}pt sans-serif", "blue"
    canvas.text_align, canvas.text_baseline = "center", "middle"
    for r, c, k in cells():
        if k not in WORDS and k:
            canvas.fill_text(k, c * S + S / 2, r * S + S / 2)
def board(canvas):
    tiles(canvas)
    for r, c, k in cells():
        pieces(canvas, k, c * S, r * S)
    digits(canvas)
def banner(canvas):
    if word():
        canvas.font, canvas.fill_style, canvas.text_align = "48px serif", "red", "center"
        canvas.fill_text(word(), 200, 200)
"""


def samples(file):
    parts = re.split(r"^=== (.*)\n", (FOLDER / file).read_text("utf-8"), flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def right_games():
    """Return the source of each right game, by its name and its rules."""
    games = {}
    pairs = zip(samples("painters.txt").items(), cycle(samples("logic.txt").items()))
    for (painter, painting), (style, logic) in pairs:
        for rules in "classic", "path":
            games[f"{painter}; {style}", rules] = SIZES + FOR_PAINTERS + logic + painting
    for heading, source in samples("whole.txt").items():
        rules, name = heading.split(": ", 1)
        games[name, rules] = source
    return games


def with_bugs(source, rules):
    """Yield each planted bug's requirement, with the source that has only that bug."""
    for bug in BUG.finditer(source):
        indent, requirement, code = bug.groups()
        if rules == "path" or requirement not in ("start", "reach"):
            yield requirement, source[: bug.start()] + indent + code + source[bug.end() :]


class Sample(NamedTuple):
    """A learner's game. A wrong one has the requirement that it breaks, and its faulty line."""

    name: str
    source: str
    rules: str
    size: int
    breaks: str = ""
    line: int = 0

    def check(self):
        names = define(BUG_NOTE.sub("", self.source) + "\ndef last(): pass").__globals__
        return check_game(names["new_game"], names["draw"], names["click"], self.rules, self.size)


def learners_games(file):
    """Yield each right game of a file, and then that game with each of its bugs."""
    for heading, source in samples(file).items():
        rules, size, name = re.fullmatch(r"(\w+), (\d+): (.*)", heading).groups()
        yield Sample(name, source, rules, int(size))
        for bug in BUG.finditer(source):
            indent, requirement, code = bug.groups()
            wrong = source[: bug.start()] + indent + code + source[bug.end() :]
            line = source[: bug.start()].count("\n") + 1
            yield Sample(f"{name}: {code}", wrong, rules, int(size), requirement, line)


def model_answer():
    cells = json.loads(MASTER.read_text(encoding="utf-8"))["cells"]
    sources = ["".join(cell["source"]) for cell in cells]
    return "\n".join(source for source in sources if "BEGIN SOLUTION" in source)


def load(source, rules="classic"):
    """Run a game's code as a cell, and return its three functions."""
    names = define(f"RULES = {rules!r}\n{source}\ndef last(): pass").__globals__
    return names["new_game"], names["draw"], names["click"]
