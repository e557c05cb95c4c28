"""Gives each of the staff's rows to a student and an item, or says what is wrong with it."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from math import inf, isfinite
from typing import NamedTuple

from ...lessons.checking.course import COLUMNS_OF_THE_MARKS
from ...lessons.checking.milestones import REQUIREMENTS
from ...model.wording import listed
from ..hand_ins.directory import Directory
from ..hand_ins.students import Student
from ..platforms.sheet import number_in
from ..platforms.spelling import letters
from ..scheme import Scheme
from .sheets import StaffRow

# The items that are not points: a remark, one student's own percentage, and a partner's name.
COMMENT, LATE_PENALTY, PARTNER = "comment", "late-penalty", "partner"
ALIKE = 0.75  # above which an unknown item is taken for a mistyped one


class Decision(NamedTuple):
    """What the staff say about one item of one student's work."""

    points: float | None
    comment: str
    place: str


Decisions = Mapping[str, Decision]  # by item


class Staff:
    """The rows of all sheets, under one scheme."""

    def __init__(self, rows: Sequence[StaffRow], scheme: Scheme) -> None:
        self._rows, self._scheme = [row for row in rows if row.points or row.comment], scheme
        self._most = {**scheme.points, **scheme.rubric, LATE_PENALTY: 100}
        self._items = {letters(item): item for item in [*self._most, COMMENT, PARTNER]}
        self._by_student: dict[Student, dict[str, Decision]] = defaultdict(dict)
        named = {letters(row.item) for row in rows}
        self.rubric = [item for item in scheme.rubric if letters(item) in named]  # as far as used
        self.added: list[str] = []  # the other items that have points
        self.with_points: set[str] = set()

    @property
    def columns(self) -> list[str]:
        """The items that are added to the checker's points."""
        return self.rubric + self.added

    def partners(self, students: Sequence[Student]) -> dict[Student, str]:
        """Return the names in the rows about partners. `settle` reports any that are faulty."""
        directory, names = Directory(students), defaultdict(list)
        for row in self._rows:
            if letters(row.item) == PARTNER and len(found := _students_in(row, directory)) == 1:
                names[found[0]].append(row.comment)
        return {student: "; ".join(names[student]) for student in names}

    def settle(self, students: Sequence[Student]) -> None:
        """Give each row to its student, or raise a ValueError that lists every faulty one."""
        directory, problems = Directory(students), []
        for row in self._rows:
            try:
                self._add(_student_in(row, directory), self._item_in(row), row)
            except ValueError as error:
                problems.append(f"{row.place}: {error}")
        if problems:
            raise ValueError("\n".join(["Nothing was marked. Fix these rows first:", *problems]))

    def decisions_on(self, student: Student) -> Decisions:
        """Return a student's rows. A partner's own rows come before those of the hand-in."""
        decisions = dict(self._by_student[student.partner_of] if student.partner_of else {})
        if LATE_PENALTY in decisions:  # the reason for an extension may be private
            decisions[LATE_PENALTY] = decisions[LATE_PENALTY]._replace(comment="")
        for item, own in self._by_student[student].items():
            is_only_words = own.points is None and item in decisions
            decisions[item] = _joined(decisions[item], own) if is_only_words else own
        return decisions

    def _add(self, student: Student, item: str, row: StaffRow) -> None:
        new = Decision(self._points_in(row, item), row.comment, row.place)
        if item == PARTNER:
            return
        old = self._by_student[student].get(item)
        if old and None not in (old.points, new.points) and old.points != new.points:
            raise ValueError(
                f"{student.label} gets {new.points:g} for {item}, "
                f"but {old.points:g} in {old.place}."
            )
        self._by_student[student][item] = _joined(old, new) if old else new
        if new.points is not None and item not in self.with_points:
            self.with_points.add(item)
            self.added += [item] if item not in self._most else []

    def _item_in(self, row: StaffRow) -> str:
        key, scheme = letters(row.item) or COMMENT, self._scheme
        if key in self._items:
            return self._items[key]
        others = REQUIREMENTS if scheme.is_project else scheme.course.exercises
        if key in map(letters, others):
            raise ValueError(f"'{row.item}' is not part of {scheme.lab}, which is being marked.")
        if key in {*COLUMNS_OF_THE_MARKS, "mark", "rules"}:
            raise ValueError(
                f"The marks have a column '{key}' already. Give the item another name."
            )
        numbers = re.findall(r"\d+", key)  # "quiz 2" is no slip for "quiz 1"
        known = {letters(name): name for name in others} | self._items
        alike = [other for other in known if re.findall(r"\d+", other) == numbers]
        begun = [other for other in alike if other.startswith(key) and key != "late"]
        for meant in get_close_matches(key, alike, n=1, cutoff=ALIKE) or begun[:1]:
            raise ValueError(
                f"Unknown item '{row.item}'. Did you mean '{known[meant]}'? "
                "If it is an item of its own, give it a name that is less alike."
            )
        self._items[key] = row.item
        return row.item

    def _points_in(self, row: StaffRow, item: str) -> float | None:
        if not row.points:
            return None
        if item in (COMMENT, PARTNER):
            raise ValueError(f"The {row.points} points need an item that says what they are for.")
        points = number_in(row.points.removesuffix("%") if item == LATE_PENALTY else row.points)
        if points is None or not isfinite(points):
            raise ValueError(f"The points must be a number, not '{row.points}'.")
        if re.search(r",\d{3}", row.points):
            raise ValueError(
                f"The points '{row.points}' can be read in two ways. Use fewer digits."
            )
        most = self._most.get(item, inf)
        if item in self._most and not 0 <= points <= most:
            raise ValueError(
                f"{item} takes 0 to {most:g}, not {points:g}. For more or less, add a row with "
                "another item, such as 'extra'."
            )
        return points


def _joined(old: Decision, new: Decision) -> Decision:
    comment = "\n".join(filter(None, dict.fromkeys([old.comment, new.comment])))
    return (new if old.points is None else old)._replace(comment=comment)


def _students_in(row: StaffRow, directory: Directory) -> list[Student]:
    """Return those whom a row could be about. Its id and its name must not be two people's."""
    by_id = directory.with_id(row.id) or directory.called(row.id)
    by_name = directory.called(row.student) or directory.with_id(row.student)
    if by_id and by_name:
        return [student for student in by_id if student in by_name]
    return by_id or [student for student in by_name if not (row.id and student.id)]


def _student_in(row: StaffRow, directory: Directory) -> Student:
    found = _students_in(row, directory)
    if len(found) == 1:
        return found[0]
    who = " ".join(filter(None, [row.student and f"'{row.student}'", row.id and f"id {row.id}"]))
    if found:
        raise ValueError(f"{who} fits {listed(s.label for s in found)}. Give the right one's id.")
    if not who:
        raise ValueError("There is no id and no student.")
    for student in directory.called(row.student):
        raise ValueError(f"The id {row.id} is not that of {student.label}.")
    raise ValueError(f"Unknown student {who}. No hand-in is from that whole name or id.")
