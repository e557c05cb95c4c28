"""Finds the square that a returned count, or a yes or no, gets wrong."""

from collections.abc import Callable, Iterator

from ....model import Square
from ....model.squares import around
from ...grids.answer_types import is_whole
from ...grids.plain import cells_of
from ...grids.short_text import short
from ...tracing import Access
from ..cases import Case, Trial
from .failing_run import FailingRun
from .statements import CHANGING_METHODS
from .symptom import Symptom, is_wrapped, wrapped

READ_NO_SQUARES = {"len", "range", "min", "max", "abs", "print", "set", "deque", *CHANGING_METHODS}

TryCase = Callable[[Case], Trial]  # tries the student's answer on another case


def misjudged_square(run: FailingRun, answer: TryCase) -> Symptom | None:
    """Change one square at a time, to find one that counts but should not, or the reverse."""
    trial = run.trial
    found: list[Symptom] = []
    for position, square, case in trial.case.with_one_square_changed():
        other = answer(case)
        if other.error or not (is_whole(other.actual) and is_whole(other.expected)):
            continue
        if _is_nearer(other, trial):
            grid = run.grid_number(run.exercise.parameters[position])
            reads = [(step, read) for step, read in run.reads(grid) if read.square == square]
            found += _what_is_wrong_with(run, square, reads, other)
    # The report speaks of one square throughout, so it must be one that the reason names.
    reason = run.exercise.reason(trial.case, trial.expected)
    if named := {*reason.squares, *reason.route}:
        found = [symptom for symptom in found if symptom.kind == "wraps" or symptom.square in named]
    looked_at = {read.square for _, read in run.reads()}

    def rank(symptom: Symptom) -> tuple[int, bool, bool]:
        is_far = looked_at.isdisjoint(around(symptom.square or (0, 0)))
        place = ["wraps", "never-read", "miscounted", "ignored"].index(symptom.kind)
        return place, not symptom.is_plain, is_far

    return min(found, key=rank, default=None)


def _what_is_wrong_with(
    run: FailingRun, square: Square, reads: list[tuple[int, Access]], other: Trial
) -> Iterator[Symptom]:
    """Yield a square's symptoms. `other` is the case with it changed, whose answer is nearer."""
    trial = run.trial
    counts_for_them, should_count = other.actual != trial.actual, other.expected != trial.expected
    # An exercise may join the board's edges on purpose.
    counts_too_much = abs(other.actual - trial.actual) > abs(other.expected - trial.expected)
    for step, read in reads:
        if counts_too_much and is_wrapped(run, step, read):
            yield wrapped(run, step, read, "reads")
    is_read = any(read.square == square for _, read in run.reads())
    if not is_read and should_count and not counts_for_them and _shows_every_read(run):
        yield Symptom("never-read", run.last, f"{square} is never looked at", square)
    if type(trial.expected) is bool and trial.actual and should_count and not counts_for_them:
        what = _both_values(trial.case, other.case, square, "mined" in run.exercise.parameters)
        yield Symptom(
            "ignored",
            run.last,
            f"your code gives the same answer whether {square} is {what}",
            square,
        )
    if not (reads and reads[0][1].value is True and type(trial.expected) is int):
        return
    step, read = reads[-1] if should_count else reads[0]
    if not counts_for_them:
        yield Symptom("miscounted", step, f"{square} is read, but not counted", square, read)
    elif not should_count and trial.actual > trial.expected:
        itself = ", the square itself," if square == run.exercise.square(trial.case) else ""
        yield Symptom("miscounted", step, f"{square}{itself} counts, but should not", square, read)


def _both_values(case: Case, other: Case, square: Square, has_mines: bool) -> str:
    """Return words such as "a mine or safe"."""
    pairs = zip(case.grids.values(), other.grids.values(), strict=True)
    values = next([cells_of(grid)[square] for grid in pair] for pair in pairs if pair[0] != pair[1])
    words = {True: "a mine", False: "safe"} if has_mines else {}
    return " or ".join(words.get(value) or short(value) for value in values)


def _is_nearer(other: Trial, trial: Trial) -> bool:
    if type(trial.expected) is not int:
        return not other.problem
    return bool(abs(other.actual - other.expected) < abs(trial.actual - trial.expected))


def _shows_every_read(run: FailingRun) -> bool:
    """Return whether the trace has every read. It does not see inside `sum(row)` or the like."""
    seen_through = run.called | READ_NO_SQUARES
    return all(statement.calls <= seen_through for statement in run.steps_of)
