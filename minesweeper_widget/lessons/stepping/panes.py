"""The source and the call stack as HTML. Everything from the traced code is escaped."""

from functools import lru_cache
from html import escape

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ..tracing import Frame, Step

MAX_FRAMES = 30


def source_html(step: Step) -> str:
    """Return the running function, with its current line marked."""
    source = step.call.source
    if not source.text:
        return f"Line {step.line}. Python has not kept the text of this function."
    marks = {step.line: "current failed" if step.event == "error" else "current"}
    return "".join(
        f'<div class="line {marks.get(number, "")}"><b>{number}</b>{line}</div>'
        for number, line in enumerate(_colored(source.text), start=source.first_line)
    )


@lru_cache(maxsize=64)
def _colored(text: str) -> list[str]:
    html: str = highlight(text, PythonLexer(), HtmlFormatter(nowrap=True))
    # A line that wraps goes on a little to the right of where it began.
    indents = (len(line) - len(line.lstrip()) + 2 for line in text.splitlines())
    pairs = zip(indents, html.split("\n"), strict=False)
    return [f'<span style="--hang:{indent}ch">{line}</span>' for indent, line in pairs]


def stack_html(step: Step) -> str:
    """Return the calls under way, the newest on top."""
    top, *waiting = reversed(step.stack)
    note = f"returns {step.value}" if step.event == "return" else f"line {top.line}"
    cards = [_card(top, note, "current", step.assigned if step.event != "call" else ())]
    cards += [_card(frame, f"waits at line {frame.line}") for frame in waiting[:MAX_FRAMES]]
    if len(waiting) > MAX_FRAMES:
        cards.append(f"<div>and {len(waiting) - MAX_FRAMES:,} more</div>")
    return "".join(cards)


def _card(frame: Frame, note: str, kind: str = "", fresh: tuple[str, ...] = ()) -> str:
    variables = "".join(
        f'<span class="{"fresh" if name in fresh else ""}">{escape(f"{name}={text}")}</span>'
        for name, text in frame.locals.items()
        if text not in ("a grid", "<function>")
    )
    return (
        f'<div class="frame {kind}"><b>{escape(str(frame.call))}</b> <i>{escape(note)}</i>'
        f"<div>{variables}</div></div>"
    )
