"""What a line did at one moment, in words, and a question to ask about it."""

import ast
import re

from ....model import FLAGGED, SHOWN, Square
from ....model.squares import around
from ....model.wording import listed, plural
from ...grids.plain import cells_of
from ...grids.short_text import short
from ...tracing import Access, Step
from .deciding_part import deciding_part
from .failing_run import FailingRun
from .suspects import Moment

MOST_LISTED = 4


def what_it_did(run: FailingRun, moment: Moment) -> tuple[str, str]:
    """Return a clause such as "line 4 sets size to 2", and a question."""
    statement, line = moment.statement, moment.statement.line
    names = listed(f"`{name}`" for name in sorted(statement.assigns))
    if statement not in run.steps_of:
        does = f"sets {names}" if names else "is not reached"
        return f"{statement} {does}", "Does that line have all that it needs?"
    step = run.steps[moment.step]
    if statement.is_test:
        return _test(run, moment.step), "Is that what the test should give there?"
    if isinstance(statement.node, ast.For):
        return _loop(run, moment.step), "Which values should this loop go through?"
    if step.writes and not statement.assigns:
        return f"line {line} {writing(step.writes[0])}", "Should that happen here?"
    if isinstance(statement.node, ast.Return):
        result = step.call.result if step.call.result not in (None, "None") else ""
        clause = f"{the_call(step)} returns {result} at line {line}".replace("  ", " ")
        return clause + _because(run, moment.step), "Is that the answer that it should give there?"
    if statement.assigns:
        return f"line {line} sets {_settings(run, moment.step)}", f"What should {names} be there?"
    if statement.changes:
        changed = listed(f"`{name}`" for name in sorted(statement.changes))
        clause = f"{statement} changes {changed}{_because(run, moment.step)}"
        return clause, "Should that happen there?"
    if calls := run.helpers_called_at(moment):
        return f"line {line} calls {calls[-1]}", "Is that the call that is needed there?"
    return f"line {line} runs{_because(run, moment.step)}", "What should this line do there?"


def the_call(step: Step) -> str:
    call = step.call
    is_for_a_square = re.fullmatch(r"-?\d+, -?\d+", call.arguments)
    return f"the call for ({call.arguments})" if is_for_a_square else f"the call of {call.name}"


def indexed(access: Access) -> str:
    return f"`{access.name}[{access.asked[0]}][{access.asked[1]}]`"


def writing(write: Access) -> str:
    if write.effect == "added":
        return f"adds to `{write.name}`"
    if write.value == SHOWN and write.asked == write.square:
        return f"shows {write.square}"
    return f"sets {indexed(write)} to {short(write.value)}"


def kind_of_square(run: FailingRun, square: Square) -> str:
    """Return ", which has a number" or the like, if the exercise's grids tell."""
    grids = {run.exercise.parameters[n]: grid for n, grid in run.trial.case.grids.items()}
    row, col = square
    if not ({"mined", "state"} <= grids.keys() and run.is_on_board(square)):
        return ""
    if grids["state"][row][col] == FLAGGED:
        return ", which is flagged"
    if grids["mined"][row][col]:
        return ", which is a mine"
    # A number is worth a mention only in an exercise where it ends the flood.
    has_a_number = any(map(cells_of(grids["mined"]).get, around(square)))
    return ", which has a number" if has_a_number and not run.should_go_on_from(square) else ""


def _test(run: FailingRun, number: int) -> str:
    statement = run.moments[number].statement
    outcomes = [(n, run.steps[n].test) for n in run.steps_of[statement]]
    outcomes = [(n, outcome) for n, outcome in outcomes if outcome is not None]
    call = run.steps[number].call
    later = [n for n, _ in outcomes if n >= number and run.steps[n].call is call]
    later = later or [n for n, _ in reversed(outcomes)]  # this turn ended in an error
    if not later:
        return f"the test on {statement} is reached{_because(run, number)}"
    outcome = bool(run.steps[later[0]].test)
    said = f"the test on {statement} is {str(outcome).lower()}"
    never_failed = not any(run.steps[n].value for n in run.steps_of[statement])
    if len(outcomes) > 3 and never_failed and all(other == outcome for _, other in outcomes):
        said += " every time in this run, for example"
    part = deciding_part(run, later[0], statement.find(ast.expr)[0], outcome)
    if not part:
        return (said + _because(run, later[0])).removesuffix(", for example")
    has_numbers = "` is `" in part
    numbers = "" if has_numbers else _because(run, later[0], ",", with_reads=False)
    return f"{said} because {part}{numbers}"


def _because(run: FailingRun, number: int, start: str = "", with_reads: bool = True) -> str:
    """Return the values that a step went by."""
    step, statement = run.steps[number], run.moments[number].statement
    facts = [f"{indexed(read)} is {short(read.value)}" for read in step.reads[-2:] if with_reads]
    names = sorted(statement.uses - statement.changes, key=ast.unparse(statement.node).find)
    for name in [] if facts else names:
        text = step.frame.locals.get(name, "a grid")
        if text != "a grid" and not text.startswith("<"):
            facts.append(f"`{name}` is {text}")
    return f"{start} when {listed(list(dict.fromkeys(facts))[:MOST_LISTED])}" if facts else ""


def _settings(run: FailingRun, number: int) -> str:
    statement, call = run.moments[number].statement, run.steps[number].call
    for later in range(number, run.last + 1):  # a line that makes a call ends some steps on
        if run.steps[later].call is call:
            if run.moments[later].statement is not statement:
                break
            number = later
    texts = run.steps[number].frame.locals
    settings = [f"`{name}` to {texts[name]}" for name in sorted(statement.assigns & texts.keys())]
    return listed(settings or [f"`{name}`" for name in sorted(statement.assigns)])


def _loop(run: FailingRun, number: int) -> str:
    statement, call = run.moments[number].statement, run.steps[number].call
    assert isinstance(statement.node, ast.For)
    names = [name.id for name in ast.walk(statement.node.target) if isinstance(name, ast.Name)]
    values = []
    for step in (run.steps[n] for n in run.steps_of[statement]):
        if step.call is call and not step.loop_ended and set(names) <= step.frame.locals.keys():
            texts = ", ".join(step.frame.locals[name] for name in names)
            values.append(texts if len(names) == 1 else f"({texts})")
    values, loop = list(dict.fromkeys(values)), f"the loop on line {statement.line}"
    if not values:
        return f"{loop} has nothing to go through"
    if len(values) > 9:
        return f"{loop} goes through {plural(len(values), 'value')}, up to {values[-1]}"
    return f"{loop} gives `{', '.join(names)}` the value{'s' * (len(values) > 1)} {listed(values)}"


def as_a_sentence(clause: str) -> str:
    return clause and f"{clause[0].upper()}{clause[1:]}."
