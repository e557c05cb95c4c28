"""Judges a function against an exercise, and makes the report."""

import dis
import inspect
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ...model.wording import plural
from ..guard import CutShort, TooBig, TooSlow, Waits
from ..guard.student_calls import Function
from ..tracing import Trace
from .cases import Case, Mistake, Trial, Trials
from .cell_log import CELL_LOG
from .exercise import Exercise
from .findings import GENERAL_QUESTION, Diagnosis, explain
from .notebook_names import defined_twice
from .part_credit import parts_earned
from .reasons import Reason
from .report import Report
from .requirements import shortfalls
from .runner import Runner, cases_before, with_runner

MOST_BOARDS = 6  # that are tried, to find one that shows the cause plainly

NO_RETURN = Mistake(
    "no-return",
    "Your function never returns its answer.",
    "Which statement hands a value to the caller?",
    lambda trials: all(t.outcome.value is None and not t.error for t in trials),
)
REMEMBERS = Mistake(
    "remembers-between-calls",
    "Your function remembers something from earlier calls.",
    "A global variable, or a default such as seen=set(), is made only once. "
    "What should be new for each board?",
    seen_as=("remembers",),
)
HINTS_AFTER_AN_ERROR: dict[type, str] = {
    NotImplementedError: "Delete that line, and put any code that is missing in its place.",
    UnboundLocalError: "Where in this function does that variable get its first value?",
    NameError: "A lesson's functions are not known here. "
    "Where does this notebook give that name its value, with the same spelling?",
    Waits: "The check makes hundreds of calls. Take out the sleep, or whatever waits there.",
    TooSlow: "The check makes hundreds of calls. Which line does far more work than it needs to?",
    TooBig: "What gets larger each time round, with nothing to stop it?",
}


def judge(function: Function, exercise: Exercise, cells: Sequence[str] | None = None) -> Report:
    """Check a function against an exercise. `cells` are its notebook's, if that is not this one."""

    def work(runner: Runner) -> Report:
        known_cells = CELL_LOG.sources() if cells is None else cells
        twice = defined_twice(runner.guard.functions, known_cells)
        try:
            return replace(_judge(runner), defined_twice=twice)
        except Exception as error:  # the guard has caught everything that the answer raised
            return Report(exercise, "not checked", _our_fault(error))

    return with_runner(function, exercise, work)


def _judge(runner: Runner) -> Report:
    function, exercise, name = runner.guard.function, runner.exercise, runner.exercise.name
    if not _takes(function, exercise.parameters):
        message = f"{name} has the wrong parameters: {inspect.signature(function)}."
        return Report(exercise, "failed", message, f"Its first line should be: {exercise.header}")

    trials = runner.guard.in_place(lambda: list(runner.trials()))
    failures = _failures_to_show(exercise, trials)
    if not failures:
        subtle = exercise.overall(trials)
        subtle = subtle or runner.guard.in_place(lambda: exercise.closer_look(runner.run))
        failures = [subtle] if subtle else []
    if not failures:
        return _report_on_right_answers(runner, trials)
    if _is_stub(function, trials):
        hint = "Write the function, run its cell, and then run this one again."
        return Report(exercise, "not started", f"{name} is not started.", hint)
    try:
        report = _report_on(runner, failures, trials)
    except Exception as error:  # the failure stands, whatever went wrong in explaining it
        remark = f"{_our_fault(error)} So it cannot say more about the cause."
        report = Report(exercise, "failed", failures[0].problem, remark=remark)
    runner.memory.restore()
    return replace(report, parts=parts_earned(function, exercise, trials))


def _report_on_right_answers(runner: Runner, trials: Trials) -> Report:
    exercise, lacking = runner.exercise, shortfalls(runner, trials)
    says = " ".join(shortfall.says for shortfall in lacking)
    if exercise.strict and lacking:
        message = f"{exercise.name} gives the right answers, but does not pass yet.\n{says}"
        return Report(exercise, "failed", message, lacking[0].hint, mistake=lacking[0].id)
    message = f"{exercise.name} passes all {plural(len(trials), 'case')}."
    briefly = tuple(shortfall.briefly for shortfall in lacking)
    parts = tuple(exercise.parts)
    return Report(exercise, "passed", message, remark=says, shortfalls=briefly, parts=parts)


def _our_fault(error: Exception) -> str:
    return (
        f"The checker itself failed, with {type(error).__name__}: {error!s:.200}. "
        "That is not a fault of your code. Please show it to your teacher."
    )


def _failures_to_show(exercise: Exercise, trials: Trials) -> list[Trial]:
    """Return the first failure on each of a few small boards. One square shows too little."""
    failures = [trial for trial in trials if trial.problem]
    by_shape: dict[tuple[int, int], Trial] = {}
    for trial in failures:
        if type(trial.error) is type(failures[0].error) and exercise.is_plain(trial.case):
            by_shape.setdefault(exercise.shape(trial.case), trial)
    return list(by_shape.values())[:MOST_BOARDS] or failures[:1]


