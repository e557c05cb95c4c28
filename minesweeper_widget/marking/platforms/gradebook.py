"""Fills one column of a learning platform's own gradebook."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Protocol, TypeVar

from ...model import validate
from ...model.formats.files import naming_the_file, read_at_most
from ...model.wording import listed, plural
from . import PLATFORMS
from .platform import LATE, People, Platform
from .roster import Member, NoMatch, Person, Roster, plain_id
from .sheet import MAX_BYTES, WORKBOOKS, Column, Row, Sheet, number_in
from .spelling import could_be, letters, printable, readable, words

# A sheet that someone made by hand may mix the platforms' headings.
TEXT_IDS = [heading for platform in PLATFORMS for heading in platform.text_ids]
IDS = list(dict.fromkeys([platform.id_heading for platform in PLATFORMS] + TEXT_IDS))
NAMES = [heading for platform in PLATFORMS for heading in platform.name_headings]
TITLE_ENDING = re.compile("|".join(p.title_ending for p in PLATFORMS if p.title_ending), re.I)
USE_THE_EXPORT = "Use the platform's own export, with its headings in English."
ROUNDED_BY_EXCEL = re.compile(r"\d[.,]?\d*E\+\d+")


class Marked(Person, Protocol):
    """All that a gradebook needs to know about a student."""

    platform: Platform | None  # that named their files

    @property
    def label(self) -> str: ...

    @property
    def remarks(self) -> list[str]: ...


Who = TypeVar("Who", bound=Marked)


class Gradebook:
    """A platform's export, and the column that is to get the marks.

    A file that cannot be filled raises ValueError here, before any marking is done.
    """

    def __init__(self, path: Path, column: str) -> None:
        with naming_the_file(path):
            self._sheet = Sheet(_read(path), IDS, USE_THE_EXPORT)
            self._platform = max(PLATFORMS, key=self._likeness_to)
            own_names_first = [*self._platform.name_headings, *NAMES]
            self._roster = Roster(self._sheet, IDS, TEXT_IDS, own_names_first)
            self._check_rows()
            self._column = self._find_column(column)
            if why := self._refusal(self._column):
                heading = printable(self._column.heading)
                raise ValueError(f"'{heading}' is not a column for marks. {why}")

    @property
    def people(self) -> People:
        """Return who is in the class, for a file name that can be read in two ways."""
        roster, heading = self._roster, self._platform.id_heading
        return {plain_id(row[heading]): set(map(letters, roster.names(row))) for row in roster.rows}

    @property
    def platform(self) -> Platform | None:
        """The platform whose file names have this export's ids, if it has those."""
        return self._platform if self._sheet.has(self._platform.id_heading) else None

    def member_for(self, student: Marked) -> Member | None:
        """Return who a student is in the class, if that is certain."""
        try:
            return self._member(self._row_of(student))
        except NoMatch:
            return None

    def members_called(self, name: str) -> list[Member]:
        """Return those who have this whole name, or this id."""
        return list(map(self._member, dict.fromkeys(self._roster.rows_called(name))))

    def members_of(self, group: str) -> list[Member]:
        return list(map(self._member, self._roster.rows_where("Group", _as_words, group)))

    def _member(self, row: Row) -> Member:
        platform = self.platform
        own_id = platform.id_in(row[platform.id_heading]) if platform else ""
        ids = tuple(readable(row[heading]) for heading in self._roster.ids if row[heading])
        name = readable(self._roster.full_name(row))
        return Member(row.number, name, own_id, ids, self._platform.is_late(row))

    def filled(
        self, totals: Mapping[Who, float | None], unsaid: str = ""
    ) -> tuple[bytes, list[str]]:
        """Return the file to upload and what to tell the marker, but for the remark `unsaid`.

        None is an unknown total.
        """
        platform, column = self._platform, self._column
        rows, lists = self._match(totals)
        point, maximum = platform.decimal_point(column), platform.maximum(column)
        lines, replaced = {}, 0
        for student, row in rows.items():
            total, old = totals[student], column.cell(row)
            if total is None:
                lists["Not entered, because there is no final mark"].append(student.label)
                continue
            total = round(total, 6)
            if objection := platform.objection(column, row, total):
                lists[f"Not entered, because {objection}"].append(student.label)
                continue
            lines[row] = self._line(student, row, f"{total:.12g}".replace(".", point))
            replaced += old not in ("", *platform.blanks) and number_in(old) != total
            remarks = [*student.remarks, platform.remark(self._roster, row, student)]
            remarks += [LATE] if platform.is_late(row) else []
            if maximum is not None and total > maximum:
                remarks.append(f"Above the column's maximum of {maximum:g}")
            for remark in dict.fromkeys(remarks):
                if remark not in ("", unsaid):
                    lists[remark].append(student.label)

        everyone = plural(len(self._roster.rows), "student")
        sentences = [f"Filled '{column.heading}' for {len(lines):,} of {everyone}."]
        if replaced:
            sentences.append(f"Replaced {plural(replaced, 'earlier mark')}.")
        if unmatched := len(self._roster.rows) - len(rows):
            sentences.append(f"No hand-in was matched to {plural(unmatched, 'student')}.")
        sentences += [f"{heading}: {listed(names)}." for heading, names in lists.items()]
        sentences.append(platform.advice(column))
        return self._upload(lines), [printable(text) for text in sentences if text]

    def _line(self, student: Marked, row: Row, mark: str) -> list[str]:
        cells = list(row.cells)
        cells[self._column.position] = mark
        own = self._sheet.columns.get(letters(self._platform.id_heading))
        if own is not None and student.id and plain_id(cells[own]) == student.id.lstrip("0"):
            cells[own] = student.id  # the platform would not know 007 as 7, or as 7.0
        return cells

    def _upload(self, lines: Mapping[Row, list[str]]) -> bytes:
        """Return the export with these lines in it, and no column that the platform would undo."""
        columns = self._columns()
        if self._platform.keeps_only is not None:
            kept = set(map(letters, [*IDS, *NAMES, *self._platform.keeps_only]))
            columns = [c for c in columns if c == self._column or letters(c.heading) in kept]
        table = [self._sheet.headings, *(lines.get(row, row.cells) for row in self._sheet.rows)]
        return self._sheet.as_bytes([cells[c.position] for c in columns] for cells in table)

    def _match(self, students: Iterable[Who]) -> tuple[dict[Who, Row], dict[str, list[str]]]:
        """Return the row of each student who has one, and the others under their reasons."""
        rows = {}
        left_out = defaultdict(list)
        claims = defaultdict(list)
        for student in students:
            try:
                claims[self._row_of(student)].append(student)
            except NoMatch as why:
                left_out[f"Not entered, because {why}"].append(student.label)
        for row, rivals in claims.items():
            if len(rivals) == 1:
                rows[rivals[0]] = row
            else:
                labels = [rival.label for rival in rivals]
                left_out[f"Not entered, because each fits row {row.number}"] = labels
        return rows, left_out

    def _row_of(self, student: Marked) -> Row:
        if student.platform and self._sheet.has(student.platform.id_heading):
            rows = student.platform.rows_of(self._roster, student)
        else:
            rows = self._roster.rows_called(student.name)
        if len(set(rows)) > 1:
            raise NoMatch(f"it fits rows {listed(sorted({row.number for row in rows}))}")
        if not rows:
            raise NoMatch(self._why_no_row)
        return rows[0]

    @cached_property
    def _why_no_row(self) -> str:
        ids = (row[heading] for row in self._roster.rows for heading in self._roster.ids)
        rounded = next(filter(ROUNDED_BY_EXCEL.fullmatch, ids), "")
        return "no row fits" + (f", and some ids are rounded, as {rounded} is" if rounded else "")

    def _likeness_to(self, platform: Platform) -> tuple[int, bool]:
        known = {platform.id_heading, *platform.text_ids, *platform.name_headings}
        known.update(platform.other_headings)
        return sum(map(self._sheet.has, known)), self._sheet.has(platform.id_heading)

    def _columns(self) -> list[Column]:
        return [Column(self._sheet, *each) for each in enumerate(self._sheet.headings)]

    def _refusal(self, column: Column) -> str:
        if letters(column.heading) in map(letters, [*IDS, *NAMES, *self._platform.other_headings]):
            return "Name the assignment's."
        return self._platform.refusal(column)

    def _find_column(self, name: str) -> Column:
        columns = self._columns()
        found = [column for column in columns if column.heading == name.strip()]
        found = found or [column for column in columns if _is_called(column.heading, name)]
        if len(found) > 1:
            both = listed(f"'{printable(c.heading)}' (column {c.position + 1})" for c in found)
            raise ValueError(f"More than one column is called {name!r}: {both}.")
        if found:
            return found[0]
        choices = {printable(c.heading): c for c in columns if c.heading and not self._refusal(c)}
        if not choices:
            raise ValueError("There is no column for marks. Export it with the assignment.")
        return choices[validate.choice("column", name, choices)]

    def _check_rows(self) -> None:
        if not self._roster.rows:
            raise ValueError("There is no student under the headings.")
        for row in self._sheet.rows_too_long():
            if row in self._roster.rows:
                raise ValueError(
                    f"Row {row.number} has more cells than there are headings, so its mark "
                    "could go in the wrong column. Export the gradebook again."
                )


def _read(path: Path) -> bytes:
    try:
        data = read_at_most(path, MAX_BYTES)
    except OSError as error:
        raise ValueError(f"The gradebook cannot be opened ({error.strerror}).") from None
    if data.startswith(WORKBOOKS):
        raise ValueError(
            "This is a workbook, such as .xlsx, or an archive. "
            "Export the gradebook as CSV, or save it as 'CSV UTF-8'."
        )
    return data


def _as_words(name: str) -> str:
    return " ".join(words(readable(name).replace("_", " ")))


def _is_called(heading: str, name: str) -> bool:
    """Say whether a heading is this name, with or without what the platform adds to it."""
    for title in heading, TITLE_ENDING.sub("", heading):
        # The numbers are compared too, because Lab 1.2 has the same letters as Lab 12.
        same_numbers = re.findall(r"\d+", title) == re.findall(r"\d+", name)
        if letters(name) and same_numbers and could_be(title, name):
            return True
    return False
