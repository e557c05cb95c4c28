"""Marks some students again, among the rows that an earlier run wrote for the rest."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from ..model.formats.files import naming_the_file, read_at_most
from ..model.wording import listed, plural
from .final_mark import FinalMark
from .hand_ins.directory import Directory
from .hand_ins.students import Student
from .platforms import origin_of
from .platforms.gradebook import Gradebook
from .platforms.platform import Platform
from .platforms.sheet import MAX_BYTES, Sheet, number_in
from .platforms.spelling import readable
from .scheme import Scheme
from .table import SHARES, WAITING, MarksTable, TableRow, mark_column

Key = tuple[str, str]
MOST_CHANGES = 10  # that are printed one by one
ANOTHER_OUTPUT = "Give the --lab and --course of that run, or give -o another name."


def marks_in(path: Path, scheme: Scheme) -> dict[Key, float | None]:
    """Return the marks of the last run, if its table is one of the same work."""
    try:
        return EarlierTable(path, scheme).marks_without([])
    except (OSError, ValueError):
        return {}


def what_changes(
    before: Mapping[Key, float | None], finals: Sequence[FinalMark], is_regrade: bool
) -> list[str]:
    """Return a sentence on each mark that changed, or after a regrade on each new one."""
    sentences = []
    for final in finals if before else ():
        old, new = before.get(key_of(final.student)), None if final.doubt else final.value
        says = f"The mark of {final.student.label} is {'not final' if new is None else f'{new:g}'}."
        if old is not None and (is_regrade or new is None or f"{old:g}" != f"{new:g}"):
            sentences.append(f"{says} It was {old:g}.")
        elif is_regrade:
            is_new = key_of(final.student) not in before
            sentences.append(says + " This student is new in the table." * is_new)
    if len(sentences) > MOST_CHANGES and not is_regrade:
        return [f"{len(sentences)} marks have changed since the last run."]
    return sentences


def key_of(student: Student) -> Key:
    """Return what a student is known by in a table, also after a spreadsheet has saved it."""
    return student.name.strip().lstrip("'"), student.id.lstrip("'0")


def _student_in(row: TableRow, platform: Platform | None = None) -> Student:
    own_id = row["id"].lstrip("'")
    return Student(row["student"].lstrip("'"), own_id, platform=platform if own_id else None)


def chosen_from(students: Sequence[Student], only: Sequence[str]) -> list[Student]:
    """Return the students whom `only` names, each with all who share their hand-in."""
    named = [_one_called(text, students) for text in only]
    owners = {student.partner_of or student for student in named}
    return [student for student in students if (student.partner_of or student) in owners]


def _called(text: str, students: Sequence[Student]) -> list[Student]:
    directory = Directory(students)
    found = directory.with_id(text) or directory.called(text)
    return found or [each for each in students if not each.partner_of and _has_file(each, text)]


def _one_called(text: str, students: Sequence[Student]) -> Student:
    found = _called(text, students)
    if not found:
        raise ValueError(f"--only {text}: no hand-in is from anyone with that id or whole name.")
    if len(found) > 1:
        raise ValueError(f"--only {text} fits {listed(s.label for s in found)}. Give an id.")
    return found[0]


def _has_file(student: Student, text: str) -> bool:
    return any(text in (file.path.name, str(file.path)) for file in student.files)


class EarlierTable:
    """The table that is there already. With no path, or no such file, it is empty."""

    def __init__(self, path: Path | None, scheme: Scheme) -> None:
        self._columns: list[str] = []
        self._rows: list[TableRow] = []
        self._path, self._scheme = path, scheme
        if path and path.exists():
            with naming_the_file(path):
                self._read(Sheet(read_at_most(path, MAX_BYTES), ["student"], ANOTHER_OUTPUT))

    def _read(self, sheet: Sheet) -> None:
        self._columns = [readable(heading).lstrip("'") for heading in sheet.headings if heading]
        wanted = ["file", *self._scheme.points, "total", "notes", "student", "id"]
        if self._columns[: len(wanted)] != wanted:
            raise ValueError(f"Its rows cannot be kept, as it has other columns. {ANOTHER_OUTPUT}")
        self._rows = [{name: readable(row[name]) for name in self._columns} for row in sheet.rows]

    def check_has_marks(self) -> None:
        if self._rows and mark_column(self._scheme) not in self._columns:
            raise ValueError(
                f"{self._path} has no column of marks for the gradebook. Mark everyone once first."
            )

    def students(
        self, platform: Platform | None = None, *, partners: bool | None = None
    ) -> list[Student]:
        """Return everyone, or else only the partners or only the others."""
        rows = [row for row in self._rows if partners in (None, row["notes"].startswith(SHARES))]
        students = [_student_in(row, platform) for row in rows]
        return list({key_of(student): student for student in students}.values())

    def owner_of(self, one: Student, only: Sequence[str], export: Gradebook | None) -> Student:
        """Return whose a single file is. If no platform named it, `only` may say."""
        platform, (file, *_) = export.platform if export else None, one.files
        if len(only) == 1 and not one.platform and not _called(only[0], [one]):
            known = self.students(platform)
            if export and not _called(only[0], known):  # someone who uploaded nothing
                known = [
                    Student(m.name, m.id, [], platform, m) for m in export.members_called(only[0])
                ]
            one = replace(_one_called(only[0], known), files=one.files)
        files = [row["file"] for row in self._rows if key_of(_student_in(row)) == key_of(one)]
        if len(files) > 1:
            raise ValueError(
                f"{one.label} has rows for {listed(files)}, which one file cannot replace. "
                "Put it among the class's hand-ins, and use --only."
            )
        # It is as late as the upload that it replaces, and its feedback goes to that one.
        replaced = origin_of(PurePosixPath(*files))
        if not file.origin and replaced and replaced.id == one.id:
            file.origin, one.platform = replaced, replaced.platform
        return one

    def what_is_kept(self, chosen: Collection[Student]) -> list[str]:
        """Say how many keep their rows, and which of those marks are not whole."""
        if not (kept := self.marks_without(chosen)):
            return []
        sentences = [f"Nothing is changed for {plural(len(kept), 'other student')}."]
        if waiting := [_student_in(r).label for r in self._kept(chosen) if WAITING in r["notes"]]:
            sentences.append(f"The mark still leaves out some of the rubric: {listed(waiting)}.")
        return sentences

    def marks_without(self, chosen: Collection[Student]) -> dict[Key, float | None]:
        """Return the mark of each student whose rows stay."""
        marks: dict[Key, float | None] = {}
        for row in self._kept(chosen):
            key, mark = key_of(_student_in(row)), row.get(mark_column(self._scheme), "")
            marks[key] = number_in(mark) if mark else marks.get(key)
        return marks

    def exercises_in_use(self) -> set[str]:
        return {n for row in self._rows for n in self._scheme.points if number_in(row[n])}

    def merged_with(self, new: MarksTable, chosen: Collection[Student]) -> MarksTable:
        """Return the whole table, with each student's new rows where their old ones were."""
        places: dict[Key, int] = {}
        for row in self._rows:
            places.setdefault(key_of(_student_in(row)), len(places))
        rows = self._kept(chosen) + new.rows
        if places:
            rows.sort(key=lambda row: places.get(key_of(_student_in(row)), len(places)))
        *columns, last = new.columns
        earlier = [column for column in self._columns if column != last]
        return MarksTable([*dict.fromkeys([*earlier, *columns]), last], rows)

    def _kept(self, chosen: Collection[Student]) -> list[TableRow]:
        keys, shares = set(map(key_of, chosen)), {SHARES + student.label for student in chosen}
        return [
            row
            for row in self._rows
            if key_of(_student_in(row)) not in keys and row["notes"].split("; ")[0] not in shares
        ]