def _report_on(runner: Runner, failures: Trials, trials: Trials) -> Report:
    function, exercise = runner.guard.function, runner.exercise
    mistake, diagnosis, remembers = None, Diagnosis(failures[0], []), False
    # Where a run is cut short differs between machines, so no mistake is named from it.
    is_whole = not isinstance(trials[-1].error, CutShort)
    # A gap that is not filled yet is no fault of the lines around it.
    if not isinstance(failures[0].error, CutShort | NotImplementedError):
        keeps_things = runner.memory.is_in_use()
        mistake = REMEMBERS if is_whole and runner.passes_with_no_memory() else None
        remembers = keeps_things and (bool(mistake) or runner.goes_another_way_alone(failures[0]))
        diagnosis = explain(runner, failures if is_whole else failures[:1], trials, remembers)
    if is_whole:
        mistake = mistake or _named_mistake(exercise, trials, diagnosis)
        clearer = mistake and mistake.example and mistake.example(trials)
        if clearer:
            diagnosis = explain(runner, [clearer], trials, remembers)
            if diagnosis.failure.case is not clearer.case:  # it has found another fault
                mistake = None

    failure = diagnosis.failure
    earlier = cases_before(failure.case, trials) if remembers else []
    if _has_shuffled_parameters(function, exercise.parameters):
        message = "The parameters are in the wrong order."
        return Report(exercise, "failed", message, f"The first line should be: {exercise.header}")
    is_one_pattern = mistake in exercise.mistakes and mistake and not mistake.seen_as
    return Report(
        exercise,
        "failed",
        f"{mistake.says}\n{failure.problem}" if mistake else failure.problem,
        _hint(exercise, failure, mistake, diagnosis),
        mistake=mistake.id if mistake else None,
        remark="" if is_one_pattern else diagnosis.other_fault,
        failure=failure,
        replay=partial(_replay, function, exercise, failure.case, earlier),
        places=diagnosis.places,
        reason=_reason_for(exercise, failure),
        square=diagnosis.square,
    )


def _reason_for(exercise: Exercise, failure: Trial) -> Reason:
    """Return why the expected answer is right, unless that is not what went wrong."""
    is_beside_the_point = failure.error or repr(failure.actual) == repr(failure.expected)
    return Reason() if is_beside_the_point else exercise.reason(failure.case, failure.expected)


def _named_mistake(exercise: Exercise, trials: Trials, diagnosis: Diagnosis) -> Mistake | None:
    general = [REMEMBERS] if exercise.changes else [REMEMBERS, NO_RETURN]
    for mistake in [*general, *exercise.mistakes]:
        is_borne_out = not mistake.seen_as or not diagnosis.kinds.isdisjoint(mistake.seen_as)
        if is_borne_out and mistake.fits(trials):
            return mistake
    return None


def _hint(exercise: Exercise, failure: Trial, mistake: Mistake | None, diagnosis: Diagnosis) -> str:
    """Return one question: the one that is known best to be about this fault."""
    if type(failure.error) in HINTS_AFTER_AN_ERROR:
        return HINTS_AFTER_AN_ERROR[type(failure.error)]
    if isinstance(failure.error, TypeError) and "positional argument" in str(failure.error):
        return "Which arguments does that function take?"
    is_confirmed = any(place.is_sure for place in diagnosis.places)
    if mistake and not diagnosis.is_slip and not (is_confirmed and mistake.seen_as):
        return mistake.hint
    question = diagnosis.places[0].question if diagnosis.places else GENERAL_QUESTION
    if failure.error or diagnosis.is_slip:
        return question
    return failure.case.hint or exercise.hint or question


def _replay(function: Function, exercise: Exercise, case: Case, earlier: Sequence[Case]) -> Trace:
    return with_runner(function, exercise, lambda r: r.trace(case, earlier=earlier))


def _takes(function: Function, parameters: Sequence[str]) -> bool:
    try:
        inspect.signature(function).bind(*parameters)
    except TypeError:
        return False
    except ValueError:  # a built-in with no signature: calling it will tell
        pass
    return True


def _has_shuffled_parameters(function: Function, wanted: list[str]) -> bool:
    if not inspect.isfunction(function):
        return False
    names = list(function.__code__.co_varnames[: len(wanted)])
    return names != wanted and sorted(names) == sorted(wanted)


def _is_stub(function: Function, trials: Trials) -> bool:
    """Return whether the function looks at none of its parameters, and gives nothing back."""
    if not inspect.isfunction(function) or function.__code__.co_cellvars:
        return False
    first = trials[0]
    is_empty = isinstance(first.error, NotImplementedError | None) and first.outcome.value is None
    reads = any("LOAD_FAST" in step.opname for step in dis.get_instructions(function))
    return is_empty and not reads and set(function.__code__.co_names) <= {"NotImplementedError"}
