"""Finds the causes of a wrong or unfair grid, from a function that makes one by chance."""

import ast

from ....grids.answer_types import shape_problem
from ....grids.plain import as_rows
from ..failing_run import FailingRun
from ..sentences import writing
from ..statements import LOOPS
from ..suspects import Moment, Suspect, Suspects, Weight, fading, slip
from ..symptom import Symptom
from .missing_events import early_exits
from .wrong_values import of_a_wrong_value

TWICE = "What should happen when a square comes up a second time?"


def of_a_wrong_grid(run: FailingRun, symptom: Symptom) -> Suspects:
    grid = as_rows(run.trial.outcome.value)
    origins = run.origins(run.last, run.moments[run.last].statement.uses)
    problem = grid is not None and shape_problem(grid, *run.exercise.shape(run.trial.case))
    if grid is None:
        yield from of_a_wrong_value(run, symptom)
    elif problem:
        builders = [moment for moment in run.moments if _builds(run, moment)]
        builders = builders or [origin for origin in origins if origin.statement.has(ast.List)]
        loops = [run.latest(loop) for m in builders for loop in m.statement.around(*LOOPS)[::-1]]
        question = "Which size belongs to the outer list?"
        for suspect in fading([*loops, *builders], Weight.LIKELY, question):
            says = f"{suspect.moment.statement} helps to build the grid, which is {problem}"
            yield suspect._replace(says=says)
    elif run.trial.actual is None:
        yield from _wrong_kinds_of_cell(run, {repr(cell) for row in grid for cell in row})
    else:
        yield from _wrong_number_of_mines(run)
    yield from fading(origins, Weight.REMOTE)


def _builds(run: FailingRun, moment: Moment) -> bool:
    step = run.steps[moment.step]
    is_new = step.made and step.event == "line" and not run.helpers_called_at(moment)
    makes_it = is_new and not moment.statement.is_test
    return bool(makes_it) or any(write.effect == "added" for write in step.writes)


def _wrong_kinds_of_cell(run: FailingRun, cells: set[str]) -> Suspects:
    for statement in reversed(run.steps_of):
        for constant in [] if statement.is_test else statement.find(ast.Constant):
            if repr(constant.value) in cells - {"True", "False", "0", "1"}:
                says = f"{constant.value!r} from {statement} ends up in the grid"
                yield slip(run.latest(statement), says, "Which two values may a square hold?")


def _wrong_number_of_mines(run: FailingRun) -> Suspects:
    written = set()
    for number, step in enumerate(run.steps):
        moment = run.moments[number]
        for write in step.writes:
            if write.effect == "none" and write.value:
                says = f"{moment.statement} {writing(write)}, as it already was"
                yield Suspect(moment, Weight.VERY_LIKELY, says, TWICE)
            written.add(write.square)
        if moment.statement.is_test and any(r.value and r.square in written for r in step.reads):
            says = f"{moment.statement} finds a mine on {step.reads[-1].square} already"
            yield Suspect(moment, Weight.LIKELY, says, TWICE)
            site = run.call_site(step.call) or moment
            loops = map(run.latest, site.statement.around(ast.For))
            yield from fading(loops, Weight.PROBABLE, TWICE)
    yield from early_exits(run, run.trace.all_calls[0])
    for statement, steps in run.steps_of.items():
        moment = run.latest(statement)
        inputs = [statement, *(o.statement for o in run.origins(steps[0], statement.uses))]
        looks_up = statement.has(ast.Subscript, ast.In, ast.NotIn)
        is_a_toss = statement.has(ast.Compare) and not looks_up
        if is_a_toss and any(s.draws_at_random for s in inputs):
            yield Suspect(moment, Weight.PROBABLE)
        elif statement.is_test or statement.draws_at_random or statement.changes:
            yield Suspect(moment, Weight.UNLIKELY)


def of_unfairness(run: FailingRun, symptom: Symptom) -> Suspects:
    """Suspect the lines that make or use a random choice, since no one run is wrong."""
    question = "Does every square, and every layout, get the same chance from that?"
    picks = [statement for statement in run.steps_of if statement.draws_at_random]
    picked = {name for statement in picks for name in statement.assigns}
    for statement in run.statements:
        moment, tests = run.latest(statement), statement.around(ast.If, ast.While)
        if statement in picks:
            yield Suspect(moment, Weight.PROBABLE, f"{statement} makes a random choice", question)
        elif statement.assigns & picked and tests and tests[0].find(ast.Subscript):
            says = f"{statement} moves on to a square that is not chosen at random"
            yield Suspect(moment, Weight.VERY_LIKELY, says, question)
        elif statement.is_test and statement.uses & picked and statement in run.steps_of:
            yield Suspect(moment, Weight.POSSIBLE, "", question)
    for step, write in run.writes() if not picks else []:
        if write.value is True:
            question = "Where should chance come in?"
            says = f"{run.moments[step].statement} {writing(write)}, with no random choice"
            yield Suspect(run.moments[step], Weight.LIKELY, says, question)
            deciding = [run.latest(s, step) for s in run.steps_of if s.is_test]
            yield from fading(deciding[::-1], Weight.PROBABLE, question)
