"""Defines functions the way a notebook does, or the way `exec` does."""

import linecache
from itertools import count
from textwrap import dedent

PRELUDE = """
import random
from minesweeper_widget.lessons import HIDDEN, SHOWN, FLAGGED, count_neighbors
"""
NUMBERS = count()

REVEAL = """
def reveal(mined, state, row, col):
    if not (0 <= row < len(state) and 0 <= col < len(state[0])):
        return
    if state[row][col] != HIDDEN:
        return
    state[row][col] = SHOWN
    if count_neighbors(mined, row, col) > 0:
        return
    for dr in (-1, 0, 1):
        for dc in (-1, 0, 1):
            if (dr, dc) != (0, 0):
                reveal(mined, state, row + dr, col + dc)
"""
BLOB = """
def helper(mined, row, col, seen):
    if not (0 <= row < len(mined) and 0 <= col < len(mined[0])):
        return 0
    if (row, col) in seen or not mined[row][col]:
        return 0
    seen.add((row, col))
    ways = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
    return 1 + sum(helper(mined, r, c, seen) for r, c in ways)
"""
BLOB_SIZE = "def blob_size(mined, row, col):\n    return helper(mined, row, col, set())"


def define(source, name=None, keep_source=True):
    """Run source as a cell, and return the named function, or else the last one defined."""
    source, filename = dedent(source).lstrip("\n"), f"<cell {next(NUMBERS)}>"
    if keep_source:
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    namespace = {"__name__": "__main__"}
    exec(PRELUDE, namespace)
    exec(compile(source, filename, "exec"), namespace)
    names = [line[4:].split("(")[0] for line in source.splitlines() if line.startswith("def ")]
    return namespace[name or names[-1]]
