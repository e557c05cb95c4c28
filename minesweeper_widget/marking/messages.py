"""What `grade` prints about students whom a person should look at."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ..lessons.checking.printing import for_stdout
from ..model.wording import listed
from .final_mark import FinalMark
from .platforms.platform import LATE
from .platforms.spelling import printable
from .staff import LATE_PENALTY

NOBODY_IS_LATE = (
    "No file name or gradebook row says that work is late, so nothing is taken off. "
    f"For one that is late, add a row with the item '{LATE_PENALTY}' to a staff sheet."
)


def say(*lines: str) -> None:
    for line in filter(None, lines):
        print(for_stdout(printable(line)))


def who_is_late(finals: Sequence[FinalMark]) -> list[str]:
    students = defaultdict(list)
    for final in finals:
        if final.late_penalty:
            students[f"Late, with {final.late_penalty:g}% taken off"].append(final.student.label)
        elif final.student.is_late:
            students[LATE].append(final.student.label)
    return [f"{heading}: {listed(names)}." for heading, names in students.items()]


def what_needs_a_person(finals: Sequence[FinalMark]) -> list[str]:
    own = [final for final in finals if not final.student.partner_of]
    owners = {file.path: final.student for final in own for file in final.student.files}
    students = defaultdict(list)
    for final in own:
        for heading, detail in _reasons_to_look(final):
            students[heading].append(final.student.name + detail)
        for module in [module for hand_in in final.result.marks for module in hand_in.modules]:
            if owners.get(module, final.student) is not final.student:
                heading = "Imports a file that may be another student's"
                students[heading].append(f"{final.student.name} ({module})")
    return [f"{heading}: {listed(names)}." for heading, names in students.items()]


def _reasons_to_look(final: FinalMark) -> Iterator[tuple[str, str]]:
    """Yield each heading under which a student is listed, and what to put after their name."""
    result = final.result
    if final.doubt:
        yield f"No final mark ({final.doubt})", ""
    if final.waiting:
        yield f"The mark leaves out {listed(final.waiting)}, with no points from the staff yet", ""
    for name, verdict in result.verdicts.items():
        if name in final.by_staff:
            continue
        if verdict.is_misnamed:
            yield f"No points for a right {name} under another name", ""
        if verdict.right_in:
            heading = f"The right {name} is not the one that counts"
            if not verdict.part_points:
                heading = f"No points for a right {name} that is not the one that counts"
            yield heading, f" ({verdict.right_in})"
        if verdict.is_about_an_unseen_case:
            yield f"{name} fails on a case that `check` does not have", ""
    if result.better:
        file, total = result.better
        detail = f" ({total:g} and not {result.total:g}, with {file.path.name})"
        yield "A version that is not counted would earn more", detail
