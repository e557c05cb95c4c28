"""Finds the decision that kept a square from being looked at, or from being changed."""

import ast

from .....model import Square
from .....model.squares import around
from ....tracing import Call
from ..failing_run import FailingRun
from ..sentences import kind_of_square, the_call, writing
from ..statements import LOOPS, Statement
from ..suspects import Moment, Suspect, Suspects, Weight, fading
from ..symptom import Symptom
from .listed_neighbors import of_listed_neighbors

THE_REST = "What happens to the squares that it had not come to yet?"


def of_a_missing_event(run: FailingRun, symptom: Symptom) -> Suspects:
    square, calls = symptom.square, run.trace.all_calls
    assert square
    yield from start_not_tested(run, symptom)
    visits = [call for call in calls if run.square_of(call) == square]
    for call in visits[:2]:
        yield from _turned_away(run, call)
    looks = [run.moments[step] for step, read in run.reads() if read.square == square]
    tests = [moment for moment in looks if moment.statement.is_test]
    if symptom.kind == "never-written" and (visits or tests):
        yield from fading(tests[::-1], Weight.UNLIKELY if visits else Weight.PROBABLE)
        yield from _writes_in_vain(run, square)
        return

    beside = [call for call in calls if run.square_of(call) in around(square)]
    beside = [call for call in beside if run.is_on_board(run.square_of(call))]
    busiest = sorted(beside, key=lambda call: -len(run.moments_in(call)))
    for call in dict.fromkeys([*busiest[:2], calls[0]]):
        yield from early_exits(run, call)
        yield from _gaps_in_the_loops(run, call)
        yield from of_listed_neighbors(run, call, square)
    yield from _written_but_not_followed(run, square)
    yield from fading(run.moments_in(calls[0])[::-1][1:], Weight.REMOTE)


def start_not_tested(run: FailingRun, symptom: Symptom) -> Suspects:
    """Suspect the line that starts a search, if only the later squares are tested."""
    start = run.exercise.square(run.trial.case) or (0, 0)
    if run.exercise.changes or symptom.square != start or run.trial.actual <= run.trial.expected:
        return
    if run.first_call.name in run.recursive:  # its calls are for the neighbors
        return
    to_do = {name for s in run.steps_of if isinstance(s.node, ast.While) for name in s.uses}
    for moment in reversed(run.moments_in(run.first_call)):
        statement = moment.statement
        filled = statement.assigns | statement.changes
        fills_to_do = statement.has(ast.List, ast.Tuple) and filled & to_do
        if statement.calls & run.recursive or (fills_to_do and not statement.around(*LOOPS)):
            says = f"{statement} starts the search there"
            question = "What if the very first square is one that must not be entered?"
            yield Suspect(moment, Weight.VERY_LIKELY + 0.05, says, question)
            return


def _turned_away(run: FailingRun, call: Call) -> Suspects:
    """Suspect the tests that kept the call for a square from doing its job."""
    moments = [m for m in run.moments_in(call) if not m.statement.around(*LOOPS)]
    tests = [moment for moment in moments if _rules_something_out(run, moment)]
    yield from fading(tests, Weight.PROBABLE)
    for statement in run.lines_of(run.definition(call.name)):
        if statement.changes and statement not in [moment.statement for moment in moments]:
            says = f"{statement} is not reached in the call for it"
            if not statement.around(*LOOPS):
                question = "For which squares should that line run?"
                yield Suspect(Moment(statement, call.first_step), Weight.POSSIBLE, says, question)
    yield from fading(moments[:-1], Weight.UNLIKELY)


def _writes_in_vain(run: FailingRun, square: Square) -> Suspects:
    for step, write in run.writes():
        moment = run.moments[step]
        if write.square == square and write.effect == "none":
            yield Suspect(moment, Weight.POSSIBLE)
        elif write.square == square and write.grid != run.changed_grid and not write.effect:
            says = f"{moment.statement} changes `{write.name}`, which is another grid"
            yield Suspect(moment, Weight.PROBABLE, says, "Which grid must be changed?")
            for origin in run.origins(step, moment.statement.changes):
                if origin.statement.assigns and not origin.statement.around(*LOOPS):
                    says = f"{origin.statement} makes a new grid, and only that one is changed"
                    yield Suspect(origin, Weight.VERY_LIKELY, says, "Which grid must be changed?")


def _rules_something_out(run: FailingRun, moment: Moment) -> bool:
    """Return whether an `if` skipped work: it was true and left, or was false around the work."""
    outcome = run.steps[moment.step].test
    return isinstance(moment.statement.node, ast.If) and outcome == moment.statement.can_leave


