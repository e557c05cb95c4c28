"""Keeps the first three lines to look at, each with the step at which a walk should open."""

import linecache
from typing import NamedTuple

from ....checking.findings import Finding
from ....checking.findings.explain import MOST_PLACES
from ....checking.findings.sentences import as_a_sentence
from ....checking.findings.statements import Statement
from ....stepping.narration import sentence
from ..game_walk import TracedCall
from ..layout import Layout
from ..program import Program
from ..requirements import Broken
from .rerun import Rerun
from .slips import slips_in
from .suspects import Suspects

QUESTION = "What should this line do at that moment?"


class Lead(NamedTuple):
    """A place, and the traced call that its step belongs to."""

    place: Finding
    call: TracedCall


def leads_for(
    program: Program, requirement: str, failure: Broken, layout: Layout | None
) -> list[Lead]:
    """Return the lines to look at first. Only a line that is faulty by itself is sure."""
    rerun = Rerun(program, failure)
    if not rerun.runs:
        return []
    suspects = Suspects(rerun, failure, layout)
    facts: dict[Statement, str] = {}
    for line, fact in slips_in(rerun, suspects.text, suspects.game, requirement, str(failure)):
        facts.setdefault(line, fact)
    lines = dict.fromkeys([*list(facts)[: MOST_PLACES - 1], *suspects.lines(requirement)])
    return [
        _lead(
            rerun,
            failure,
            line,
            facts.get(line, ""),
            suspects.picture.turn_for(line, failure.square),
        )
        for line in list(lines)[:MOST_PLACES]
    ]


def _lead(
    rerun: Rerun, failure: Broken, line: Statement, fact: str, step_of_draw: int | None
) -> Lead:
    names = [name for name in ("click", "draw", "new_game") if name in rerun.runs]
    ran_in = [name for name in names if line in rerun.runs[name].steps_of]
    has_it = [name for name in names if line.function in rerun.runs[name].called]
    name = [*ran_in, *has_it, *names][0]
    run = rerun.runs[name]
    step = step_of_draw if step_of_draw and name == "draw" else run.steps_of.get(line, [0])[0]
    says = f"Line {line.line} does not run in this call of {rerun.names[name]}."
    if line in run.steps_of:
        says = sentence(run.trace, step)
    text = linecache.getline(line.filename, line.line).strip()
    says, source = as_a_sentence(fact) or says, line.lines_around()
    place = Finding(line.function, line.line, text, says, QUESTION, step, source, bool(fact), "")
    if name == "draw":
        figures = [(stroke.step, stroke.figure) for stroke in rerun.brush.strokes]
    else:
        figures = [(0, figure) for figure in (rerun.before if name == "click" else failure.figures)]
    return Lead(place, TracedCall(name, run.trace, figures))
