"""Reads the rows of the staff's sheets, and makes a blank one."""

import csv
import io
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ...model.formats.files import naming_the_file, read_at_most
from ...model.wording import listed
from ..hand_ins.students import Student
from ..platforms.sheet import MAX_BYTES, WORKBOOKS, Sheet, as_csv, as_text
from ..platforms.spelling import readable

COLUMNS = "id", "student", "item", "points", "comment"
HEADINGS = f"A staff sheet has the headings {listed(COLUMNS)}."
BLANK_NAME = "blank.csv"  # in a folder


class StaffRow(NamedTuple):
    """One row, as it was typed."""

    place: str  # the file and the row's number
    id: str
    student: str
    item: str
    points: str
    comment: str


def place_for_a_blank_sheet(path: Path) -> Path | None:
    """Return the file to write if there is no sheet yet. A name with no ending is a folder's."""
    if path.is_dir() or not (path.exists() or path.suffix):
        return None if _files_in(path) else path / BLANK_NAME
    if not path.exists() and path.suffix.lower() != ".csv":
        raise ValueError(f"There is no {path}. For a blank sheet, give a name that ends in .csv.")
    return None if path.exists() else path


def blank_sheet(students: Sequence[Student], items: Sequence[str]) -> bytes:
    """Return a row for each item of each hand-in. Partners share those, and a module needs none."""
    owners = [student for student in students if not student.partner_of]
    modules = {path for student in owners for file in student.files for path in file.modules}
    rows = []
    for student in owners:
        if student.files and all(file.path in modules for file in student.files):
            continue
        name = student.real_name if student.id else student.name
        who = {"id": as_text(student.id), "student": as_text(name)}
        rows += [who | {"item": as_text(item)} for item in items or [""]]
    return as_csv(COLUMNS, rows)


def read_sheets(path: Path) -> list[StaffRow]:
    """Return the rows of a sheet, or of each one in a folder."""
    rows: list[StaffRow] = []
    for file in [path] if path.is_file() else _files_in(path):
        for name, data in _tables_in(file):
            with naming_the_file(name):
                rows += _rows_of(name, Sheet(data, COLUMNS[:2], HEADINGS))
    return rows


def _files_in(folder: Path) -> list[Path]:
    """Return every file in or below a folder, but for hidden ones and Excel's locks."""
    files = [file for file in sorted(folder.rglob("*")) if file.is_file()]
    hidden = ".", "~$", "__MACOSX", "desktop.ini", "Thumbs.db"
    return [f for f in files if not any(p.startswith(hidden) for p in f.relative_to(folder).parts)]


def _tables_in(file: Path) -> Iterator[tuple[str, bytes]]:
    """Yield a CSV file, or each worksheet of a workbook as one, with a name for messages."""
    with naming_the_file(file):
        data = read_at_most(file, MAX_BYTES)
        worksheets = _worksheets_in(data) if data.startswith(WORKBOOKS) else {"": data}
    for title, table in worksheets.items():
        yield f"{file}, sheet '{title}'" if len(worksheets) > 1 else str(file), table


def _worksheets_in(data: bytes) -> dict[str, bytes]:
    from openpyxl import load_workbook  # slow to import, and seldom needed

    try:
        workbook = load_workbook(io.BytesIO(data), data_only=True)
    except Exception:  # each way to be damaged has an error of its own
        raise ValueError("This cannot be read. Save it as .xlsx, or as 'CSV UTF-8'.") from None
    tables = {}
    for worksheet in workbook.worksheets:
        text = io.StringIO()
        csv.writer(text).writerows(worksheet.values)
        if text.getvalue().strip(",\r\n"):
            tables[worksheet.title] = text.getvalue().encode()
    return tables


def _rows_of(name: str, sheet: Sheet) -> Iterator[StaffRow]:
    if lacking := [heading for heading in ("item", "points") if not sheet.has(heading)]:
        raise ValueError(f"There is no column {listed(map(repr, lacking), 'or')}. {HEADINGS}")
    for row in sheet.rows_too_long():
        raise ValueError(
            f"Row {row.number} has more cells than there are headings. "
            "Put quotes around a cell that has a comma in it."
        )
    for row in sheet.rows:
        cells = [row[heading] for heading in COLUMNS[:-1]] + [row["comment"] or row["comments"]]
        yield StaffRow(f"{name}, row {row.number}", *map(readable, cells))
