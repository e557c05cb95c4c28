"""Moodle: the zip of an assignment's submissions, and its worksheet or the course's gradebook."""

import re

from .platform import Origin, Platform
from .roster import NoMatch, Person, Roster
from .sheet import Column, Row, number_in
from .spelling import words

NAME = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
NOT_AN_ITEM = re.compile(r"^Course total|\(Feedback\)$")


def _read_name(part: str) -> Origin | None:
    match = NAME.fullmatch(part)
    return Origin(MOODLE, match["name"], match["id"] or "", match["file"]) if match else None


def _feedback_name(origin: Origin) -> str:
    """Moodle reads the id from after the first underscore."""
    folder = f"{' '.join(words(origin.name.replace('_', ' ')))}_{origin.id}_assignsubmission_file_"
    return f"{folder}/feedback.html" if origin.id else ""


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


def _scale(row: Row) -> list[float | None]:
    return [number_in(step) for step in row["Scale"].splitlines()]


def _refusal(column: Column) -> str:
    if column.sheet.has("Identifier") and column.position != column.sheet.columns.get("grade"):
        return "Moodle reads a worksheet's marks from 'Grade' alone."
    if {step for row in column.sheet.rows for step in _scale(row)} == {None}:
        return "The assignment has a scale of words, so Moodle would ignore a number."
    return "Name the assignment's." if NOT_AN_ITEM.search(column.heading) else ""


def _objection(column: Column, row: Row, mark: float) -> str:
    """Say why Moodle would skip a row without a word, or why the work is not to be marked."""
    maximum = number_in(row["Maximum grade"])
    if row["Grade can be changed"].lower() == "no":
        return "Moodle says that the grade cannot be changed"
    if row["Status"].lower().startswith("draft"):
        return "the work is a draft, which was not submitted"
    if row["Scale"] and mark not in _scale(row):
        return "Moodle ignores a mark that is not in the assignment's scale"
    if maximum is not None and mark > maximum:
        return f"Moodle ignores a mark above the maximum of {maximum:g}"
    return ""


def _advice(column: Column) -> str:
    if not column.sheet.has("Identifier"):
        return ""
    return (
        "Moodle skips anyone whose grade has changed since you downloaded the worksheet. "
        "So download it again before you make a second upload."
    )


MOODLE = Platform(
    name="Moodle",
    read_name=_read_name,
    feedback_name=_feedback_name,
    id_heading="Identifier",
    id_in=_digits,
    text_ids=("ID number", "Email address", "Username"),
    name_headings=("First name", "Last name", "Surname", "Full name"),
    other_headings=(
        *("Status", "Group", "Maximum grade", "Grade can be changed"),
        *("Last modified (submission)", "Last modified (grade)"),
        *("Institution", "Department", "Last downloaded from this course"),
    ),
    title_ending=r" \(Real\)$",
    rows_of=_rows_of,
    refusal=_refusal,
    objection=_objection,
    is_late=lambda row: bool(re.search(r"\blate\b", row["Status"])),
    advice=_advice,
    blanks=("-",),
)
