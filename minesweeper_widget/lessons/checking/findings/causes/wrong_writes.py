"""Finds the causes of a change that should not have been made."""

import ast

from .....model import FLAGGED, Square
from ..failing_run import FailingRun
from ..sentences import kind_of_square, writing
from ..statements import LOOPS
from ..suspects import Moment, Suspect, Suspects, Weight, fading, slip
from ..symptom import Symptom


def of_a_wrong_write(run: FailingRun, symptom: Symptom) -> Suspects:
    write, moment = symptom.access, run.moments[symptom.step]
    assert write
    statement, call = moment.statement, run.steps[symptom.step].call
    right = run.trial.expected[write.square[0]][write.square[1]]
    before = run.trace.grids_at(0)[write.grid][write.square]
    decisions = run.all_decisions(symptom.step)
    earlier = [w for step, w in run.writes(write.grid) if step < symptom.step]

    if any(w.square == write.square and w.value == right for w in earlier) and decisions:
        test = decisions[0].statement
        says = f"{statement} undoes what an earlier line did: the test on {test} sees the new value"
        yield slip(decisions[0], says, "Can both of these tests be true in one call?")
    if right != before:
        yield Suspect(moment, Weight.VERY_LIKELY, symptom.clause, "Which value belongs there?")

    says, question = symptom.clause, "What should have kept it from that square?"
    came_from = run.square_of(call.caller) if call.caller else run.square_of(call)
    from_a_number = (
        came_from and came_from != write.square and "number" in kind_of_square(run, came_from)
    )
    if from_a_number:
        says += f", from the call for {came_from}, which has a number"
    weight = Weight.LIKELY + 0.01 if statement.is_in_else else Weight.POSSIBLE
    yield Suspect(moment, weight, says, question)
    yield from fading(decisions, Weight.REMOTE)
    yield from fading(run.origins(symptom.step, statement.uses), Weight.REMOTE)

    if before == FLAGGED or not earlier:  # the square's own state should have stopped it
        for decision in decisions:
            reads = run.steps[decision.step].reads
            if any((read.grid, read.square) == (write.grid, write.square) for read in reads):
                yield Suspect(decision, Weight.LIKELY, "", question)
        return
    site = run.call_site(call)
    if site and came_from and run.should_go_on_from(came_from):
        yield from _wrong_step(run, site, came_from, write.square)
        return
    # The flood should not have come this far. A given function says where it must end.
    given = run.exercise.given_names
    for line, steps in run.steps_of.items():
        if line.calls & given and steps[0] < symptom.step:
            yield Suspect(run.latest(line, symptom.step), Weight.LIKELY - 0.05)
    if from_a_number and not any(line.calls & given for line in run.steps_of):
        goes_on = f"{(site or moment).statement} goes on from {came_from}, which has a number"
        yield Suspect(site or moment, Weight.VERY_LIKELY, goes_on if site else says, question)
    if site:
        came = f"{site.statement} makes the call for it"
        came += f" from {came_from}, which has a number" if from_a_number else ""
        yield Suspect(site, Weight.PROBABLE, came, question)
    loops = (site or moment).statement.around(*LOOPS)
    turns = [run.latest(loop, symptom.step) for loop in loops[::-1]]
    yield from fading(turns, Weight.UNLIKELY, question)


def _wrong_step(run: FailingRun, site: Moment, came_from: Square, square: Square) -> Suspects:
    """Suspect the call and the loops of a flood that was right to go on, but not to this square."""
    question = f"Should the flood go from {came_from} to {square}?"
    says = f"{site.statement} makes the call for it from {came_from}"
    yield Suspect(site, Weight.LIKELY, says, question)
    loops = [run.latest(loop, site.step) for loop in site.statement.around(*LOOPS)]
    yield from fading(loops, Weight.PROBABLE, question)


def of_a_changed_grid(run: FailingRun, symptom: Symptom) -> Suspects:
    assert symptom.access
    moment, name = run.moments[symptom.step], symptom.clause
    says = f"{moment.statement} changes `{name}`: it {writing(symptom.access)}"
    yield slip(moment, says, f"How else can you keep track, so that `{name}` stays as it is?")
    for origin in run.origins(symptom.step, moment.statement.changes):
        statement = origin.statement
        is_copy = statement.calls & {"copy", "list"} or statement.find(ast.Slice)
        if statement.assigns and (is_copy or isinstance(statement.value, ast.Name)):
            says = f"{statement} does not copy the rows, so {moment.statement} changes `{name}`"
            yield slip(origin, says, "Which lists do the two names share?", Weight.OVERRIDING)


def of_remembering(run: FailingRun, symptom: Symptom) -> Suspects:
    """Find the globals and the defaults that the function changes."""
    question = "What should be new for each call?"
    first_line = run.moments[min(1, run.last)].statement
    start = next((s for s in run.lines_of(first_line) if s.find(ast.Global)), first_line)
    for statement in [s for s in run.statements if s.function in run.called]:
        function, lines = run.definition(statement.function), run.lines_of(statement)
        own = {name for s in lines for name in s.assigns} - run.declared_outside(statement)
        for name in sorted((statement.changes | statement.assigns) - own):
            is_global = name not in function.parameters and name in run.global_values
            makers = run.global_definitions(name) if is_global else []
            for maker in [function] if name in function.defaults else makers:
                says = (
                    f"{maker} makes `{name}` only once, so it holds what earlier calls left in it"
                )
                yield slip(Moment(maker, 0), says, question, Weight.OVERRIDING, "remembers")
                says = f"at {start}, `{name}` still holds what earlier calls left in it"
                yield slip(Moment(start, 0), says, question, Weight.CERTAIN, "remembers")
                says = f"{statement} changes `{name}`, which is kept from one call to the next"
                yield slip(run.latest(statement), says, question, Weight.VERY_LIKELY, "remembers")
