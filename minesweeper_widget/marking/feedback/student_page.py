"""One student's page: their marks, the checker's reports, and their code."""

import re
from collections.abc import Iterator
from html import escape

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ...lessons.checking.milestones import PROJECT
from ..final_mark import FinalMark
from ..results import Result
from ..scheme import Scheme
from .page import full_name, page, sign, table
from .the_sum import RESCUE_RULE, SumLine, about, headline, problems, staff_comment, sum_lines

DEFINES_SOMETHING = re.compile(r"^\s*(def|class)\s", re.MULTILINE)
LONGEST_CELL = 50_000  # characters
LEXER = PythonLexer(stripnl=False)  # so that the lines keep their numbers
FORMATTER = HtmlFormatter(linenos="inline", cssclass="code")
CODE_STYLE = "\n".join(FORMATTER.get_token_style_defs(".code")) + ".code .err { border: none }"


def student_page(final: FinalMark, scheme: Scheme) -> str:
    return page(title_for(final), f"{feedback_html(final, scheme)}\n{_code(final)}", CODE_STYLE)


def title_for(final: FinalMark) -> str:
    return f"Feedback for {full_name(final.student)}"


def feedback_html(final: FinalMark, scheme: Scheme) -> str:
    """Return all of the page but its title and the code. It needs no style sheet."""
    result, lines = final.result, sum_lines(final, scheme)
    first, *more = map(escape, about(final))
    parts = [f"<p><b>{escape(headline(final))}</b><br>{first}</p>"]
    parts += [f"<p>{sentence}</p>" for sentence in more]
    if comment := staff_comment(final):
        parts.append(f"<p>The staff write: <i>{_with_line_ends(comment)}</i></p>")
    if lines:
        parts += [_sum_table(lines), "<h2>What the checker found</h2>"]
    parts.append(_problems(final))
    if result.verdicts and scheme.lab != PROJECT:
        parts.append(_marks_table(result, scheme))
    parts += [marks.html for marks in result.marks.values()]
    for name, verdict in {} if scheme.is_project else result.verdicts.items():
        parts.append(f'<h2 id="{escape(name)}">{escape(name)}</h2>{verdict.html}')
        if verdict.right_in:
            parts.append(_not_counted(name, verdict.right_in))
    return "\n".join(filter(None, parts))


def _with_line_ends(text: str) -> str:
    return "<br>".join(map(escape, text.splitlines()))


def _sum_table(lines: list[SumLine]) -> str:
    rows = []
    for what, amount, comment in lines:
        words = escape(what) + (comment and f"<br><i>{_with_line_ends(comment)}</i>")
        words = f'<div style="overflow-wrap:anywhere">{words}</div>'  # the points stay in view
        rows.append([words, f'<span style="white-space:nowrap">{escape(amount)}</span>'])
    return table(["How the mark is made", "Points"], rows)


def _not_counted(name: str, cell: str) -> str:
    return (
        f"<p>The {escape(name)} in {escape(cell)} would pass, but another {escape(name)} counts in "
        "its place. The last one that Restart and Run All defines is marked. One that an error "
        "kept from running counts only if there is no other.</p>"
    )


def _problems(final: FinalMark) -> str:
    items = "".join(f"<li>{escape(problem)}</li>" for problem in problems(final))
    rule = f"<p>{RESCUE_RULE}</p>" if " rescued from " in items else ""
    return items and f"<p>The marking noted this:</p><ul>{items}</ul>{rule}"


def _marks_table(result: Result, scheme: Scheme) -> str:
    rows = []
    for name, points in scheme.earned(result.verdicts).items():
        link = (
            escape(name) if scheme.is_project else f'<a href="#{escape(name)}">{escape(name)}</a>'
        )
        rows.append(
            [link, sign(result.verdicts[name].passed), f"{points:g} of {scheme.points[name]:g}"]
        )
    return table(["Requirement" if scheme.is_project else "Exercise", "Passes", "Points"], rows)


def code_cells(final: FinalMark) -> Iterator[tuple[str, str]]:
    """Yield the place and the code of each cell that counts."""
    modules = {module for hand_in in final.result.marks for module in hand_in.modules}
    imported = [file for file in final.student.files if file.path in modules]
    for hand_in in dict.fromkeys([*final.result.marks, *imported]):
        for name, source in hand_in.cells.items():
            yield f"{hand_in.path.name}, {name}", source


def _code(final: FinalMark) -> str:
    """Show the cells that define something, and keep the others folded away."""
    shown = folded = ""
    for place, source in code_cells(final):
        code = highlight(source[:LONGEST_CELL], LEXER, FORMATTER)
        code = code.replace("<pre>", '<pre tabindex="0">')  # so that keys can scroll it
        html = f"<h3>{escape(place)}</h3>{code}"
        if len(source) > LONGEST_CELL:
            html += "<p>The rest is too long to show.</p>"
        if DEFINES_SOMETHING.search(source):
            shown += html
        elif source.strip():
            folded += html
    if folded:
        shown += f"<details><summary>The other cells</summary>{folded}</details>"
    return shown and f"<h2>Your code</h2>{shown}"
