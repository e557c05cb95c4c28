"""What the feedback pages share."""

from collections.abc import Iterable
from html import escape
from itertools import count

from ...lessons.checking.report_html import colored_sign, unseen
from ...lessons.checking.report_style import PAGE
from ..hand_ins.students import Student
from ..platforms.spelling import words

LONGEST_NAME = 50  # characters, of up to four bytes each
# Windows takes these names for devices, whatever their ending.
DEVICES = [
    "aux",
    "con",
    "nul",
    "prn",
    *(f"{port}{n}" for port in ("com", "lpt") for n in range(10)),
]

# A report's HTML comes from the process that ran the student's code, so the browser is told to
# run and to fetch nothing.
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; form-action 'none'"


def page(title: str, body: str, style: str = "") -> str:
    """Return a whole page, which needs no other file."""
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title><style>{PAGE}{style}</style></head>\n"
        f"<body><main><h1>{escape(title)}</h1>\n{body}\n</main></body></html>\n"
    )


def table(headings: list[str], rows: list[list[str]]) -> str:
    """Return a table whose headings are text, and whose cells are HTML."""
    html = "<tr>" + "".join(f"<th>{escape(heading)}</th>" for heading in headings) + "</tr>\n"
    for row in rows:
        html += "<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>\n"
    return f'<div class="wide" tabindex="0"><table>{html}</table></div>'


def sign(passed: bool | None) -> str:
    """Return a tick, a cross, or a dash for what was not marked."""
    if passed is None:
        return "–" + unseen(" not marked")
    return colored_sign("passed" if passed else "failed")


def file_names(students: Iterable[Student], taken_name: str) -> list[str]:
    """Return a different name for each student's page."""
    files, taken = [], {taken_name, *(f"{device}.html" for device in DEVICES)}
    for student in students:
        stem = "_".join(dict.fromkeys(words(f"{student.name} {student.id}")))
        stem = stem[-LONGEST_NAME:] or "student"
        names = (f"{stem}-{number}.html" if number > 1 else f"{stem}.html" for number in count(1))
        files.append(next(name for name in names if name.lower() not in taken))
        taken.add(files[-1].lower())  # Windows and macOS ignore letter case
    return files


def full_name(student: Student) -> str:
    name, number = student.real_name, student.id
    return f"{name} ({number})" if name and number and name != number else name or number
