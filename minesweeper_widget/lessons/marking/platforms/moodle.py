"""Moodle: the zip of an assignment's submissions, and its worksheet or the course's gradebook."""

import re

from .platform import LATE, Origin, Platform
from .roster import NoMatch, Person, Roster
from .sheet import Column, Row, number_in

NAME = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")


def _read_name(part: str) -> Origin | None:
    match = NAME.fullmatch(part)
    return Origin(MOODLE, match["name"], match["id"] or "", match["file"]) if match else None


def _rows_of(roster: Roster, person: Person) -> list[Row]:
    rows = roster.rows_where("Identifier", _digits, person.id)
    # A group's folder has the group's number, which may also be some participant's.
    if len(rows) == 1:
        name = person.name.removeprefix(f"{rows[0]['Group']}-")
        if name != "Participant" and not roster.has_name(rows[0], name):
            raise NoMatch(f"row {rows[0].number} has that number, but not that name")
    return rows


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)


def _maximum(column: Column) -> float | None:
    return number_in(column.sheet.rows[0]["Maximum grade"])


MOODLE = Platform(
    name="Moodle",
    read_name=_read_name,
    id_heading="Identifier",
    text_ids=("ID number", "Email address", "Username"),
    name_headings=("First name", "Last name", "Surname", "Full name"),
    other_headings=(
        *("Status", "Group", "Maximum grade", "Grade can be changed"),
        *("Last modified (submission)", "Last modified (grade)"),
    ),
    title_ending=r" \(Real\)$",
    rows_of=_rows_of,
    maximum=_maximum,
    remark=lambda roster, row, person: LATE if re.search(r"\blate\b", row["Status"]) else "",
    blanks=("-",),
)
