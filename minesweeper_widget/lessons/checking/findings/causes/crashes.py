"""Finds the causes of an exception, or of an index that is off the board."""

import ast
from itertools import pairwise

from ..failing_run import FailingRun
from ..statements import Statement, names_in
from ..suspects import Suspect, Suspects, Weight, fading, slip
from ..symptom import Symptom
from .wrong_values import ends_with_no_answer

QUESTIONS: dict[type, str] = {
    NotImplementedError: "Delete that line. It only held the place for your code.",
    UnboundLocalError: "Where in this function does that variable get its first value?",
    NameError: "Where does that name get its value, and is it spelled the same there?",
}
ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)


def of_a_crash(run: FailingRun, symptom: Symptom) -> Suspects:
    moment, error = run.moments[symptom.step], run.trial.error
    says = f"{moment.statement} fails with {type(error).__name__}: {error!s:.120}"
    question = "What does each name on that line hold at that moment?"
    if isinstance(error, TypeError) and "argument" in str(error):
        question = "Which arguments does that function take?"
    yield slip(moment, says.rstrip(": ."), QUESTIONS.get(type(error), question))
    origins = run.origins(symptom.step, moment.statement.uses)
    for source in [moment, *origins] if "NoneType" in str(error) else []:
        values = run.steps[symptom.step].frame.locals
        for name in source.statement.assigns if source.statement.calls else []:
            if values.get(name) == "None" and source is not moment:
                says = (
                    f"{source.statement} sets `{name}` to None, and {moment.statement} then fails"
                )
                yield slip(source, says, "What does that call give back?", Weight.CERTAIN + 0.1)
        for call in run.helpers_called_at(source):
            if call.result == "None":
                yield ends_with_no_answer(run, run.moments_in(call)[0], Weight.OVERRIDING)
    yield from fading(origins, Weight.UNLIKELY)


def of_a_bad_index(run: FailingRun, symptom: Symptom) -> Suspects:
    moment, is_low = run.moments[symptom.step], symptom.kind != "past-the-end"
    statement = moment.statement
    question = "Which indexes are on this board, and what keeps yours among them?"
    is_column = symptom.access.asked[0] >= 0 if symptom.access else len(run.trace.off_grid) == 3
    names = statement.index_names(is_column)
    origins = run.origins(symptom.step, names)
    related = names.union(*(o.statement.assigns | o.statement.uses for o in origins))
    decisions = run.all_decisions(symptom.step)
    tests = [d for d in decisions if _tests_a_bound(run, d.statement, related)]

    later = [s for s in run.lines_of(statement) if s.line > statement.line and s.can_leave]
    too_late = [s for s in later if _tests_a_bound(run, s, names)]
    if too_late and not tests and not statement.around(ast.Try):
        says = f"{symptom.clause}, before the test on {too_late[0]}"
        yield Suspect(moment, Weight.CERTAIN, says, "What must be known before a square is read?")
    weight = Weight.POSSIBLE if tests and not statement.draws_at_random else Weight.VERY_LIKELY
    yield Suspect(moment, weight, symptom.clause, question, "" if tests else "no-test")
    on_this_axis = [test for test in tests if test.statement.uses & names]
    if is_low and on_this_axis and not any(_has_a_floor(s, names) for s in run.statements):
        test = on_this_axis[0]
        says = f"the test on {test.statement} does not stop an index below 0"
        yield Suspect(test, Weight.CERTAIN + 0.1, says, question)
    yield from fading(on_this_axis or tests, Weight.PROBABLE, question)
    yield from fading(tests, Weight.UNLIKELY, question)
    for test in tests[:1]:
        limits = run.origins(test.step, test.statement.uses - related)
        yield from fading(limits, Weight.POSSIBLE, "Which side of the board does that measure?")

    for origin in origins:
        if origin.statement.draws_at_random:
            extreme = "smallest" if is_low else "largest"
            about_the_range = f"What is the {extreme} number that it can give?"
            yield Suspect(origin, Weight.VERY_LIKELY + 0.05, "", about_the_range)
    if symptom.access:  # the first look at that square is where it could have been turned away
        for step, read in run.reads():
            if read.asked == symptom.access.asked and not tests:
                yield Suspect(run.moments[step], Weight.VERY_LIKELY + 0.01, "", question)
                break
    yield from fading(origins, Weight.REMOTE)
    for block in statement.around(ast.Try) if is_low else []:
        says = f"the try on {block} does not notice, because such an index is no error"
        the_try = moment._replace(statement=block)
        yield Suspect(the_try, Weight.LIKELY - Weight.REMOTE, says, question)


def _has_a_floor(statement: Statement, names: set[str]) -> bool:
    """Return whether a line may be meant to keep one of these variables from going below 0."""
    for comparison in statement.find(ast.Compare):
        sides = [comparison.left, *comparison.comparators]
        for pair, operator in zip(pairwise(sides), comparison.ops, strict=True):
            has_a_number = any(isinstance(side, ast.Constant | ast.UnaryOp) for side in pair)
            is_a_floor = has_a_number or isinstance(operator, ast.In | ast.NotIn)
            indexes = [side for side in pair if isinstance(side, ast.Name | ast.BinOp)]
            if is_a_floor and names_in(*indexes) & names:
                return True
    return bool(statement.calls & {"max", "abs"})


def _tests_a_bound(run: FailingRun, statement: Statement, names: set[str]) -> bool:
    """Return whether a line compares one of these variables with an edge of the board."""
    for comparison in statement.find(ast.Compare):
        sides = [comparison.left, *comparison.comparators]
        plain = [side for side in sides if isinstance(side, ast.Name | ast.BinOp | ast.Subscript)]
        is_a_read = any(isinstance(getattr(side, "value", 0), ast.Subscript) for side in sides)
        text = ast.unparse(comparison)
        is_bound = isinstance(comparison.ops[0], ORDERINGS) or "len(" in text or "range(" in text
        is_alone = len(statement.find(ast.Compare)) == 1 and not statement.can_leave
        is_edge = is_bound or "-1" in text or (is_alone and isinstance(sides[1], ast.Constant))
        asks_a_given = names_in(comparison) & run.exercise.given_names
        if is_edge and names_in(*plain) & names and not is_a_read and not asks_a_given:
            return True
    return False
