"""Weighs the suspects, and puts the likeliest into words."""

import linecache
from typing import NamedTuple

from ...guard import Runaway
from ...guard.own_code import named_globals
from ...guard.student_calls import name_of
from ..exercise import Trial, Trials
from ..runner import Runner, cases_before
from .causes import CAUSES
from .confirming import Gain, first_difference, gains_of
from .failing_run import FailingRun
from .first_symptom import changes_to_kept_grids, first_symptom
from .sentences import as_a_sentence, what_it_did
from .slips import SLIPS
from .statements import Statement, statements_of
from .suspects import Moment, Suspect, Weight
from .symptom import Symptom
from .without_source import kinds_of_symptom

MOST_PLACES = 3
STEPS_OF_A_RUNAWAY, STEPS_OF_ANY_RUN = 1500, 15_000
GENERAL_QUESTION = "If you work this case out by hand, where does your code first differ from you?"
QUESTIONS_WHEN_UNSURE = {
    "never-read": "Which part of your code should come to {}?",
    "never-written": "Which part of your code should come to {}?",
    "wrong-write": "How did your code come to {}, and where should it have stopped?",
    "ignored": "Which line should notice what is on {}?",
    "miscounted": "What should your code do with {}?",
}


class Finding(NamedTuple):
    """A place in the student's code, and what happened there in the failing run."""

    function: str
    line: int  # as its cell numbers it
    text: str
    says: str
    question: str
    step: int  # of the failing run
    source: dict[int, str]  # the lines around it
    is_sure: bool  # whether the run says more against it than that it was involved
    symptom: str  # what went wrong, without its cause, if more is known than the wrong result


class Diagnosis(NamedTuple):
    """The explanation of one failure. `kinds` are what a `Mistake` may be seen as in it."""

    failure: Trial
    places: list[Finding]
    kinds: frozenset[str] = frozenset()
    is_slip: bool = False  # whether the first place shows its fault by itself
    is_all: bool = False  # whether one change there seems to fix every case


def explain(runner: Runner, failures: Trials, trials: Trials, remembers: bool) -> Diagnosis:
    """Explain the first of these failures that shows its cause plainly, or else the very first."""
    can_be_traced = runner.guard.has_source and name_of(runner.guard.function) != "<lambda>"
    plainest = _plainest_run(runner, failures, trials, remembers) if can_be_traced else None
    if plainest is None:
        return Diagnosis(failures[0], [], kinds_of_symptom(runner, failures[0]))
    run, symptom = plainest
    suspects = _suspects(run, symptom)
    gains = {} if remembers else gains_of(run, suspects, runner, trials)
    weights = {s: suspects[s].weight + (gains[s].weight if s in gains else 0) for s in suspects}
    heaviest_first = sorted(suspects, key=lambda s: -weights[s])
    best = [s for s in heaviest_first if weights[s] >= Weight.REMOTE * 0.8]
    if not best:
        return Diagnosis(run.trial, [], frozenset([symptom.kind]))

    places = []
    for statement in best[:MOST_PLACES]:
        suspect, gain = suspects[statement], gains.get(statement)
        if not suspect.says:
            suspect = suspect._replace(moment=_telling_moment(run, runner, symptom, suspect, gain))
        places.append(_finding(run, symptom, suspect, gain))
    first = suspects[best[0]]
    kinds = {first.kind} if first.is_slip else {first.kind, symptom.kind, symptom.detail}
    is_all = best[0] in gains and gains[best[0]].share == 1
    return Diagnosis(run.trial, places, frozenset(kinds), first.is_slip, is_all)


