"""A CSV file that is read by its headings, and written again in the form that it came in."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from json import detect_encoding
from typing import NamedTuple

from ...model.wording import listed
from .spelling import letters

MAX_BYTES = 50_000_000
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx and .ods start, and Excel's old .xls


@dataclass(eq=False)
class Row:
    """One row under the headings. `row["Status"]` is empty if there is no such column."""

    number: int  # as a spreadsheet shows it
    cells: list[str]
    columns: Mapping[str, int]

    def __getitem__(self, heading: str) -> str:
        index = self.columns.get(letters(heading))
        return "" if index is None else self.cells[index]


class Sheet:
    """The table in a file. It starts at the first row to have one of the headings in `ids`.

    `advice` says what to do about a file with no such row.
    """

    def __init__(self, data: bytes, ids: Sequence[str], advice: str) -> None:
        self._encoding = detect_encoding(data)
        # Bytes that are not UTF-8, as in Excel's "ANSI", are written back as they came.
        text = data.decode(self._encoding, errors="surrogateescape")
        self._line_end = next(iter(re.findall(r"\r\n?|\n", text)), "\n")
        self._quotes_all = text.startswith('"')
        self.delimiter, lines, start = _find_table(text, ids, advice)
        self.headings = lines[start]
        self.columns = {letters(text): i for i, text in reversed(list(enumerate(self.headings)))}
        self.rows = []
        for number, cells in enumerate(lines[start + 1 :], start + 2):
            if any(cells):  # a spreadsheet may leave out the empty cells at the end of a row
                padding = [""] * (len(self.headings) - len(cells))
                self.rows.append(Row(number, cells + padding, self.columns))

    def rows_too_long(self) -> list[Row]:
        return [row for row in self.rows if any(row.cells[len(self.headings) :])]

    def has(self, heading: str) -> bool:
        return letters(heading) in self.columns

    def as_bytes(self, lines: Iterable[Iterable[str]]) -> bytes:
        """Return a file with other cells, but this one's delimiter, line ends and encoding."""
        text = io.StringIO()
        csv.writer(
            text,
            delimiter=self.delimiter,
            lineterminator=self._line_end,
            quoting=csv.QUOTE_ALL if self._quotes_all else csv.QUOTE_MINIMAL,
        ).writerows(lines)
        return text.getvalue().encode(self._encoding, errors="surrogateescape")


class Column(NamedTuple):
    """One column of a sheet."""

    sheet: Sheet
    position: int
    heading: str

    def cell(self, row: Row) -> str:
        return row.cells[self.position]


def number_in(text: str) -> float | None:
    """Return the number in a cell, in which a comma is for thousands or else for decimals."""
    try:
        return float(re.sub(r",(?=\d{3})", "", text).replace(",", "."))
    except ValueError:
        return None


def as_text(cell: str) -> str:
    """Keep a spreadsheet from taking a cell for a formula."""
    is_formula = cell.startswith(("\t", "\r")) or cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell


def as_csv(columns: Sequence[str], rows: Iterable[Mapping[str, str]]) -> bytes:
    """Return a new file, with the byte-order mark that Excel needs to read UTF-8."""
    text = io.StringIO()
    writer = csv.DictWriter(text, columns)
    writer.writerow({column: as_text(column) for column in columns})
    writer.writerows(rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _find_table(text: str, ids: Sequence[str], advice: str) -> tuple[str, list[list[str]], int]:
    """Return the delimiter, each line's cells, and which line has the headings."""
    csv.field_size_limit(MAX_BYTES)  # one cell may hold a whole essay
    wanted = set(map(letters, ids))
    for delimiter in ",;\t":
        file = io.StringIO(text, newline="")
        reader = csv.reader(file, delimiter=delimiter, skipinitialspace=True)
        try:
            lines = [[cell.strip() for cell in cells] for cells in reader]
        except csv.Error as error:
            raise ValueError(f"Line {reader.line_num} cannot be read as CSV ({error}).") from None
        for start, cells in enumerate(lines):
            if len(cells) > 1 and wanted.intersection(map(letters, cells)):
                return delimiter, lines, start
    raise ValueError(
        f"There is no column of ids, such as {listed(map(repr, ids[:3]), 'or')}. {advice}"
    )
