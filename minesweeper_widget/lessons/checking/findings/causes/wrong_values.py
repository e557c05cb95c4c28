"""Finds the causes of a returned value that is wrong, or missing."""

import ast
from itertools import pairwise

from ..failing_run import FailingRun
from ..sentences import the_call
from ..statements import LOOPS
from ..suspects import Moment, Suspect, Suspects, Weight, fading, slip
from ..symptom import Symptom
from .missing_events import early_exits, start_not_tested


def of_a_wrong_value(
    run: FailingRun, symptom: Symptom, weight: float = Weight.PROBABLE
) -> Suspects:
    """Follow the returned value back, through the helpers that handed it on."""
    moment = _returns(run)[-1]
    value = moment.statement.value
    yield from _right_answer_overwritten(run, moment)
    if type(run.trial.actual) is tuple and run.trial.actual[::-1] == run.trial.expected:
        says = f"{moment.statement} returns the right numbers, but in the other order"
        yield slip(moment, says, "Which of them is asked for first?", Weight.PROBABLE + 0.01)
    behind = [*_what_builds_it(run, moment), *run.origins(moment.step, moment.statement.uses)]
    if isinstance(value, ast.Constant) and type(run.trial.actual) is type(run.trial.expected):
        tests = run.decisions_before(moment.step)[:1]
        inputs = [o for test in tests for o in run.origins(test.step, test.statement.uses)]
        yield from fading([*tests, moment, *inputs], weight)
    elif all(isinstance(part, ast.Name) for part in getattr(value, "elts", [value])):
        yield from fading([*behind, moment], weight)  # the return only hands it on
    else:
        yield from fading([moment, *behind], weight)


def _right_answer_overwritten(run: FailingRun, end: Moment) -> Suspects:
    name, right = ast.unparse(end.statement.value or ast.Constant(None)), str(run.trial.expected)
    settings = [moment for moment in run.moments if name in moment.statement.assigns]
    for before, after in pairwise(m for m in settings if m.statement.around(*LOOPS)):
        was_right = run.steps[before.step].frame.locals.get(name) == right
        if was_right and isinstance(after.statement.value, ast.Constant):
            new = after.statement.value.value
            if str(new) != right:
                says = f"{after.statement} sets `{name}` to {new!r}, after it had been {right}"
                question = "Can a later square change what an earlier one showed?"
                yield slip(after, says, question, 0.9)


def _returns(run: FailingRun) -> list[Moment]:
    """Return the last line of the first call, and of each call whose answer it passed along."""
    moments = [run.moments[run.last]]
    while isinstance(moments[-1].statement.node, ast.Return):
        helpers = run.helpers_called_at(moments[-1])
        if not (helpers and isinstance(moments[-1].statement.value, ast.Call)):
            break
        moments.append(run.moments_in(helpers[-1])[0])
    return moments


def _what_builds_it(run: FailingRun, end: Moment) -> list[Moment]:
    """Return the lines that keep changing a returned total or flag, each after its test."""
    lines = []
    for statement in run.statements:
        repeats = statement.around(*LOOPS) or statement.function != end.statement.function
        if (statement.assigns | statement.changes) & end.statement.uses and repeats:
            lines += [*statement.around(ast.If)[:1], statement]
    return [run.latest(line) for line in lines if line in run.steps_of]


def of_a_miscounted_square(run: FailingRun, symptom: Symptom) -> Suspects:
    moment = run.moments[symptom.step]
    statement = moment.statement
    yield Suspect(moment, Weight.PROBABLE if statement.is_test else Weight.UNLIKELY)
    yield from fading(run.all_decisions(symptom.step), Weight.UNLIKELY + 0.05)
    names = statement.index_names(is_column=False) | statement.index_names(is_column=True)
    yield from fading(run.origins(symptom.step, names), Weight.UNLIKELY + 0.02)
    yield from of_a_wrong_value(run, symptom, Weight.UNLIKELY)


def of_an_ignored_square(run: FailingRun, symptom: Symptom) -> Suspects:
    yield from start_not_tested(run, symptom)
    yield from of_a_wrong_value(run, symptom)


def of_no_return(run: FailingRun, symptom: Symptom) -> Suspects:
    returns = _returns(run)
    yield ends_with_no_answer(run, returns[-1], Weight.VERY_LIKELY)
    for moment in returns[:-1]:
        for suspect in early_exits(run, run.steps[moment.step].call):
            yield suspect._replace(weight=min(suspect.weight, Weight.PROBABLE))
    for statement in run.lines_of(returns[-1].statement):
        if isinstance(statement.node, ast.Return) and statement not in run.steps_of:
            is_too_deep = statement.around(*LOOPS) and not statement.around(ast.If)
            says, question = f"the return on {statement} is not reached", "When should it return?"
            weight = Weight.CERTAIN if is_too_deep else Weight.POSSIBLE - Weight.REMOTE
            yield Suspect(Moment(statement, run.last), weight, says, question)


def ends_with_no_answer(run: FailingRun, moment: Moment, weight: float) -> Suspect:
    says = f"{the_call(run.steps[moment.step])} ends at {moment.statement}, and gives nothing back"
    return Suspect(moment, weight, says, "What should it return there?")
