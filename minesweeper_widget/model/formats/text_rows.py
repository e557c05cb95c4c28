"""Splits text into rows of cells, however a person or a spreadsheet has separated them."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from .. import validate
from ..wording import plural

MAX_TEXT = 20_000_000  # bytes or characters: room for 1,000×1,000 cells of FALSE in UTF-16
WORDS = ("TRUE", "FALSE")

BoardText = str | Sequence[str]  # one string, or a string for each row


class Line(NamedTuple):
    """One line of text, with its number for error messages."""

    number: int
    text: str


class TextRow(NamedTuple):
    """The cells of one row, with the number of the line that they were on."""

    line: int
    cells: list[str]


def as_text(text: BoardText) -> str:
    """Return a string, or a list of rows, as one string in which each line ends at a newline."""
    if isinstance(text, list | tuple) and all(isinstance(row, str) for row in text):
        text = "\n".join(row.rstrip("\r\n") for row in text)
    if not isinstance(text, str):
        raise TypeError(f"Expected text such as '*../...', or a list of rows, not {text!r:.60}.")
    if len(text) > MAX_TEXT:
        raise ValueError(f"The text is too large: the limit is {MAX_TEXT:,} characters.")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def lines_of(text: str, first: int = 1) -> list[Line]:
    """Return the numbered lines. A slash ends a line too."""
    if text.count("\n") + text.count("/") > 10 * validate.MAX_SIDE:
        raise ValueError(f"There are too many lines: a board has {validate.MAX_SIDE} rows at most.")
    return [Line(*pair) for pair in enumerate(re.split(r"/ *\n|/|\n", text), start=first)]


def trimmed(lines: Sequence[Line], blanks: str | None = None) -> list[Line]:
    """Return the lines without those at either end that hold only blanks."""
    kept = [index for index, line in enumerate(lines) if line.text.strip(blanks)]
    if not kept:
        raise ValueError("The text is empty. Write a line of marks for each row.")
    return list(lines[kept[0] : kept[-1] + 1])


def split_rows(lines: Sequence[Line]) -> list[TextRow]:
    """Return the cells of each line, which are empty where a spreadsheet left them so."""
    text = "".join(line.text for line in lines)
    if delimiter := next((mark for mark in ",;" if mark in text), None):
        return [_split_at_delimiter(line, delimiter) for line in trimmed(lines)]
    if '"' in text or _is_tab_separated(lines, text):
        return [_split_at_delimiter(line, "\t") for line in trimmed(lines, " ")]
    lines = trimmed(lines)
    if not re.search(r"[^*xX\s]", text) and len({_indent(line) for line in lines}) > 1:
        raise ValueError(
            f"The spaces from line {lines[0].number} on could be safe squares or only indentation. "
            "Write . for a safe square."
        )
    return [TextRow(line.number, _split_at_spaces(line)) for line in lines]


def read_lines_of_marks(text: BoardText, marks: str) -> tuple[str, ...]:
    """Return the lines of a rectangle in which each character is one of these marks."""
    rows = [
        TextRow(line.number, list(line.text.strip())) for line in trimmed(lines_of(as_text(text)))
    ]
    check_marks(rows, list(marks), f"Use one of {' '.join(marks)}")
    check_rectangle(rows)
    return tuple("".join(row.cells) for row in rows)


def check_rectangle(rows: Sequence[TextRow]) -> tuple[int, int]:
    """Return the rows and columns, refusing ragged rows."""
    first = rows[0]
    for row in rows:
        if not row.cells:
            raise ValueError(f"Line {row.line} is blank, in the middle of the board.")
        if len(row.cells) != len(first.cells):
            raise ValueError(
                f"Line {row.line} has {plural(len(row.cells), 'square')}, "
                f"but line {first.line} has {len(first.cells)}."
            )
    return validate.size(len(rows), len(first.cells))


def check_marks(rows: Sequence[TextRow], allowed: Sequence[str], advice: str) -> None:
    """Refuse a cell that is not among those allowed."""
    for row in rows:
        if unknown := set(row.cells).difference(allowed):
            col = min(map(row.cells.index, unknown))
            where = f"line {row.line}, column {col + 1}"
            raise ValueError(f"Unknown mark {row.cells[col][:20]!r} at {where}. {advice}")


def _is_tab_separated(lines: Sequence[Line], text: str) -> bool:
    """Tell a spreadsheet's tabs, which may stand around empty cells, from mere white space."""
    if "\t" not in text:
        return False
    rows = [line.text.strip(" ") for line in trimmed(lines, " ")]
    cells = [cell.strip() for row in rows for cell in row.split("\t")]
    if any(len(cell) > 1 and cell.upper() not in WORDS for cell in cells):
        return False
    if not {".", "-", "0", "FALSE"}.intersection(map(str.upper, cells)):
        return True  # nothing else could stand for a safe square
    if any(re.search(r"\t *\t", row.strip()) for row in rows):
        return True
    is_margin = all(row.startswith("\t") for row in rows) or all(row.endswith("\t") for row in rows)
    return len({row.count("\t") for row in rows}) == 1 and not is_margin


def _split_at_delimiter(line: Line, delimiter: str) -> TextRow:
    text = line.text.strip(" " if delimiter == "\t" else None)
    try:
        cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error as error:
        raise ValueError(f"Line {line.number} cannot be read as cells: {error}.") from None
    return TextRow(line.number, [_words_in_capitals(cell.strip()) for cell in cells])


def _split_at_spaces(line: Line) -> list[str]:
    words = [_words_in_capitals(word) for word in line.text.split()]
    if any(word in WORDS for word in words) or all(len(word) == 1 for word in words):
        return words
    if len(words) > 1 and not any(word.isalpha() for word in words if len(word) > 3):
        raise ValueError(
            f"Line {line.number} has spaces between some squares but not others, "
            "so they could be squares or gaps. Write . for a safe square."
        )
    return words if len(words) > 1 else list(words[0])


def _words_in_capitals(cell: str) -> str:
    return cell.upper() if len(cell) > 1 and cell.upper() in WORDS else cell


def _indent(line: Line) -> int:
    return len(line.text) - len(line.text.lstrip())
