"""The table of marks."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..model.wording import listed
from .final_mark import FinalMark
from .hand_ins.found import HandIn
from .hand_ins.students import Student, notes_on
from .platforms.sheet import as_text
from .scheme import Marks, Scheme

SHARES = "shares the hand-in of "  # how a partner's notes begin

WAITING = "not marked yet: "  # in the notes, before items of the rubric

TableRow = dict[str, str]


class MarksTable(NamedTuple):
    """The columns and the rows of marks.csv."""

    columns: list[str]
    rows: list[TableRow]


def mark_column(scheme: Scheme) -> str:
    return "final mark" if "mark" in scheme.points else "mark"  # an exercise may have that name


def table_of(
    scheme: Scheme,
    students: Sequence[Student],
    marks: Mapping[HandIn, Marks],
    finals: Sequence[FinalMark] = (),
    items: Sequence[str] = (),
) -> MarksTable:
    """Return a row for each file that was marked, and for each partner. `items` are the staff's.

    A student's mark stands once, in the row of the first file that counts.
    """
    columns = ["file", *scheme.points, "total", "notes", "student", "id"]
    columns += ["rules"] if scheme.is_project else []
    columns += [*items, mark_column(scheme)]
    more_notes = notes_on(students)
    owners = {hand_in: student for student in students for hand_in in student.files}
    imported = {module for hand_in in marks for module in hand_in.modules}
    finals_by_file = defaultdict(list)
    for final in finals:
        finals_by_file[next(iter(final.result.marks))].append(final)

    rows = []
    for hand_in, earned in marks.items():
        path = hand_in.path
        place = [f"in {path.parent}/"] if path.parent.name else []
        modules = [f"imports {module.name}" for module in hand_in.modules]
        modules += ["a module that another file imports"] if path in imported else []
        notes = [*place, *more_notes.get(hand_in, []), *modules, *earned.notes]
        row = {"file": as_text(path.name), **_checkers_cells(earned, scheme)}
        if hand_in not in finals_by_file:
            rows.append(row | _who(owners[hand_in], notes))
        for final in finals_by_file.get(hand_in, []):
            owner = final.student.partner_of
            own_notes = [SHARES + owner.label] if owner else notes
            cells = _who(final.student, own_notes + _what_changed(final, scheme))
            cells |= {item: f"{final.by_staff[item]:g}" for item in items if item in final.by_staff}
            cells[columns[-1]] = "" if final.doubt else f"{final.value:g}"
            rows.append(row | cells)
    return MarksTable(columns, rows)


def _checkers_cells(marks: Marks, scheme: Scheme) -> TableRow:
    points = {} if scheme.is_project else dict.fromkeys(scheme.points, 0.0)
    points |= scheme.earned(marks.verdicts) | {"total": scheme.total(marks.verdicts)}
    cells = {name: f"{points[name]:g}" for name in points}
    return cells | ({"rules": as_text(marks.rules)} if scheme.is_project else {})


def _who(student: Student, notes: Sequence[str]) -> TableRow:
    texts = {"notes": "; ".join(notes), "student": student.name, "id": student.id}
    return {column: as_text(texts[column]) for column in texts}


def _what_changed(final: FinalMark, scheme: Scheme) -> list[str]:
    """Return a note on each step from `total` to `mark` that has no column."""
    replaced = [item for item in final.by_staff if item in scheme.points]
    notes = [f"the staff give {final.by_staff[item]:g} for {item}" for item in replaced]
    notes += [WAITING + listed(final.waiting)] if final.waiting else []
    return notes + ([f"{final.late_penalty:g}% is taken off"] if final.late_penalty else [])
