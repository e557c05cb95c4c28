"""Blackboard: the zip of an assignment's attempts, and the Grade Center's export."""

import re

from .platform import Origin, Platform
from .roster import Person, Roster
from .sheet import Column, Row, number_in

NAME = re.compile(
    r"(?P<name>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|(?P<receipt>\.txt))"
)
RECEIPT = re.compile(r"Name: (?P<name>.*) \((?P<id>[^()]+)\)")
POINTS = re.compile(r"\[Total Pts: ([\d.,]+)", re.IGNORECASE)


def _read_name(part: str) -> Origin | None:
    match = NAME.fullmatch(part)
    if not match:
        return None
    assignment, username = match["name"].split("_", maxsplit=1)
    if "_" in username:  # only the receipt can say where the assignment's name ends
        assignment = username = ""
    return Origin(
        BLACKBOARD,
        username or match["name"],
        username,
        match["file"] or "",
        assignment=assignment,
        time=match["time"],
        is_receipt=bool(match["receipt"]),
    )


def _read_receipt(origin: Origin, text: str) -> Origin:
    """Add the full name and the username from the receipt's first line."""
    match = RECEIPT.match(text)
    if not match:
        return origin
    assignment = origin.assignment or origin.name.removesuffix(f"_{match['id']}")
    return origin._replace(name=match["name"], id=match["id"], assignment=assignment)


def _rows_of(roster: Roster, person: Person) -> list[Row]:
    if person.id:
        return roster.rows_with_id("Username", person.id)
    # Without a receipt, the username in a name such as Lab_2_s_one may follow any underscore.
    endings = [person.name[match.end() :] for match in re.finditer("_", person.name)]
    return [row for end in endings for row in roster.rows_where("Username", str.lower, end)]


def _refusal(column: Column) -> str:
    if "[total pts: up to" in column.heading.lower():
        return "Blackboard calculates it from other columns. Name the assignment's."
    return ""


def _maximum(column: Column) -> float | None:
    match = POINTS.search(column.heading)
    return number_in(match[1]) if match else None


def _advice(column: Column) -> str:
    if "percentage]" not in column.heading.lower():
        return ""
    return (
        "Do not upload it yet: this column shows percentages, so Blackboard may read 8 points as "
        "8%. Set the column's Primary Display to Score first."
    )


BLACKBOARD = Platform(
    name="Blackboard",
    read_name=_read_name,
    read_receipt=_read_receipt,
    has_unique_ids=True,
    id_heading="Username",
    text_ids=("Username", "Student ID"),
    name_headings=("First Name", "Last Name"),
    other_headings=("Last Access", "Availability", "Grading Notes", "Feedback to Learner"),
    title_ending=r" \[Total Pts:.*",
    rows_of=_rows_of,
    refusal=_refusal,
    maximum=_maximum,
    advice=_advice,
    blanks=("Needs Grading", "Needs Marking", "In Progress"),
)
