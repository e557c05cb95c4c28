"""What `progress` says after a real Run All is what `grade` gives, on generated notebooks."""

import re
from random import Random

import nbformat
import pytest
from nbclient import NotebookClient

from tests.cells import PRELUDE
from tests.hand_ins import grade

pytestmark = pytest.mark.slow

# Model-written pieces of a lab. Several define the same name, rightly or wrongly.
PIECES = [
    "def square_at(x, y, size):\n    return y // size, x // size",
    "def square_at(x, y, size):\n    return x // size, y // size",
    "def square_at(x, y, size):\n    return whole(y, size), whole(x, size)",
    "def square_at(x, y, size):\n    raise NotImplementedError()",
    "def whole(a, b):\n    return a // b",
    "whole = max",
    "def toggle_flag(state, row, col):\n    state[row][col] = NEXT[state[row][col]]",
    "def toggle_flag(state, row, col):\n    state[row][col] = FLAGGED",
    "NEXT = {HIDDEN: FLAGGED, FLAGGED: HIDDEN, SHOWN: SHOWN}",
    "NEXT = {HIDDEN: FLAGGED, FLAGGED: HIDDEN, SHOWN: SHOWN}\nlen(NEXT)",
    "NEXT[SHOWN] = HIDDEN",
]
TROUBLE = ["print(", "1 / 0", "check(undefined)", "return 1", "def f()\n    pass", "del whole"]
WRAPPERS = ["", "", "", "", "%%time\n", "%%capture\n"]
NAMES = "square_at", "toggle_flag"
FIRST = PRELUDE + "from minesweeper_widget.lessons import check, progress"
SUMMARY = "print(progress('game', globals()))"


def random_cells(random):
    cells = []
    for _ in range(random.randint(4, 8)):
        parts = random.sample(PIECES, random.randint(1, 3))
        if random.random() < 0.4:
            parts.insert(random.randint(0, len(parts)), random.choice(TROUBLE))
        cells.append(random.choice(WRAPPERS) + "\n".join(parts))
    return [FIRST, *cells, *random.sample(cells, 1), SUMMARY]


def notebook_of(cells):
    return nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])


def summaries(labs):
    """Run the labs in one real kernel, which forgets all names in between."""
    cells = [cell for lab in labs for cell in ["%reset -f", *lab]]
    # A kernel may send one `print` in two messages.
    ran = NotebookClient(notebook_of(cells), allow_errors=True, coalesce_streams=True).execute()
    texts = [cell.outputs[-1].text for cell in ran.cells if cell.source == SUMMARY]
    return [dict(re.findall(r"(\w+): (passed|failed|not run|not started)", t)) for t in texts]


def test_a_mark_differs_from_the_summary_only_by_a_rescue_that_is_noted(tmp_path):
    labs = [random_cells(Random(seed)) for seed in range(24)]
    files = {f"{n}.ipynb": nbformat.writes(notebook_of(lab)).encode() for n, lab in enumerate(labs)}
    rows, seen = grade(tmp_path, files, "--lab=game"), set()
    for file, said in zip(files, summaries(labs), strict=True):
        row = rows[file]
        rescued = " ".join(re.findall(r"([\w, ]+) w(?:as|ere) rescued", row["notes"]))
        for name, needs in zip(NAMES, ["whole", "NEXT"], strict=True):
            seen.add((said[name], row[name]))
            if said[name] == "passed":
                assert row[name] == "1", (file, name)
            elif row[name] == "1":
                assert (name if said[name] == "not run" else needs) in rescued, (file, name)
    assert seen >= {("passed", "1"), ("failed", "0"), ("not run", "0"), ("not run", "1")}
