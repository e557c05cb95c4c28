"""Says how a student's mark is made, in plain text that each kind of feedback can show."""

from collections.abc import Iterator
from typing import NamedTuple

from ...model.wording import listed
from ..final_mark import FinalMark
from ..hand_ins.read_names import names_in
from ..scheme import Scheme
from ..staff import COMMENT, LATE_PENALTY
from .page import full_name

RESCUE_RULE = (
    '"Rescued" means this: an error stopped that cell, so the name would otherwise be missing. '
    "The marking used your code from that cell anyway. So you may have more points here than in "
    "your notebook's own summary."
)


class SumLine(NamedTuple):
    """One line of the sum."""

    what: str
    amount: str
    comment: str = ""  # by the staff


def headline(final: FinalMark) -> str:
    if final.doubt:
        return "There is no final mark yet: a person must look at this work."
    says = f"{final.value:g} of {final.out_of:g} points"
    if final.waiting:
        return f"{says} so far. Not marked yet: {listed(final.waiting)}."
    return f"{says}."


def about(final: FinalMark) -> list[str]:
    """Return the sentences that say which work was marked."""
    result, owner = final.result, final.student.partner_of
    files = listed(hand_in.path.name for hand_in in result.marks)
    names = next(filter(None, (names_in(hand_in.cells) for hand_in in result.marks)), "")
    sentences = [f"This page is about {files}{f', by {names}' if names else ''}."]
    if owner:
        sentences.append(f"You share the hand-in of {full_name(owner)}.")
    elif result.better:
        file, total = result.better
        sentences.append(
            f"You also handed in {file.path.name}, which is not counted. With that file the "
            f"checker's total would be {total:g}. Tell your teacher if you meant that one."
        )
    return sentences


def problems(final: FinalMark) -> list[str]:
    """Return what went wrong while the cells ran."""
    found = []
    for hand_in, marks in final.result.marks.items():
        file = f"{hand_in.path.name}: " if len(final.result.marks) > 1 else ""
        found += [file + problem for problem in marks.problems]
    return found


def sum_lines(final: FinalMark, scheme: Scheme) -> list[SumLine]:
    """Return the way from the checker's points to the mark, or nothing if they are the same."""
    by_staff = list(_by_staff(final, scheme))
    if final.doubt:
        return by_staff
    afterwards = list(_penalty_and_scale(final))
    if not by_staff and not afterwards:
        return []
    on_offer = sum(scheme.points[name] for name in final.result.on_offer)
    lines = [SumLine("The checker", f"{final.result.total:g} of {on_offer:g}"), *by_staff]
    if final.by_staff and afterwards:
        lines.append(SumLine("Together", f"{final.points:g} of {final.most:g}"))
    last = "Your mark so far" if final.waiting else "Your mark"
    return [*lines, *afterwards, SumLine(last, f"{final.value:g} of {final.out_of:g}")]


def _by_staff(final: FinalMark, scheme: Scheme) -> Iterator[SumLine]:
    earned = scheme.earned(final.result.verdicts)
    for item, (points, comment, _) in final.decisions.items():
        if item in (COMMENT, LATE_PENALTY):
            continue
        if points is None:
            yield SumLine(item, "", comment)
        elif item in earned:
            what = f"{item}: the staff give {points:g} in place of {earned[item]:g}"
            yield SumLine(what, _signed(points - earned[item]), comment)
        else:
            most = {**scheme.points, **scheme.rubric}.get(item)
            yield SumLine(item, _signed(points) + (f" of {most:g}" if most else ""), comment)


def _penalty_and_scale(final: FinalMark) -> Iterator[SumLine]:
    own = final.decisions.get(LATE_PENALTY)
    comment, taken = own.comment if own else "", final.points * final.late_penalty / 100
    if final.late_penalty:
        what = f"Late: {final.late_penalty:g}% of {final.points:g} is taken off"
        yield SumLine(what, _signed(-taken), comment)
    elif own:
        yield SumLine("Nothing is taken off for lateness", "", comment)
    if final.out_of != final.most:
        what = f"Scaled from {final.most:g} to {final.out_of:g}"
        yield SumLine(what, f"{final.points - taken:g} × {final.out_of:g} / {final.most:g}")


def staff_comment(final: FinalMark) -> str:
    return final.decisions[COMMENT].comment if COMMENT in final.decisions else ""


def _signed(points: float) -> str:
    return f"{round(points, 6) or 0:+g}".replace("-", "−")
