"""The command `grade`: marks a folder of hand-ins, and writes the gradebook and the feedback."""

import sys
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from ..model.wording import listed, plural
from .class_list import ClassList, class_list
from .feedback import CLASS_PAGE, feedback_pages
from .feedback.upload import feedback_upload, platform_for_feedback
from .final_mark import FinalMark, Terms, final_mark
from .hand_ins.found import Found, HandIn
from .hand_ins.own_files import add_own_files
from .hand_ins.search import ENDINGS, find_hand_ins, is_one_hand_in
from .hand_ins.students import Student, students_of
from .messages import NOBODY_IS_LATE, say, what_needs_a_person, who_is_late
from .outputs import Outputs
from .platforms.gradebook import Gradebook
from .platforms.platform import LATE
from .platforms.sheet import as_csv
from .platforms.spelling import printable
from .regrade import EarlierTable, key_of, marks_in, what_changes
from .results import labs_of_nobody, results_of
from .running.many import mark_all
from .running.run_all import Limits
from .scheme import Marks, Scheme, scheme_for
from .staff import Staff, blank_sheet, place_for_a_blank_sheet, read_sheets
from .table import table_of


def grade(
    folder: Path,
    output: Path,
    lab: str | None,
    jobs: int | None,
    limits: Limits,
    *,
    course: Path | None = None,
    feedback: Path | None = None,
    gradebook: Path | None = None,
    column: str | None = None,
    staff: Path | None = None,
    partners: bool = False,
    late_penalty: float | None = None,
    out_of: float | None = None,
    feedback_zip: Path | None = None,
    only: Sequence[str] = (),
) -> int:
    """Do what the `grade` command does, and return the number of hand-ins.

    If it is interrupted, or cannot write `output`, its exception says where the marks are.
    """
    # All that can be refused comes before the slow work.
    scheme = scheme_for(course, lab)
    export = _read_gradebook(gradebook, column)
    outputs = Outputs(output, feedback, gradebook, feedback_zip, inputs=[folder, staff])
    blank = staff and place_for_a_blank_sheet(staff)
    decided = Staff(read_sheets(staff) if staff and not blank else [], scheme)
    earlier = EarlierTable(output if only or is_one_hand_in(folder) else None, scheme)
    if export:
        earlier.check_has_marks()
    names = [student.name for student in earlier.students(partners=False)]
    found = search(folder, [*outputs.paths, course, gradebook, staff], export, names)
    students = students_of(found.hand_ins)
    if is_one_hand_in(folder):
        students = [earlier.owner_of(students[0], only, export)]
    add_own_files(students, found.files)
    people = class_list(students, earlier, export, decided, partners=partners, only=only)
    decided.settle(people.everyone)
    platform = feedback_zip and platform_for_feedback(people.chosen)
    if blank:
        blank.parent.mkdir(parents=True, exist_ok=True)
        blank.write_bytes(blank_sheet(people.everyone, list(scheme.rubric)))
        say(f"Wrote a blank staff sheet, {blank}. Fill it or its copies in, and run this again.")
        decided = Staff(read_sheets(blank), scheme)

    owners = [student for student in people.chosen if not student.partner_of]
    files = {file for student in owners for file in student.files}
    marks = mark_all([file for file in found.hand_ins if file in files], scheme, limits, jobs)
    if len(marks) < len(files):
        message = f"Marked {len(marks)} of {plural(len(files), 'hand-in')}."
        if marks:
            unfinished = outputs.write_unfinished(as_csv(*table_of(scheme, owners, marks)))
            message += f" Those marks are in {unfinished}."
        raise KeyboardInterrupt(f"{message} Nothing was written to {output}.")

    in_use = earlier.exercises_in_use() | decided.with_points
    counted = scheme.without_labs(labs_of_nobody(marks.values(), scheme, in_use))
    terms = Terms(late_penalty, out_of, decided.rubric)
    finals = _final_marks(people.chosen, marks, counted, decided, terms)
    table = table_of(scheme, students, marks, finals, decided.columns)
    changes = what_changes(marks_in(output, scheme), finals, is_regrade=bool(names))
    say(outputs.write_table(as_csv(*earlier.merged_with(table, people.chosen))))
    say(f"Marked {plural(len(marks), 'hand-in')}. The marks are in {output}")
    say(*changes, *people.sentences)
    if decided.added:
        say(f"The staff's points for {listed(map(repr, decided.added))} are added to the marks.")

    tells_lateness = late_penalty is not None or any(final.late_penalty for final in finals)
    if export:
        totals = _totals(finals, people, earlier)
        data, sentences = export.filled(totals, LATE if tells_lateness or names else "")
        say(outputs.write_gradebook(data))
        say(f"The gradebook to upload is {outputs.gradebook}", *sentences)
    if feedback:
        pages = feedback_pages(finals, counted, earlier, outputs.earlier_pages() if names else {})
        say(outputs.write_pages(pages))
        start = f"Start with {feedback / CLASS_PAGE}"
        if CLASS_PAGE not in pages:
            start = "The class's page needs a marking of everyone."
        say(f"The feedback is in {feedback}. {start}")
    if platform:
        data, sentences = feedback_upload(finals, counted, platform)
        if data:
            outputs.write_upload(data)
            say(f"The feedback to upload to {platform.name} is {feedback_zip}")
        say(*sentences, f"{feedback_zip} was not written. Do not upload it." * (not data))
    if tells_lateness:
        say(*who_is_late(finals) or [NOBODY_IS_LATE * (not names)])
    say(*what_needs_a_person(finals), *earlier.what_is_kept(people.chosen))
    return len(marks)


def _final_marks(
    students: Sequence[Student],
    marks: Mapping[HandIn, Marks],
    scheme: Scheme,
    staff: Staff,
    terms: Terms,
) -> list[FinalMark]:
    """Return the mark of each student with a hand-in, followed by those of their partners."""
    finals = []
    for result in results_of([each for each in students if not each.partner_of], marks, scheme):
        partners = [student for student in students if student.partner_of is result.student]
        for student in [result.student, *partners]:
            own = result._replace(student=student)
            finals.append(final_mark(own, staff.decisions_on(student), scheme, terms))
    return finals


def _totals(
    finals: Sequence[FinalMark], people: ClassList, earlier: EarlierTable
) -> dict[Student, float | None]:
    """Return what goes into the gradebook, where a group has no row of its own."""
    kept = earlier.marks_without(people.chosen)
    totals = {
        student: kept[key_of(student)] for student in people.everyone if key_of(student) in kept
    }
    totals |= {final.student: None if final.doubt else final.value for final in finals}
    return {student: totals[student] for student in totals if not student.members}


def _read_gradebook(path: Path | None, column: str | None) -> Gradebook | None:
    if path is None and column is None:
        return None
    if path is None or column is None:
        raise ValueError("Give both --gradebook, the platform's export, and the --column to fill.")
    return Gradebook(path, column)


def search(
    folder: Path, ignore: list[Path | None], export: Gradebook | None, names: Collection[str] = ()
) -> Found:
    people = export.people if export else None
    found = find_hand_ins(folder, [*filter(None, ignore)], people, names)
    for path, reason in found.passed_over.items():
        print(printable(f"Passed over {path}: {reason}"), file=sys.stderr)
    if not found.hand_ins:
        raise ValueError(f"There is no {listed(ENDINGS, 'or')} file in {folder}.")
    return found
