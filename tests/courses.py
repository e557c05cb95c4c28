"""A lecturer's course file, and model-written answers to it."""

from tests.cells import REVEAL

FOUR_WAY_REVEAL = REVEAL.replace("(dr, dc) != (0, 0)", "abs(dr) + abs(dc) == 1")
FIND_MINE = """
def find_mine(mined):
    for row in range(len(mined)):
        for col in range(len(mined[0])):
            if mined[row][col]:
                return row, col
"""
FIND_LAST_MINE = FIND_MINE.replace("in range(len(mined))", "in reversed(range(len(mined)))")
COURSE = f"""\
from dataclasses import replace
from minesweeper_widget.lessons import *
{FOUR_WAY_REVEAL}{FIND_MINE}
def boards():
    for text in "*.", "../.*", "*.*/.*.":
        yield Case((grids(text)[0],))

def is_a_mine(answer, expected, mined):
    return mined[answer[0]][answer[1]]

course = Course({{
    "flood": [
        replace(EXERCISES["reveal"], reference=reveal, points=4, strict=True),
        EXERCISES["blob_size"],
    ],
    "search": [Exercise(find_mine, boards, accepts=is_a_mine, points=0.5)],
}})
"""
LOOPING_REVEAL = """
def reveal(mined, state, row, col):
    to_do = [(row, col)]
    for r, c in to_do:
        if 0 <= r < len(state) and 0 <= c < len(state[0]) and state[r][c] == HIDDEN:
            state[r][c] = SHOWN
            if count_neighbors(mined, r, c) == 0:
                to_do += [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
"""
