"""Finds the causes of a run that had to be stopped."""

import ast
from collections import Counter

from ..failing_run import FailingRun
from ..sentences import writing
from ..statements import Statement
from ..suspects import Suspect, Suspects, Weight, fading, slip
from ..symptom import Symptom


def of_endless_recursion(run: FailingRun, symptom: Symptom) -> Suspects:
    stack = [frame.call for frame in run.steps[run.last].stack]
    text, times = Counter(map(str, stack)).most_common(1)[0]
    goes_round = times > 2
    call = [call for call in stack if str(call) == text][1] if goes_round else stack[-1]
    site = run.call_site(call)
    if site is None:
        return
    if goes_round:
        says = f"{site.statement} calls {call} while that very call is still waiting"
        question = "What tells a call that its square has been dealt with already?"
    else:
        says = f"{site.statement} makes one call after another, as far as {call}"
        question = "Which test should end the calls?"
    yield Suspect(site, Weight.PROBABLE, says, question)

    for statement in run.lines_of(site.statement):
        moment = run.latest(statement, site.step)
        if statement.changes and statement not in run.steps_of:
            says = f"{statement} comes after the calls, and is never reached"
            if statement.line > site.statement.line and not statement.around(ast.If)[1:]:
                yield Suspect(moment, Weight.VERY_LIKELY, says, question)
        elif statement.changes:
            yield Suspect(moment, Weight.POSSIBLE, "", question)
    for step, write in run.writes():
        if write.effect == "none":
            says = f"{run.moments[step].statement} {writing(write)} a second time"
            yield Suspect(run.moments[step], Weight.PROBABLE + 0.05, says, question)
            break
    for decision in run.decisions_before(site.step):
        statement = decision.statement
        reads_the_state = any(type(read.value) is str for read in run.steps[decision.step].reads)
        is_about_the_past = statement.has(ast.In, ast.NotIn) or reads_the_state
        is_nearest = statement in site.statement.around(ast.If)[:2]
        weight = Weight.UNLIKELY if is_nearest else Weight.REMOTE
        yield Suspect(decision, Weight.LIKELY if is_about_the_past else weight, "", question)


def of_too_many_steps(run: FailingRun, symptom: Symptom) -> Suspects:
    lately = list(dict.fromkeys(moment.statement for moment in run.moments[run.last // 2 :]))
    loops = [s for s in lately if isinstance(s.node, ast.While) and _never_false(run, s)]
    if not loops:
        yield from _repeated_work(run)
        return
    loop = loops[-1]
    inside = [s for s in run.lines_of(loop) if loop in s.around(ast.While)]
    advancing = [s for s in inside if (s.assigns | s.changes) & loop.uses or s.is_exit]
    says = f"the test on {loop} stays true for as long as it is left to run"
    question = "Which line should make that test false in the end?"
    weight = Weight.PROBABLE if advancing else Weight.VERY_LIKELY
    yield Suspect(run.latest(loop), weight, says, question)

    question = "What must change for the loop to end?"
    for statement in advancing:
        for test in statement.around(ast.If)[:1] if statement not in lately else []:
            if test in lately:
                says = f"the loop goes on, as the test on {test} keeps {statement} from running"
                yield Suspect(run.latest(test), Weight.PROBABLE - 0.01, says, question)
    yield from fading([run.latest(s) for s in advancing if s in lately], Weight.POSSIBLE, question)
    for statement in [s for s in inside if s in lately]:
        moment = run.latest(statement)
        yield Suspect(moment, Weight.UNLIKELY if statement.draws_at_random else Weight.REMOTE)
        for origin in run.origins(moment.step, statement.uses):
            pick = origin.statement
            if pick.draws_at_random and pick.assigns and pick not in inside:
                says = f"{pick} picks only once, and the loop on {loop} never gets a new pick"
                question = "What should be new each time round?"
                yield Suspect(origin, Weight.VERY_LIKELY, says, question)


def _never_false(run: FailingRun, loop: Statement) -> bool:
    return all(run.steps[n].test is not False for n in run.steps_of[loop] if n > run.last // 2)


def _repeated_work(run: FailingRun) -> Suspects:
    """Suspect a call that does return, but is made again and again."""
    busy = [call for call in run.trace.all_calls if call.caller and len(run.moments_in(call)) > 4]
    for text, times in Counter(map(str, busy)).most_common(1):
        site = run.call_site(next(call for call in busy if str(call) == text))
        if site and times > 2:
            says = f"{text} is worked out again and again, as from {site.statement}"
            question = "How can a square that was tried once be left alone after that?"
            yield slip(site, says, question, Weight.PROBABLE)
            yield from fading(run.decisions_before(site.step), Weight.UNLIKELY, question)
