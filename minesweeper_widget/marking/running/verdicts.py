"""Judges the functions of a hand-in that has been run. This is done inside its kernel."""

from collections.abc import Mapping, Sequence
from inspect import isfunction
from typing import Any, NamedTuple

from ...lessons.checking import Course, Report
from ...lessons.checking import report_html as html
from ...lessons.checking.milestones import PROJECT
from ...lessons.checking.progress import near_miss, own_report
from ...lessons.project.checker import check_game
from ...lessons.project.checker.requirements import GAMES
from ...model.wording import listed
from ..scheme import Verdict
from ..unseen import with_unseen_cases

GAME_FUNCTIONS = ("new_game", "draw", "click")
UNTOUCHED = "The game is not started: new_game, draw and click do nothing yet."


def exercise_verdict(
    course: Course, name: str, names: Mapping[str, Any], cells: Sequence[str]
) -> Verdict:
    exercise = course.exercises[name]
    report = own_report(exercise, names, cells)
    if report is not None and report.verdict != "not started":
        counted = with_unseen_cases(names[name], report)
        verdict = _passed(counted) if counted.passed else _failed(counted)
        if counted is not report:
            note = f"{verdict.note}, on an unseen case"
            verdict = verdict._replace(note=note, is_about_an_unseen_case=True)
        return verdict._replace(text=counted.as_text(), part_points=counted.points)

    note = "not started" if report is not None else ""
    says = f"{name} is not started." if note else f"No function named {name} was defined."
    if not note:
        says += " If you wrote one, look for an error in its cell."
    others = {other: names[other] for other in list(names) if other not in course.exercises}
    other = near_miss(exercise, others)
    other_report = own_report(exercise, {name: names[other]}, cells) if other else None
    if other_report is None:
        return Verdict(
            False, note, html=html.card("not started", html.heading("", says)), text=says
        )
    says += f"\nYou have a function named {other}, but only the name {name} earns the points."
    says += " This is what the check says of it:"
    other_report = with_unseen_cases(names[other], other_report)
    note = f"misnamed {other}, which {'would pass' if other_report.passed else 'would not pass'}"
    page = html.card("not started", html.heading("", says) + other_report.as_html())
    text = f"{says}\n{other_report.as_text()}"
    return Verdict(False, note, html=page, is_misnamed=other_report.passed, text=text)


def _passed(report: Report) -> Verdict:
    return Verdict(True, "", report.defined_twice, report.as_html(), shortfalls=report.shortfalls)


def _failed(report: Report) -> Verdict:
    failure, lines = report.failure, report.message.splitlines()
    error = type(failure.error).__name__ if failure and failure.error else ""
    note = report.mistake or error or report.verdict.replace("failed", "wrong")
    if report.verdict != "failed":
        return Verdict(False, note, report.defined_twice, report.as_html())
    if failure is None:
        return Verdict(False, note, report.defined_twice, report.as_html(), lines[-1])
    example = html.line(failure.problem.splitlines()[0] if report.mistake else "")
    example += html.figures(report.pictures()) + html.line(report.hint)
    return Verdict(False, note, report.defined_twice, report.as_html(), lines[0], example)


class GameVerdict(NamedTuple):
    """What `check_game` says of a hand-in, in a form that can be sent as JSON."""

    rules: str
    verdicts: Mapping[str, Verdict | None]  # None for a requirement that could not be tried
    notes: list[str]
    html: str = ""
    text: str = ""
    is_untouched: bool = False


def missing_game_functions(names: Mapping[str, Any]) -> list[str]:
    return [name for name in GAME_FUNCTIONS if not callable(names.get(name))]


def game_verdict(
    names: Mapping[str, Any], options: Mapping[str, Any], lab: str, requirements: Sequence[str]
) -> GameVerdict:
    """Check a hand-in's game, with the `options` of its own last call of `check_game`."""
    if missing := missing_game_functions(names):
        return GameVerdict("", {}, [f"no function is named {listed(missing, 'or')}"])
    rules = options.get("rules", names.get("RULES", "classic"))
    if not isinstance(rules, str) or rules not in GAMES:
        known = listed(map(repr, GAMES), "or")
        return GameVerdict("", {}, [f"the rules are {rules!r:.40}, not {known}"])
    new_game, draw, click = (names[name] for name in GAME_FUNCTIONS)
    try:
        report = check_game(new_game, draw, click, rules, options.get("size", 400))
    except (TypeError, ValueError) as error:
        return GameVerdict(rules, {}, [str(error)])
    if lab != PROJECT:
        report = report.only(requirements, lab)

    verdicts: dict[str, Verdict | None] = {}
    for name, holds in report.checks.items():
        verdicts[name] = None if holds is None else Verdict(holds)
        if name in report.failures and not report.is_not_started:
            mistake = f"This does not hold: {report.sentences[name]}"
            verdicts[name] = Verdict(False, mistake=mistake, example=report.failure_html(name))
    reasons = {**report.doubts, **report.failures}
    notes = [f"{name}: {' '.join(str(why).split())}" for name, why in reasons.items()]
    if all(map(_is_empty, (new_game, draw, click))):
        page = html.card("not started", html.heading("", UNTOUCHED))
        return GameVerdict(rules, verdicts, ["not started"], page, UNTOUCHED, is_untouched=True)
    page = report._repr_html_() + report.game_html()
    return GameVerdict(rules, verdicts, notes, page, repr(report))


def _is_empty(function: object) -> bool:
    """Say whether a function uses no name, or only raises what the blank notebook does."""
    return isfunction(function) and set(function.__code__.co_names) <= {"NotImplementedError"}
