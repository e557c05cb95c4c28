"""Tries small edits of the lines that ran, to confirm a suspicion.

The work is counted in edits and steps, so that every machine gives the same report.
"""

import linecache
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from ...grids.plain import as_rows, cells_of
from ...guard import Guard, Runaway
from ...tracing import Step
from ..exercise import Trial, Trials
from ..runner import Runner
from .failing_run import FailingRun
from .small_edits import SmallEdit, Variables, edits_of
from .statements import Statement
from .suspects import Moment

MOST_EDITS, STEPS_FOR_EDITS, STEPS_A_SQUARE = 150, 120_000, 100
LARGEST_BOARD = 30  # squares
FEW, MANY = 8, 40  # cases


class Gain(NamedTuple):
    """What an edit achieves. `share` is the part that it fixes, less what it breaks, up to 1."""

    edit: SmallEdit
    share: float
    helps_this_run: bool

    @property
    def weight(self) -> float:
        if self.share == 1:
            return 1.3
        return self.share * (1 if self.helps_this_run else 0.5)


def gains_of(
    run: FailingRun, suspected: Iterable[Statement], runner: Runner, trials: Trials
) -> dict[Statement, Gain]:
    """Return the best edit of each line that has a useful one."""
    small = [trial for trial in trials if run.exercise.size(trial.case) <= LARGEST_BOARD]
    failing = [trial for trial in trials if trial.problem]
    shown = [trial for trial in failing if trial.case is run.trial.case]
    passing = [trial for trial in small if not trial.problem]
    quick = shown + _varied([t for t in small if t.problem], FEW), _varied(passing, 2 * FEW)
    thorough = shown + _varied(failing, MANY // 2), _varied(passing, MANY)

    gains: dict[Statement, Gain] = {}
    last_step = runner.steps_alone + STEPS_FOR_EDITS
    edits = [edit for statement in suspected for edit in _edits(run, statement)]
    if run.trial.case.seed is not None:  # a bold edit may pass by leaving chance out
        edits = [edit for edit in edits if not edit.is_bold]
    for edit in sorted(edits, key=lambda edit: edit.is_bold)[:MOST_EDITS] if shown else []:
        best = gains.get(edit.statement)
        is_worth_trying = runner.steps_alone < last_step and not (best and best.share == 1)
        guard = _edited(runner.guard, edit) if is_worth_trying else None
        gain = guard and _gain(runner, guard, edit, *quick)
        if guard and gain and gain.share == 1:
            gain = _gain(runner, guard, edit, *thorough)
        # It is easy to fix a few cases by accident: by turning a test round, or a hang off.
        needs_all = edit.is_bold or isinstance(run.trial.error, Runaway)
        if gain and gain.share >= (0.9 if needs_all else 0.2):
            gains[edit.statement] = max(gain, best or gain, key=lambda gain: gain.weight)
    return gains


def first_difference(run: FailingRun, runner: Runner, gain: Gain) -> Moment | None:
    """Return the turn of the line at which the edit first makes the run go another way."""

    def what_happens(step: Step) -> tuple[object, ...]:
        return step.line, step.test, step.frame.locals, step.reads, step.writes, step.value

    guard = _edited(runner.detailed_guard, gain.edit)
    steps = runner.trace(run.trial.case, len(run.steps) + 1, guard=guard).steps if guard else []
    for number, (before, after) in enumerate(zip(run.steps, steps, strict=False)):
        if what_happens(before) != what_happens(after):
            return run.latest(gain.edit.statement, number)
    return None


def _edited(guard: Guard, edit: SmallEdit) -> Guard | None:
    filename = edit.statement.filename
    source = edit.applied_to("".join(linecache.getlines(filename)))
    return guard.edited(filename, edit.statement.line, source)


def _edits(run: FailingRun, statement: Statement) -> list[SmallEdit]:
    if statement not in run.steps_of:
        return []
    variables = run.steps[run.steps_of[statement][-1]].frame.locals
    numbers = run.number_names.intersection(variables)
    lengths = {name for s in run.steps_of if "len" in s.calls for name in s.assigns}
    grid = next((name for name, text in variables.items() if text == "a grid"), "mined")
    names = Variables(numbers, lengths & numbers, grid, run.exercise.given_names)
    return list(edits_of(statement, names))


def _varied(trials: Trials, count: int) -> list[Trial]:
    """Return a few trials of all sizes, with as many of a rare answer as of a common one."""
    groups = defaultdict(list)
    for trial in trials:
        groups[trial.expected if isinstance(trial.expected, int) else None].append(trial)
    each = max(1, count // max(1, len(groups)))
    return [t for group in groups.values() for t in group[:: max(1, len(group) // each)][:each]]


def _gain(
    runner: Runner, guard: Guard, edit: SmallEdit, failing: Trials, passing: Trials
) -> Gain | None:
    def again(trial: Trial) -> Trial:
        steps = STEPS_A_SQUARE * (5 + runner.exercise.size(trial.case))
        return runner.run_alone(trial.case, guard, steps)

    progress = []
    for trial in failing:
        progress.append(_progress(trial, again(trial)))
        if sum(progress) <= 0 and (len(progress) == 4 or edit.is_bold):
            return None
    share = sum(progress) / len(failing)
    for trial in passing:
        if share > 0 and again(trial).problem:
            share -= 1 / 6
    return Gain(edit, share, helps_this_run=progress[0] > 0)


def _progress(before: Trial, after: Trial) -> float:
    """Return how much an edit helped a case. With several faults, it may only come nearer."""
    if not after.problem:
        return 1
    if before.error or after.error:
        return 0.2 * (bool(before.error) - bool(after.error))
    was, now = (_distance(trial.actual, trial.expected) for trial in (before, after))
    return 0.3 * ((now < was) - (now > was))


def _distance(actual: Any, expected: Any) -> float:
    if type(actual) is int and type(expected) is int:
        return abs(actual - expected)
    theirs, right = (cells_of(as_rows(grid) or []) for grid in (actual, expected))
    return sum(theirs.get(square) != right[square] for square in right)
