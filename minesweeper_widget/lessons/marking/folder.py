"""From a folder of hand-ins to the marks, the gradebook and the feedback."""

import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path
from threading import Event

from tqdm import tqdm

from ...model.wording import listed, plural
from ...output_folder import OutputFolder
from .feedback import CLASS_PAGE, feedback_pages
from .folder_search import ENDINGS, find_hand_ins
from .found import HandIn
from .hand_in import Limits, Marking, mark
from .platforms.gradebook import Gradebook
from .project import ProjectMarking
from .results import Result, labs_of_nobody, result_of
from .scheme import Marks, Scheme, scheme_for
from .spelling import printable
from .students import students_of
from .table import as_csv, check_output, write_beside, write_marks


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
) -> int:
    """Do what the `grade` command does, and return the number of hand-ins.

    If it is interrupted, or cannot write `output`, its exception says where the marks are.
    """
    scheme = scheme_for(course, lab)
    check_output(output)
    filled_gradebook = output.with_stem(f"{output.stem}-gradebook")
    export = _read_gradebook(gradebook, column, outputs=[output, filled_gradebook])
    pages = OutputFolder(feedback, "grade") if feedback else None
    hand_ins = _hand_ins_in(folder, [output, filled_gradebook, course, feedback, gradebook], export)
    students = students_of(hand_ins)

    marks = _mark_until_interrupted(hand_ins, scheme, jobs, limits)
    table = as_csv(scheme, students, marks)
    if len(marks) < len(hand_ins):
        message = f"Marked {len(marks)} of {plural(len(hand_ins), 'hand-in')}."
        if marks:
            message += f" Those marks are in {write_beside(output, 'unfinished', table)}."
        raise KeyboardInterrupt(f"{message} Nothing was written to {output}.")
    write_marks(output, table)
    print(f"Marked {plural(len(marks), 'hand-in')}. The marks are in {output}")

    if unused := labs_of_nobody(marks.values(), scheme):
        scheme = scheme.without_labs(unused)
    results = [result_of(student, marks, scheme) for student in students]
    if export:
        _fill(export, results, filled_gradebook)
    if pages:
        pages.fill(feedback_pages(results, scheme))
        print(f"The feedback is in {pages.path}. Start with {pages.path / CLASS_PAGE}")
    _print_what_needs_a_person(results)
    return len(marks)


def _print_what_needs_a_person(results: Sequence[Result]) -> None:
    students = defaultdict(list)
    for result in results:
        if result.doubt:
            students[f"No final mark ({result.doubt})"].append(result.student.name)
        for name, verdict in result.verdicts.items():
            if verdict.is_misnamed:
                students[f"No points for a right {name} under another name"].append(
                    result.student.name
                )
    for heading, names in students.items():
        print(printable(f"{heading}: {listed(names)}."))


def _read_gradebook(path: Path | None, column: str | None, outputs: list[Path]) -> Gradebook | None:
    if path is None and column is None:
        return None
    if path is None or column is None:
        raise ValueError("Give both --gradebook, the platform's export, and the --column to fill.")
    gradebook = Gradebook(path, column)
    for output in outputs:
        check_output(output)
        if output.exists() and output.samefile(path):
            raise ValueError(f"The marks would replace {path}. Give -o another name.")
    return gradebook


def _hand_ins_in(folder: Path, ignore: list[Path | None], export: Gradebook | None) -> list[HandIn]:
    found = find_hand_ins(folder, [p for p in ignore if p], export.people if export else None)
    for path, reason in found.passed_over.items():
        print(printable(f"Passed over {path}: {reason}"), file=sys.stderr)
    if not found.hand_ins:
        raise ValueError(f"There is no {listed(ENDINGS, 'or')} file in {folder}.")
    return found.hand_ins


def _fill(gradebook: Gradebook, results: Sequence[Result], path: Path) -> None:
    totals = {result.student: None if result.doubt else result.total for result in results}
    data, sentences = gradebook.filled(totals)
    write_marks(path, data)
    print(f"The gradebook to upload is {path}", *sentences, sep="\n")


def _mark_until_interrupted(
    hand_ins: Sequence[HandIn], scheme: Scheme, jobs: int | None, limits: Limits
) -> Mapping[HandIn, Marks]:
    # Imported here because it is slow, and every kernel imports this file.
    from loky import cpu_count  # type: ignore[import-untyped]

    kind, cancelled = ProjectMarking if scheme.is_project else Marking, Event()
    futures: dict[Future[Marks], HandIn] = {}
    pool = ThreadPoolExecutor(jobs or cpu_count())
    try:
        for hand_in in hand_ins:
            futures[pool.submit(mark, kind(hand_in, scheme, limits), cancelled)] = hand_in
        for future in tqdm(futures, "Marking", unit="hand-in"):
            # In short waits, because a long one may not notice Ctrl-C.
            while wait([future], timeout=0.2).not_done:
                pass
            future.result()
    except KeyboardInterrupt:
        pass
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)
    finished = [future for future in futures if not future.cancelled() and not future.exception()]
    return {futures[future]: future.result() for future in finished}
