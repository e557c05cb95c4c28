"""The source, the call stack and the legend as HTML. Everything from the traced code is escaped."""

from functools import lru_cache
from html import escape
from typing import NamedTuple

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ...view import Theme
from ...view.geometry import UNIT
from ...view.shapes import shapes_of
from ...view.svg import element
from ...view.tiles import Tile
from ..tracing import Frame, Step, Trace
from ..tracing.steps import Source

MAX_FRAMES = 30
NOW = '<i role="img" aria-label="Current line"></i>'  # the eye has its color and its bar
# What the legend calls each mark of `view/shapes.py`.
LEGEND = {
    "current": "current",
    "current and written": "current and written",
    "waiting": "waiting",
    "read": "read",
    "written": "written",
    "listed": "in a list or set",
}


def source_html(step: Step) -> str:
    """Return the running function, with its current line marked."""
    source = step.call.source
    if not source.text:
        return f"Line {step.line}. Python has not kept the text of this function."
    return _lines(source, {step.line: "current failed" if step.event == "error" else "current"})


def all_sources_html(trace: Trace) -> str:
    """Return every function of the run. Hidden behind the running one, they fix the pane's size."""
    sources = dict.fromkeys(call.source for call in trace.all_calls)
    return "".join(f"<div>{_lines(source, {})}</div>" for source in sources)


def _lines(source: Source, marks: dict[int, str]) -> str:
    return "".join(
        f'<div class="line {marks.get(number, "")}">{NOW * (number in marks)}'
        f"<b>{number}</b>{line}</div>"
        for number, line in enumerate(_colored(source.text), start=source.first_line)
    )


@lru_cache(maxsize=64)
def _colored(text: str) -> list[str]:
    html: str = highlight(text, PythonLexer(), HtmlFormatter(nowrap=True))
    # A line that wraps goes on a little to the right of where it began.
    indents = (len(line) - len(line.lstrip()) + 2 for line in text.splitlines())
    pairs = zip(indents, html.split("\n"), strict=False)
    return [f'<span style="--hang:{indent}ch">{line}</span>' for indent, line in pairs]


class Card(NamedTuple):
    """What the stack shows of one call."""

    call: str
    note: str
    variables: dict[str, str]


def stack_cards(step: Step, most: int, last_edit: int) -> list[Card]:
    """Return the newest calls under way, the running one first.

    `last_edit` is the number of the latest step that changed a list or the like. A call that was
    already waiting then may share that list, so its old text is not shown.
    """
    note = f"returns {step.value}" if step.event == "return" else f"line {step.line}"
    cards, frame = [_card(step.frame, note, is_stale=False)], step.frame
    while frame.caller and len(cards) < most:
        is_stale = last_edit >= frame.call.first_step
        frame = frame.caller
        cards.append(_card(frame, f"waits at line {frame.line}", is_stale))
    return cards


def _card(frame: Frame, note: str, is_stale: bool) -> Card:
    variables = {}
    for name, text in frame.locals.items():
        if text not in ("a grid", "<function>"):
            variables[name] = "…" if is_stale and text.startswith(("[", "{", "set(")) else text
    return Card(str(frame.call), note, variables)


def stack_html(step: Step, last_edit: int) -> str:
    """Return the calls under way, the newest on top."""
    top, *waiting = stack_cards(step, 1 + MAX_FRAMES, last_edit)
    parts = [_card_html(top, "current", step.assigned if step.event != "call" else ())]
    parts += [_card_html(card) for card in waiting]
    if step.call.depth > len(parts):
        parts.append(f'<div role="listitem">and {step.call.depth - len(parts):,} more</div>')
    return f'<div role="list" aria-label="Call stack, newest first">{"".join(parts)}</div>'


def _card_html(card: Card, kind: str = "", fresh: tuple[str, ...] = ()) -> str:
    variables = " ".join(
        f'<span class="{"fresh" if name in fresh else ""}">{escape(f"{name}={text}")}</span>'
        for name, text in card.variables.items()
    )
    return (
        f'<div class="frame {kind}" role="listitem">'
        f"<b>{escape(card.call)}</b> <i>{escape(card.note)}</i><div>{variables}</div></div>"
    )


def legend_html(theme: Theme) -> str:
    """Return each mark as the board draws it, with its name."""
    entries = []
    for mark, name in LEGEND.items():
        sample = (
            f'<svg aria-hidden="true" viewBox="0 0 {UNIT} {UNIT}">{mark_svg(mark, theme)}</svg>'
        )
        entries.append(f"<span>{sample}{name}</span>")
    return "".join(entries)


def mark_svg(mark: str, theme: Theme) -> str:
    """Return SVG elements for a blank square with one mark on it."""
    return "".join(map(element, shapes_of(Tile("shown", marks=(mark,)), theme)))
