"""The table of marks."""

import csv
import io
from collections.abc import Mapping, Sequence

from .hand_ins.found import HandIn
from .hand_ins.students import Student, notes_on
from .scheme import Marks, Scheme


def as_csv(scheme: Scheme, students: Sequence[Student], marks: Mapping[HandIn, Marks]) -> bytes:
    """Return a row for each file that was marked."""
    text = io.StringIO()
    columns = ["file", *scheme.points, "total", "notes", "student", "id"]
    columns += ["rules"] if scheme.is_project else []
    writer = csv.DictWriter(text, columns)
    writer.writeheader()
    more_notes = notes_on(students)
    owners = {hand_in: student for student in students for hand_in in student.files}
    imported = {module for hand_in in marks for module in hand_in.modules}
    for hand_in, earned in marks.items():
        path, student = hand_in.path, owners[hand_in]
        place = [f"in {path.parent}/"] if path.parent.name else []
        modules = [f"imports {module.name}" for module in hand_in.modules]
        modules += ["a module that another file imports"] if path in imported else []
        notes = "; ".join([*place, *more_notes.get(hand_in, []), *modules, *earned.notes])
        texts = {"file": path.name, "notes": notes, "student": student.name, "id": student.id}
        row = {column: _as_text(texts[column]) for column in texts}
        row["total"] = f"{scheme.total(earned.passed):g}"
        if scheme.is_project:
            row["rules"] = _as_text(earned.rules)
        for name in earned.verdicts if scheme.is_project else scheme.points:
            row[name] = f"{scheme.points[name] * (name in earned.passed):g}"
        writer.writerow(row)
    # Excel needs the byte-order mark to read UTF-8.
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _as_text(cell: str) -> str:
    """Keep a spreadsheet from taking a cell for a formula."""
    is_formula = cell.startswith(("\t", "\r")) or cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell
