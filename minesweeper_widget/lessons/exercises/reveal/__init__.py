"""`reveal`: shows a square, and floods from a blank. Its `mistakes` have their own file.

Only final states are compared, so the order of the flood is free.
"""

from collections.abc import Iterator

from ....model import FLAGGED, HIDDEN, SHOWN
from ....model.squares import around
from ...checking import Case, Exercise
from ...grids.plain import Mined, States, count_neighbors
from ..boards import (
    TINY,
    drawn,
    every_board,
    middle_or_edges,
    random_boards,
    some_of,
    squares_of,
    turned,
)
from .mistakes import CORNER, EMPTY, MISTAKES, POCKET

# o is the square clicked, F a flag, and M a flagged mine. Each is turned in all eight ways.
DESIGNED = {
    "oF": "",
    "oF.": "",
    "oF*": "a flag on a number",
    "o../.../..M": "a flag on a mine",
    "o.F../..F..": "a wall of flags",
    "o.../.F../....": "",
    "o...*": "",
    "*.o./..../..../...*": CORNER,
    "***/*o*/***": "",
    "*****/*...*/*.o.*/*...*/*****": POCKET,
    "*******/*.....*/*.....*/*..o..*/*.....*/*.....*/*.....*/*******": "",
    "o......../........./******.../........./........./........./...******/........./.........": "",
}
LARGE = "/".join(["o" + "." * 12] + ["." * 13] * 10)


def reveal(mined: Mined, state: States, row: int, col: int) -> None:
    if not (0 <= row < len(state) and 0 <= col < len(state[0])) or state[row][col] != HIDDEN:
        return
    state[row][col] = SHOWN
    if count_neighbors(mined, row, col) == 0:
        for r in range(row - 1, row + 2):
            for c in range(col - 1, col + 2):
                reveal(mined, state, r, c)


def _why(expected: States, mined: Mined, state: States, row: int, col: int) -> str:
    if count_neighbors(mined, row, col):
        return f"The square {(row, col)} has a number, so only that square must be shown."
    opened = {(r, c) for r, c in squares_of(mined) if expected[r][c] != state[r][c]}
    blanks = {square for square in opened if not count_neighbors(mined, *square)}
    beside = {other for blank in blanks for other in around(blank)}
    flags = {(r, c) for r, c in squares_of(mined) if state[r][c] == FLAGGED} & beside
    why = f"The flood must go on to all neighbors of each blank square, here {some_of(blanks)}."
    if opened - blanks:
        why += f" It must show a square with a number, but stop there: {some_of(opened - blanks)}."
    return why + f" It must leave a flag alone: {some_of(flags)}." * bool(flags)


def _hidden(mined: Mined) -> States:
    return [[HIDDEN for _ in row] for row in mined]


def _case(mined: Mined, state: States, row: int, col: int, name: str = "") -> Case:
    part = "flags" if any(FLAGGED in line for line in state) else middle_or_edges(mined, (row, col))
    if part == "middle":  # unless the flood gets to an edge
        after = [line.copy() for line in state]
        reveal(mined, after, row, col)
        opened = [(r, c) for r, c in squares_of(mined) if after[r][c] != state[r][c]]
        part = middle_or_edges(mined, *opened)
    return Case((mined, state, row, col), name=name, part=part)


def _designed(text: str, name: str) -> Case:
    state = [[FLAGGED if flag else HIDDEN for flag in row] for row in drawn(text, "FM")]
    row, col = divmod(text.replace("/", "").index("o"), len(state[0]))
    return _case(drawn(text, "*M"), state, row, col, name)


def _games(mined: Mined) -> Iterator[Case]:
    """Yield the clicks of a game, blanks first, so that later ones meet shown squares."""
    state = _hidden(mined)
    safe = [(row, col) for row, col in squares_of(mined) if not mined[row][col]]
    middle_first = sorted(safe, key=lambda s: (count_neighbors(mined, *s), -s[0] * s[1] % 7))
    for row, col in middle_first:
        if state[row][col] == HIDDEN:
            yield _case(mined, [line.copy() for line in state], row, col)
            reveal(mined, state, row, col)
            if count_neighbors(mined, row, col):
                return


def _cases() -> Iterator[Case]:
    for mined in *every_board([*TINY, (2, 3), (3, 2)], 2), *every_board([(3, 3), (3, 4)], 1):
        safe = (square for square in squares_of(mined) if not mined[square[0]][square[1]])
        yield from (_case(mined, _hidden(mined), row, col) for row, col in safe)
    for design, name in DESIGNED.items():
        yield from (_designed(text, name) for text in dict.fromkeys(turned(design)))
    yield _designed(LARGE, EMPTY)
    for mined in random_boards([(4, 6), (6, 5), (7, 9)], 0.12, 3):
        yield from _games(mined)


REVEAL = Exercise(
    reveal, _cases, changes="state", mistakes=MISTAKES, recursive=True, most_lines=15, why=_why
)
