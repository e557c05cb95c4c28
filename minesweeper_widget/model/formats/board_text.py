"""Reads a board in any of the forms that people type and save. docs/files.md lists them."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from difflib import get_close_matches
from typing import NamedTuple

from ..squares import Square, around
from ..wording import plural
from . import text_rows
from .text_rows import WORDS, Line, TextRow, check_marks, split_rows, trimmed

MINES, SAFE, COUNTS = "*xX", ".-", "012345678"
MAX_TITLE = 2000
SIZE_LINE = re.compile(r"\s*([0-9]{1,9})\s+([0-9]{1,9})\s*")


class Reading(NamedTuple):
    """The size and the mines that were read from a board's text."""

    rows: int
    cols: int
    mines: frozenset[Square]


def read_board(source: str | Sequence[str]) -> Reading:
    """Return the size and the mines, or raise a `ValueError` that gives the cause and the line."""
    lines, is_list = _lines_below_title(text_rows.as_text(source)), not isinstance(source, str)
    for read_form in FORMS.values():
        reading = read_form(lines, is_list)
        if reading:
            return reading
    return _read_marks(split_rows(lines))


def _read_mines_and_spaces(lines: list[Line], is_list: bool) -> Reading | None:
    """Read Exercism's form, in which each space is a safe square."""
    if any(line.text.strip("* ") for line in lines):
        return None
    texts = {line.text for line in lines if line.text}
    if not lines[0].text and len(texts) == 1 and re.fullmatch(r" +\*+", texts.pop()):
        number = trimmed(lines)[0].number
        raise ValueError(f"The spaces on line {number} could be safe squares or only indentation.")
    lines = trimmed(lines, blanks="")
    is_rectangle = len(lines) > 1 and len({len(line.text) for line in lines}) == 1
    if not (is_list or is_rectangle):
        trimmed(lines)  # a stray space or two is an empty text, not a board
    return _read_marks([TextRow(line.number, list(line.text.replace(" ", "."))) for line in lines])


def _refuse_spaces_as_squares(lines: list[Line], is_list: bool) -> None:
    """Refuse spaces that look like part of the grid. Beside other marks, spaces are dropped."""
    lines = trimmed(lines, blanks="")
    if len({len(line.text) for line in lines}) > 1:
        return
    is_counts = is_list and not any(line.text.strip("* 12345678") for line in lines)
    for number, text in lines:
        if not text.strip(" ") or (is_counts and text != text.strip(" ")):
            raise ValueError(
                f"The spaces on line {number} could be safe squares or only a margin. "
                "Write . for a safe square."
            )


def _read_size_and_grid(lines: list[Line], is_list: bool) -> Reading | None:
    """Read the kata's form. With spaces between its squares, the header may be a row of counts."""
    header, *rest = trimmed(lines)
    if not rest:
        return None
    grid = trimmed(rest)
    if not (SIZE_LINE.fullmatch(header.text) and re.fullmatch(r"[*.\s]+", grid[0].text)):
        if grid[-1].text.split() == ["0", "0"] and re.fullmatch(r"\s*[*.]+\s*", header.text):
            raise ValueError(f"Line {grid[-1].number} closes with 0 0, but no line gives the size.")
        return None
    as_counts = None
    if len(grid[0].text.split()) == 2:
        with suppress(ValueError):
            as_counts = _read_marks(split_rows([header, *grid]))
    try:
        reading = _read_grid_of_size(header, grid)
    except ValueError:
        if as_counts is None:
            raise
        return as_counts
    if as_counts:
        raise ValueError(f"Line {header.number} could be the board's size or a row of counts.")
    return reading


# Tried in this order. Each reads its own form, refuses it, or returns None for any other text.
# Text of none of these forms is plain rows of marks.
FORMS: dict[str, Callable[[list[Line], bool], Reading | None]] = {
    "only mines and spaces": _read_mines_and_spaces,
    "other marks, with spaces that could be squares": _refuse_spaces_as_squares,
    "a line with the size, and a grid below it": _read_size_and_grid,
}


def _lines_below_title(text: str) -> list[Line]:
    start = len(text) - len(text.lstrip())
    first, _, rest = text[start:].partition("\n")
    if rest.strip(" \n") and _is_title(first.strip(), rest.lstrip().partition("\n")[0]):
        return text_rows.lines_of(rest, first=text.count("\n", 0, start) + 2)
    return text_rows.lines_of(text)


