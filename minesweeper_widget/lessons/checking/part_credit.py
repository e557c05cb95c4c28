"""Which parts of an exercise an answer earns, although it fails as a whole."""

from functools import partial

from ..guard.student_calls import Function
from .cases import Trials
from .exercise import Exercise
from .requirements import shortfalls
from .runner import Runner, with_runner


def parts_earned(function: Function, exercise: Exercise, trials: Trials) -> tuple[str, ...]:
    """Return the parts on whose cases an answer is always right. `trials` are the check's own."""
    lost = {trial.case.part for trial in trials if trial.problem} | exercise.parts_for_a_pass
    # The check may have stopped early, so each part that is left gets a run of its own.
    runs = {
        part: with_runner(function, exercise, partial(_right_trials, part))
        for part in exercise.parts
        if part not in lost
    }
    right = [trial for run in runs.values() for trial in run]
    if not right or not does_some_work(exercise, [*right, *trials]):
        return ()
    if exercise.strict and with_runner(function, exercise, partial(shortfalls, trials=right)):
        return ()
    return tuple(part for part in runs if runs[part])


def does_some_work(exercise: Exercise, trials: Trials) -> bool:
    """Return whether an answer is right where a constant one, or an empty one, could not be."""
    right = [trial for trial in trials if not trial.problem]
    if exercise.changes:
        place = exercise.parameters.index(exercise.changes)
        return any(repr(trial.expected) != repr(trial.case.arguments[place]) for trial in right)
    # An answer of 0 may come as False, so the expected one stands in where there is only one.
    is_open = exercise.accepts or exercise.makes_random_grids
    return len({repr(trial.actual if is_open else trial.expected) for trial in right}) > 1


def _right_trials(part: str, runner: Runner) -> Trials:
    """Return a trial of each case of a part, or nothing if one fails."""
    runner.cases = [case for case in runner.cases if case.part == part]

    def try_each() -> Trials:
        trials = []
        for trial in runner.trials():
            if trial.problem:
                return []
            trials.append(trial)
        return trials

    return runner.guard.in_place(try_each)
