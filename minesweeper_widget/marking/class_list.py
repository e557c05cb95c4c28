"""Who is in a run of `grade`: the students with hand-ins, their partners, and whom to mark."""

from collections.abc import Sequence
from typing import NamedTuple

from .hand_ins.partners import UNCLEAR, Partners
from .hand_ins.students import Student
from .platforms.gradebook import Gradebook
from .regrade import EarlierTable, chosen_from, key_of
from .staff import Staff


class ClassList(NamedTuple):
    """The people of one run."""

    chosen: list[Student]  # who are marked now, with their partners
    everyone: list[Student]  # with those who keep their rows in an earlier table
    sentences: list[str]  # for the marker


def class_list(
    students: Sequence[Student],
    earlier: EarlierTable,
    export: Gradebook | None,
    staff: Staff,
    *,
    partners: bool,
    only: Sequence[str],
) -> ClassList:
    platform, here = export.platform if export else None, set(map(key_of, students))
    others = [s for s in earlier.students(platform, partners=False) if key_of(s) not in here]
    with_work = [*students, *others]
    for student in with_work:
        _look_up(student, export, may_be_a_group=partners)

    found, sentences = list(students), []
    if partners:
        pairing = Partners(students, others, export, staff.partners(with_work))
        found, sentences = found + pairing.found, pairing.sentences
        if any(sentence.startswith(UNCLEAR) for sentence in sentences):
            sentences.append("To settle that, add a row with the item 'partner' to a staff sheet.")
    elif staff.partners(with_work):
        sentences = ["The staff's rows about partners count only with --partners."]
    chosen = chosen_from(found, only) if only else found

    known, staying = set(map(key_of, found + others)), earlier.marks_without(chosen)
    for partner in earlier.students(platform, partners=True):
        if key_of(partner) in staying and key_of(partner) not in known:
            _look_up(partner, export, may_be_a_group=False)
            others.append(partner)
    return ClassList(chosen, found + others, sentences)


def _look_up(student: Student, export: Gradebook | None, may_be_a_group: bool) -> None:
    if export:
        student.member = export.member_for(student)
        if may_be_a_group and not student.member:
            student.members = export.members_of(student.name)