def _is_title(line: str, below: str) -> bool:
    """Return whether a line is mostly words, and surely not a row with slips in it."""
    if len(line) > MAX_TITLE:
        return False
    words = re.findall(r"[^\W\d_]+", line.upper())
    letters = sum(len(word.replace("X", "")) for word in words)
    has_a_word = any(len(set(word) - {"X"}) > 1 for word in words)
    is_wordy = has_a_word and letters > sum(map(line.count, MINES + SAFE))
    return is_wordy and not _is_like_a_row(line, words, below.strip())


def _is_like_a_row(line: str, words: list[str], below: str) -> bool:
    truths = [word for word in words if get_close_matches(word, WORDS, cutoff=0.7)]
    if 2 * len(truths) >= len(words):
        return True
    cells = [cell.strip(' "') for cell in re.split(r"[,;\t]", line)]
    if len(cells) > 1:
        is_as_wide = len(cells) == len(re.split(r"[,;\t]", below))
        is_in_cells = is_as_wide and any(cells[1:]) and ", " not in line
        return is_in_cells or not set(MINES + SAFE + COUNTS).isdisjoint(cells)
    if len(parts := line.split()) > 1:
        return sum(part in list(MINES + SAFE) for part in parts) >= len(parts) / 2
    has_bits = len(line) == len(below) and not set(line).isdisjoint("01")
    return has_bits or "*" in line or line[0] in SAFE or line[-1] in SAFE


def _read_grid_of_size(header: Line, lines: list[Line]) -> Reading:
    if lines[-1].text.split() == ["0", "0"]:
        lines = lines[:-1]
    rows = split_rows(lines)
    check_marks(rows, "*.", "Below a line with the size there is one board, of * and . alone.")
    reading, said = _read_marks(rows), tuple(map(int, header.text.split()))
    if said != (reading.rows, reading.cols):
        raise ValueError(
            f"Line {header.number} gives the size as {said[0]}×{said[1]}, "
            f"but the board below is {reading.rows}×{reading.cols}."
        )
    return reading


def _read_marks(rows: list[TextRow]) -> Reading:
    marks = {cell for row in rows for cell in row.cells}
    mine_marks: Sequence[str] = MINES
    if marks.intersection(WORDS):
        check_marks(rows, [*WORDS, ""], "Beside TRUE and FALSE there can be no other mark.")
        mine_marks = ["TRUE"]
    elif marks <= {"0", "1", ""}:
        mine_marks = "1"
    else:
        check_marks(rows, [*MINES, *SAFE, *COUNTS, ""], "Use * for a mine and . for a safe square.")
    size, mined = text_rows.check_rectangle(rows), set(mine_marks)
    if "" in marks and marks.intersection([*SAFE, "0", "FALSE"]):
        _refuse_margins(rows)
    mines = frozenset(
        (r, c) for r, row in enumerate(rows) for c, cell in enumerate(row.cells) if cell in mined
    )
    if mine_marks == MINES and marks.intersection(COUNTS):
        _check_counts(rows, mines)
    return Reading(*size, mines)


def _refuse_margins(rows: list[TextRow]) -> None:
    """Refuse an empty row or column that could be either safe squares or a margin.

    That is in doubt where every other safe square is written out.
    """
    filled = [row for row in rows if any(row.cells)]
    columns = zip(*(row.cells for row in filled), strict=True)
    if all(all(column) or not any(column) for column in columns):
        row = next((row for row in rows if not any(row.cells)), rows[0])
        raise ValueError(
            f"The empty cells at line {row.line}, column {row.cells.index('') + 1} could be safe "
            "squares or a margin. Fill them in, or delete them."
        )


def _check_counts(rows: list[TextRow], mines: frozenset[Square]) -> None:
    for r, row in enumerate(rows):
        for c, cell in enumerate(row.cells):
            if cell.isdigit() and int(cell) != (count := len(mines.intersection(around((r, c))))):
                raise ValueError(
                    f"The count at line {row.line}, column {c + 1} is {cell}, "
                    f"but that square touches {plural(count, 'mine')}."
                )
