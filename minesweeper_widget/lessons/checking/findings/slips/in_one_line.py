"""Slips in how one line is written, such as `==` for `=`, a fixed size, or shared rows."""

import ast

from .....model.wording import plural
from ..causes.missing_events import THE_REST
from ..failing_run import FailingRun
from ..joined_run import JoinedRun
from ..statements import LOOPS
from ..suspects import Moment, Suspects, Weight, slip
from .lost_values import WHAT_TO_CHANGE

SMALLEST_SIZE = 4  # a smaller number is more likely an offset, or the 3 of a 3×3 block
NEIGHBOR_COUNTS = {4, 8, 9}


def comparison_as_a_statement(run: JoinedRun, moment: Moment) -> Suspects:
    statement, question = moment.statement, WHAT_TO_CHANGE
    match statement.node:
        case ast.Expr(ast.Compare()):
            yield slip(moment, f"{statement} only compares, and changes nothing", question, 1.3)
        case ast.Expr(ast.BinOp()):
            yield slip(moment, f"{statement} works out a value, and keeps it nowhere", question)
        case ast.Assign(value=ast.UnaryOp(ast.UAdd()) as value):
            says = f"{statement} sets the variable to {ast.unparse(value)}, and adds nothing"
            yield slip(moment, says, "How does Python read `=+`?")


def half_a_comparison(run: FailingRun, moment: Moment) -> Suspects:
    """Find `x == a or b`, `x or y < 0`, `(x, y) == a, b`, and a function that is not called."""
    statement, question = moment.statement, "Where would Python put parentheses in that line?"
    for either in statement.find(ast.BoolOp):
        if any(isinstance(part, ast.Compare) for part in either.values):
            for part in either.values:
                name = ast.unparse(part)
                is_fixed = type(run.global_values.get(name)) in (str, int)
                if name in run.number_names or is_fixed or isinstance(part, ast.Constant):
                    says = f"{statement} tests `{name}` by itself, and compares it with nothing"
                    yield slip(moment, says, question, Weight.OVERRIDING)
    for pair in statement.find(ast.Tuple):
        if pair.elts and isinstance(pair.elts[0], ast.Compare) and pair is statement.value:
            says = f"{statement} makes a pair, and `if` takes any pair to be true"
            yield slip(moment, says, question, Weight.OVERRIDING)
    for comparison in statement.find(ast.Compare):
        name = ast.unparse(comparison.left)
        is_local = name in run.steps[moment.step].frame.locals
        if not is_local and callable(run.global_values.get(name)):
            says = f"{statement} compares the function `{name}` itself, and does not call it"
            yield slip(moment, says, "How do you get that function's answer?", Weight.OVERRIDING)


def fixed_size(run: FailingRun, moment: Moment) -> Suspects:
    statement, (rows, cols) = moment.statement, run.exercise.shape(run.trial.case)
    but = f"but this board has {plural(rows, 'row')} and {plural(cols, 'column')}"
    but = but if rows else "whatever the function is given"
    question = "Where can the function learn the sizes that it is given?"
    unchanged = statement.uses - {name for s in run.steps_of for name in s.assigns}
    for name in sorted(unchanged - run.steps[moment.step].frame.locals.keys()):
        value = run.global_values.get(name)
        is_a_size = type(value) is int and value >= SMALLEST_SIZE
        if is_a_size and name not in run.declared_outside(statement):
            yield slip(moment, f"{statement} uses `{name}`, which is {value}, {but}", question, 0.9)
            for line in run.global_definitions(name):
                says = f"{line} fixes `{name}` at {value}"
                yield slip(Moment(line, 0), says, question, Weight.LIKELY)

    numbers = {c.value for c in statement.find(ast.Constant) if type(c.value) is int}
    numbers -= NEIGHBOR_COUNTS if "range" in statement.calls else set()
    indexes = (statement.uses | statement.assigns) & run.index_names
    is_about_places = indexes or statement.has(ast.List)
    if rows and is_about_places and max(numbers, default=0) >= SMALLEST_SIZE:
        yield slip(moment, f"{statement} uses the number {max(numbers)}, {but}", question, 0.8)


def error_ends_a_whole_try(run: FailingRun, moment: Moment) -> Suspects:
    statement = moment.statement
    steps = run.steps_of[statement]
    caught = [n for n in steps if run.steps[n].event == "line" and run.steps[n].value]
    for block in statement.around(ast.Try)[:1] if caught else []:
        inside = [s for s in run.lines_of(block) if block in s.around(ast.Try)]
        reading = [s for s in inside if s.find(ast.Subscript) and statement not in s.around(ast.If)]
        is_in_a_loop = any(loop in inside for loop in statement.around(*LOOPS))
        if is_in_a_loop or (len(reading) > 2 and statement.function not in run.recursive):
            says = f"an error at {statement} ends the whole try that begins on {block}"
            the_try = Moment(block, caught[0])
            yield slip(the_try, says, THE_REST, Weight.VERY_LIKELY + 0.05, "early-exit")


def list_changed_in_its_loop(run: FailingRun, moment: Moment) -> Suspects:
    statement = moment.statement
    for loop in statement.around(ast.For) if statement.calls & {"remove", "pop"} else []:
        name = ast.unparse(loop.find(ast.For)[0].iter)
        if name in statement.changes:
            says = f"{statement} takes an item out of `{name}` while {loop} is going through it"
            yield slip(moment, says, "Which item does the loop come to next?")


def shared_rows(run: JoinedRun, moment: Moment) -> Suspects:
    statement, question = moment.statement, "How can you make a new list for each row?"
    says = f"{statement} puts the very same list into every row"
    for node in statement.own_nodes:
        match node:
            case ast.BinOp(
                ast.List([ast.BinOp(ast.List()) | ast.List() | ast.ListComp()]), ast.Mult()
            ):
                yield slip(moment, says, question, Weight.OVERRIDING, "shared-rows")
            case (
                ast.BinOp(ast.List([ast.Name(name)]), ast.Mult())
                | ast.ListComp(ast.Name(name))
                | ast.Call(ast.Attribute(_, "append"), [ast.Name(name)])
            ) if run.has_shared_rows:
                loops = statement.around(*LOOPS)
                for maker in run.lines_of(statement):
                    is_once = not loops or loops[0] not in maker.around(*LOOPS)
                    if name in maker.assigns and maker.has(ast.List, ast.ListComp) and is_once:
                        yield slip(moment, says, question, Weight.OVERRIDING, "shared-rows")
                        once = f"{maker} makes `{name}` only once, and every row is that list"
                        yield slip(
                            run.latest(maker), once, question, Weight.CERTAIN + 0.1, "shared-rows"
                        )


def fixed_seed(run: JoinedRun, moment: Moment) -> Suspects:
    statement = moment.statement
    if "seed" in statement.calls and any(call.args for call in statement.find(ast.Call)):
        says = f"{statement} starts the random numbers again from the same seed"
        yield slip(moment, says, "Which numbers come next, in each call?")
