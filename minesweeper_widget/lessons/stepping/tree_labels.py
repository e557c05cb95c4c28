"""What each call is called in the tree: just enough to tell it from the others."""

from collections import Counter, defaultdict
from typing import NamedTuple

from ..grids.short_text import short
from ..tracing import Call, Trace
from ..tracing.steps import Source

MOST_LETTERS, MOST_IN_AN_ARGUMENT = 24, 14


class Label(NamedTuple):
    """The text in a call's box, while it runs and after it has ended."""

    running: str
    ended: str  # the same, with what the call returned if there is room, or ✗ if it failed


def labels_of(trace: Trace, calls: list[Call]) -> dict[Call, Label]:
    """Return a label for each of these calls, the first of which is the outermost."""
    arguments, choices = _telling_arguments(trace, calls), _choices(trace)
    # Backtracking makes the same call twice. What differs is what was written just before.
    alike = Counter((call.caller, call.source, arguments[call]) for call in calls)
    backtracking = {source for (_, source, _), count in alike.items() if count > 1}
    labels = {}
    for call in calls:
        is_like_first = call.name == calls[0].name and arguments[call]
        text = f"{'' if is_like_first else call.name}({arguments[call]})"
        if call.source in backtracking and call in choices:
            text = f"{choices[call]} {text}"
        if len(text) > MOST_LETTERS:
            text = text[: MOST_LETTERS - 1] + "…"
        ended = f"{text} → {call.result}"
        fits = call.result not in (None, "None") and len(ended) <= MOST_LETTERS
        labels[call] = Label(text, ended if fits else f"{text} ✗" if call.result is None else text)
    return labels


def _telling_arguments(trace: Trace, calls: list[Call]) -> dict[Call, str]:
    """Return each call's numbers, and those of its other arguments that are short and differ."""
    given: dict[Source, dict[Call, dict[str, str]]] = defaultdict(dict)
    arguments = {}
    for call in calls:
        first_step = trace.steps[call.first_step]
        if first_step.event == "call":
            given[call.source][call] = first_step.frame.locals
        else:  # it began in the part of an endless run that is left out
            arguments[call] = call.arguments
    for source, variables_of in given.items():
        names = []
        for name in source.parameters:
            if _is_telling({variables.get(name, "") for variables in variables_of.values()}):
                names.append(name)
        for call, variables in variables_of.items():
            text = ", ".join(variables.get(name, "…") for name in names)
            arguments[call] = text or ("…" if call.arguments else "")
    return arguments


def _is_telling(texts: set[str]) -> bool:
    if all(text.removeprefix("-").isdigit() for text in texts):
        return True
    return len(texts) > 1 and max(map(len, texts)) <= MOST_IN_AN_ARGUMENT


def _choices(trace: Trace) -> dict[Call, str]:
    """Return the value that a function last stored before each of its calls to itself."""
    latest: dict[Call | None, str] = {}
    choices = {}
    for step in trace.steps:
        call, caller = step.call, step.call.caller
        if step.event == "call" and caller in latest and caller and caller.name == call.name:
            choices[call] = latest.pop(caller)
        elif step.writes:
            latest[call] = short(step.writes[-1].value)
        elif step.edits and step.edits[-1].action in ("adds", "sets"):
            latest[call] = step.edits[-1].text
    return choices