def early_exits(run: FailingRun, call: Call) -> Suspects:
    for moment in run.moments_in(call):
        statement, step = moment.statement, run.steps[moment.step]
        loops = statement.around(*LOOPS)
        if isinstance(statement.node, ast.Break) and isinstance(loops[0].node, ast.For):
            says = f"the break on {statement} ends the loop on {loops[0]}"
            yield Suspect(moment, Weight.VERY_LIKELY, says, THE_REST, "early-exit")
        if not isinstance(statement.node, ast.Return) or step.event != "return":
            continue
        says = f"{the_call(step)} returns at {statement}"
        below = [s for s in run.lines_of(statement) if s.line > statement.line]
        if loops and _may_stop_at_a_find(run, statement):
            yield Suspect(moment, Weight.UNLIKELY, f"{says}, inside the loop", THE_REST)
        elif loops:
            says += ", inside the loop"
            yield Suspect(moment, Weight.VERY_LIKELY, says, THE_REST, "early-exit")
        elif call.name in statement.calls and any(call.name in s.calls for s in below):
            says += ", and the calls below it are not made"
            yield Suspect(moment, Weight.VERY_LIKELY, says, THE_REST, "early-exit")


def _may_stop_at_a_find(run: FailingRun, statement: Statement) -> bool:
    """Return whether a `return` may rightly end a search, as in `if ...: return True`."""
    parent, value = statement.parent, statement.value
    is_under_if = parent is not None and parent.is_test and not statement.is_in_else
    answer = value.value if isinstance(value, ast.Constant) else None
    is_recursive = statement.function in run.recursive
    return is_under_if and (answer is True or (answer is False and not is_recursive))


def _gaps_in_the_loops(run: FailingRun, call: Call) -> Suspects:
    """Suspect the loops and tests of a call that ran to its end, but left a square out."""
    moments = run.moments_in(call)
    parameters = set(run.definition(call.name).parameters)
    for statement, moment in {moment.statement: moment for moment in moments}.items():
        moved = statement.assigns & statement.uses & parameters
        if moved and statement.around(ast.For) and not statement.calls:
            says = f"{statement} changes `{min(moved)}` itself, so the next turn starts from there"
            question = "From which square should each step be taken?"
            yield Suspect(moment, Weight.VERY_LIKELY, says, question)
        elif isinstance(statement.node, ast.For):
            yield Suspect(moment, Weight.POSSIBLE if statement.lists_offsets else Weight.UNLIKELY)
            origins = run.origins(moment.step, statement.uses)
            yield from (Suspect(o, Weight.PROBABLE) for o in origins if o.statement.lists_offsets)
        elif statement.is_test and not any(run.steps[n].test for n in run.steps_of[statement]):
            is_read = statement.find(ast.Subscript) or statement.can_leave
            yield Suspect(moment, Weight.UNLIKELY if is_read else Weight.POSSIBLE)
            yield from fading(run.origins(moment.step, statement.uses), Weight.REMOTE + 0.05)
    for moment in moments[:2] if len(moments) < 8 else []:
        if _rules_something_out(run, moment) and not moment.statement.around(*LOOPS):
            yield Suspect(moment, Weight.PROBABLE)


def _written_but_not_followed(run: FailingRun, square: Square) -> Suspects:
    """Suspect a line that changed a square's neighbor, if nothing went on from there."""
    for step, write in run.writes(run.changed_grid) if run.exercise.changes else []:
        moment, call = run.moments[step], run.steps[step].call
        is_one_line_helper = call.name not in run.recursive and len(run.moments_in(call)) < 5
        if is_one_line_helper and call.caller:
            moment, call = run.call_site(call) or moment, call.caller
        later = [c for c in run.trace.all_calls if c.first_step > step]
        later = [c for c in later if c.name in run.recursive and run.square_of(c) == write.square]
        is_followed = moment.statement.around(ast.While) or any(c.changed for c in later)
        if kind_of_square(run, write.square):  # nothing should go on from a number
            continue
        is_a_neighbor = write.square in around(square) and write.square != run.square_of(call)
        if is_a_neighbor and not is_followed:
            then = "the call for it then does nothing" if later else "nothing goes on from there"
            says = f"{moment.statement} {writing(write)}, and {then}"
            weight = Weight.CERTAIN if later else Weight.LIKELY + 0.05
            yield Suspect(moment, weight, says, "Who deals with that square's own neighbors?")
