"""Canvas: the zip of an assignment's submissions, and the gradebook's CSV."""

import re
from collections import Counter
from itertools import takewhile

from .platform import Download, Origin, People, Platform
from .roster import NoMatch, Person, Roster
from .sheet import Column, Row, number_in
from .spelling import letters

FILE = r"(?:(?P<upload>[1-9]\d*)_(?P<file>.+)|text\.html|link\.html)"
WORD = r"[-_a-z0-9\x80-\U0010ffff]"  # Canvas keeps the vowel signs that \w leaves out
NAME = re.compile(rf"(?P<name>{WORD}+?)_(?P<late>LATE_|late_)?(?P<id>\d+)_{FILE}")
ANONYMOUS_NAME = re.compile(rf"(?P<late>LATE_)?(?P<name>anon_[A-Za-z0-9]{{5}})(?P<id>)_{FILE}")
SHORT_NUMBER = 100  # a person is more likely than Canvas to have written a number below this
MAX_FILES_OF_ONE_STUDENT = 3  # in a download that holds nobody else
POINTS_ROW = "Points Possible"
TOTAL = re.compile(r"(Current|Final) (Score|Points|Grade)|Override (Score|Grade)")
DECIMAL = re.compile(r"\d+(?P<point>[.,])\d\d")
FRESH_EXPORT = (
    "The other assignments are left out. In this one, Canvas also takes each unfilled cell as it "
    "was exported, so use a fresh export if anyone has entered a mark since."
)
EXCUSED = ("EX", "N/A")  # for a student who does not have this assignment


def _read_name(part: str) -> Origin | None:
    match = ANONYMOUS_NAME.fullmatch(part) or NAME.fullmatch(part)
    # Canvas makes no folders, and gradebook_... is the name of Blackboard's whole download.
    if not match or "." not in part or part.startswith("gradebook_"):
        return None
    is_late, upload = bool(match["late"]), int(match["upload"] or 0)
    return Origin(CANVAS, match["name"], match["id"], match["file"] or "", is_late, upload)


def _readings(origin: Origin) -> list[Origin]:
    """Return each way to read a name: a_2_3_4_b.py is user 2's, or group a_2's and user 3's.

    There is no third way, because Canvas takes the underscores off a number inside a name.
    """
    match = re.fullmatch(FILE, origin.file)
    if not match or not origin.id or origin.is_late:
        return [origin]
    name, upload = f"{origin.name}_{origin.id}", int(match["upload"] or 0)
    return [origin, Origin(CANVAS, name, str(origin.upload), match["file"] or "", upload=upload)]


def _read_together(download: Download, people: People) -> Download:
    """Choose each name's likeliest reading, by the gradebook and by the other names."""
    readings = {origin: _readings(origin) for origin in download.values()}
    certain = {(ways[0].name, ways[0].id) for ways in readings.values() if len(ways) == 1}
    uploads = Counter((way.name, way.upload) for ways in readings.values() for way in ways)
    namesakes = Counter(origin.name for origin, ways in readings.items() if len(ways) > 1)

    def is_in_gradebook(way: Origin) -> bool:
        return letters(way.name) in people.get(way.id, ())

    def likelihood(way: Origin) -> tuple[int, ...]:
        return (
            is_in_gradebook(way),
            way.id in people,
            (way.name, way.id) in certain,
            -sum(0 < number < SHORT_NUMBER for number in (int(way.id or 0), way.upload)),
            not way.upload or uploads[way.name, way.upload] == 1,
            # When in doubt, two files are two people's.
            way not in readings or namesakes[way.name] == 1,
        )

    chosen = {path: max(readings[origin], key=likelihood) for path, origin in download.items()}
    is_confirmed = all(map(is_in_gradebook, chosen.values()))
    return chosen if is_confirmed or not _only_resembles_canvas(chosen) else {}


def _only_resembles_canvas(download: Download) -> bool:
    """Notice names such as lab_2_2030_one.ipynb, which would make one student of a class."""
    files = set(download.values())
    uploads = [(origin.name, origin.upload) for origin in files if origin.upload]
    if len(set(uploads)) < len(uploads):  # Canvas never gives two files one number
        return True
    ids = {origin.id or origin.name for origin in files}
    if len(ids) != 1:
        return False
    # Everything would be one student's, so the rest must look right too.
    folders = {tuple(takewhile(lambda part: not _read_name(part), path.parts)) for path in download}
    return len(ids.pop()) == 1 or len(folders) > 1 or len(download) > MAX_FILES_OF_ONE_STUDENT


def _feedback_name(origin: Origin) -> str:
    """Canvas takes the first two numbers between underscores for the user and the upload."""
    name = re.sub(r"_(?=\d+(_|$))", "", origin.name) if origin.id else origin.name
    name = f"student{name}" if name.split("_")[0].isdecimal() and origin.id else name
    file = origin.file.replace("link", "ln")  # it would take that for a web address
    parts = filter(None, [name, origin.id, str(origin.upload), file])
    return "_".join(parts) if origin.upload else ""


def _rows_of(roster: Roster, person: Person) -> list[Row]:
    if not person.id:
        raise NoMatch("the download is anonymous")
    return roster.rows_with_id("ID", person.id)


def _points_possible(column: Column) -> str:
    return next((column.cell(row) for row in column.sheet.rows if POINTS_ROW in row.cells), "")


def _refusal(column: Column) -> str:
    points = _points_possible(column)  # "(read only)" is in the language of whoever exported it
    if TOTAL.search(column.heading) or (points and not re.search(r"\d", points)):
        return "Canvas takes it for a total. Name the assignment's."
    return ""


def _decimal_point(column: Column) -> str:
    """Follow the export, since Canvas reads both a point and a comma."""
    for row in column.sheet.rows:
        for cell in row.cells:
            if cell != row["Section"] and (match := DECIMAL.fullmatch(cell)):
                return match["point"]
    # Spreadsheets put semicolons between cells where the comma is the decimal point.
    return "," if column.sheet.delimiter == ";" else "."


def _objection(column: Column, row: Row, mark: float) -> str:
    return f"the cell says {column.cell(row)}" if column.cell(row) in EXCUSED else ""


def _remark(roster: Roster, row: Row, person: Person) -> str:
    if person.id and roster.names(row) and not roster.has_name(row, person.name):
        return "Matched by id, although the gradebook has another name"
    return ""


CANVAS = Platform(
    name="Canvas",
    read_name=_read_name,
    read_together=_read_together,
    feedback_name=_feedback_name,
    copy_ending=r"-\d+$",
    id_heading="ID",
    text_ids=("SIS User ID", "SIS Login ID"),
    name_headings=("FirstName", "LastName", "Student"),
    other_headings=("Section", "Integration ID", "Root Account"),
    title_ending=r" \(\d+\)$",
    rows_of=_rows_of,
    refusal=_refusal,
    maximum=lambda column: number_in(_points_possible(column)),
    objection=_objection,
    remark=_remark,
    decimal_point=_decimal_point,
    advice=lambda column: FRESH_EXPORT,
    keeps_only=("Section", "Integration ID", "Root Account"),
)