def _plainest_run(
    runner: Runner, failures: Trials, trials: Trials, remembers: bool
) -> tuple[FailingRun, Symptom] | None:
    functions, first = runner.guard.functions, None
    statements = statements_of(functions)
    values = {name: value for f in functions for name, value in named_globals(f).items()}
    for trial in failures:
        ran_away = isinstance(trial.error, Runaway)
        most_steps = STEPS_OF_A_RUNAWAY if ran_away else STEPS_OF_ANY_RUN
        earlier = cases_before(trial.case, trials) if remembers else []
        trace = runner.trace(trial.case, most_steps, earlier)
        if isinstance(trace.error, Runaway) != ran_away:
            break  # it is too long to follow
        run = FailingRun(runner.exercise, trial, trace, statements, values)
        symptom = Symptom("remembers", 0) if remembers else first_symptom(run, runner.run_alone)
        first = first or (run, symptom)
        if symptom.is_plain and symptom.kind == first[1].kind:
            return run, symptom
    return first


def _suspects(run: FailingRun, symptom: Symptom) -> dict[Statement, Suspect]:
    """Return every line that ran, with the most that can be said against it, the worst first."""
    suspects = list(CAUSES[symptom.kind](run, symptom))
    for steps in run.steps_of.values():
        suspects.append(Suspect(run.moments[steps[-1]], 0))
        for look_for in SLIPS:
            suspects += look_for(run, run.moments[steps[0]])
    for change in changes_to_kept_grids(run):  # wrong too, but not why this case fails
        for suspect in CAUSES[change.kind](run, change):
            suspects.append(suspect._replace(weight=suspect.weight * Weight.LIKELY))
    by_line: dict[Statement, Suspect] = {}
    for suspect in sorted(suspects, key=lambda suspect: -suspect.weight):
        by_line.setdefault(suspect.moment.statement, suspect)
    return by_line


def _telling_moment(
    run: FailingRun, runner: Runner, symptom: Symptom, suspect: Suspect, gain: Gain | None
) -> Moment:
    """Return the one run of a line, among many, that shows best what is wrong with it."""
    if suspect.weight > 0 and (symptom.step < run.last or run.trace.off_grid):
        return suspect.moment  # the one that led to the symptom
    if gain and gain.helps_this_run:
        return first_difference(run, runner, gain) or suspect.moment
    if symptom.square:
        return run.turn_for(suspect.moment, symptom.square)
    return (gain and first_difference(run, runner, gain)) or suspect.moment


def _finding(run: FailingRun, symptom: Symptom, suspect: Suspect, gain: Gain | None) -> Finding:
    statement = suspect.moment.statement
    says, question = (suspect.says, "") if suspect.says else what_it_did(run, suspect.moment)
    leads_to_it = suspect.weight > 0 or (gain and gain.helps_this_run and not symptom.access)
    if symptom.clause.startswith(f"{statement} "):
        says = suspect.says or symptom.clause
    elif symptom.clause and leads_to_it and not suspect.is_slip:
        says = f"{symptom.clause}: {says}"

    is_sure = _is_sure(symptom, suspect, gain)
    if is_sure:
        question = suspect.question or question
    else:
        question = QUESTIONS_WHEN_UNSURE.get(symptom.kind, "").format(symptom.square)
        question = question or suspect.question

    line = gain.edit.old.lineno if gain and not suspect.says else statement.line
    says = says.replace(f"{statement} ", f"line {line} ")  # a statement may have several lines
    return Finding(
        statement.function,
        line,
        linecache.getline(statement.filename, line).strip(),
        as_a_sentence(says),
        question or GENERAL_QUESTION,
        suspect.moment.step,
        statement.lines_around(),
        is_sure,
        as_a_sentence(symptom.clause),
    )


def _is_sure(symptom: Symptom, suspect: Suspect, gain: Gain | None) -> bool:
    """Return whether the run ties the line to the wrong result. To have run is not enough."""
    if gain and gain.helps_this_run and gain.share > (Weight.PROBABLE if suspect.weight else 0.9):
        return True
    is_direct = symptom.kind in ("past-the-end", "below-zero", "wraps") or symptom.detail
    return suspect.weight >= Weight.PROBABLE and bool(suspect.says or is_direct)
