"""Small course folders, for the tests of `release` and `site`."""

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

PLAIN = "from minesweeper_widget.lessons import check, progress"
OWN = "from course import course\ncheck = course.check"
ANSWER = "def square_at(x, y, size):\n    return y // size, x // size"
RIGHT = ANSWER.replace(":\n", ":\n    # BEGIN SOLUTION\n") + "\n    # END SOLUTION"
WRONG = RIGHT.replace("y // size, x // size", "x // size, y // size")
CHECK = "check(square_at)"
COURSE = """\
from dataclasses import replace
from minesweeper_widget.lessons import EXERCISES, Course

def square_at(x, y, size):
    return x // size, y // size

course = Course({{"game": [replace(EXERCISES["square_at"], {})]}})
"""
VARIED = COURSE.format("reference=square_at, points=4")


def cell(source, **metadata):
    return new_code_cell(source, metadata=metadata)


def notebook(*cells, **metadata):
    """Return a notebook's text. As in the labs, no error stops Run All."""
    cells = [cell(c, tags=["raises-exception"]) if isinstance(c, str) else c for c in cells]
    return nbformat.writes(new_notebook(cells=cells, metadata=metadata))


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder


def names_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}
