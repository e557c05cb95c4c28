"""The quiz folder: a sheet to print for each student, and the key."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from ...lessons.checking.report_html import line, unseen
from ..hand_ins.students import Student
from ..quiz_sheet import QuizSheet, rows_of
from .page import file_names, full_name, page

KEY = "key.html"
WIDE, MOST_WIDE_ROWS = 84, 26  # the letters in a row and the rows, for code in one column
NOTATION = (
    "A square is written as (row, column). A call is written with its numbers only: grids are "
    "left out, and … stands for any other argument. Calls are counted in the order in which "
    "they begin."
)
MARKS = {"True": '<span aria-hidden="true">●</span>', "False": ""}
STYLE = """
@page { margin: 12mm }
body { font-size: 10.5pt; line-height: 1.3; max-width: 186mm; margin: 0 auto; padding: 0 }
h1 { font-size: 14pt; margin: 0 0 4pt }
h2 { font-size: 12pt; margin: 10pt 0 2pt }
p { margin: 4pt 0 }
.code { border: 1px solid; padding: 3pt; font: 9pt/1.2 monospace }
.code.long { columns: 2; font-size: 7.5pt }
.code div { white-space: pre-wrap; padding-left: 8ch; text-indent: -8ch; break-inside: avoid }
.grids { display: flex; flex-wrap: wrap; gap: 0 20pt; margin-bottom: 6pt }
.grids th, .grids td { padding: 0 2pt; border: 0; text-align: center; font-weight: normal }
.grids td { min-width: 24pt; height: 26pt; border: 1px solid; font-size: 9pt }
.grids td.corner { min-width: 0; height: auto; border: 0 }
.grids td.mark { font-size: 16pt }
ol { margin: 4pt 0; padding-left: 18pt }
.questions li { display: list-item; padding: 3pt 0 16pt; border-bottom: 1px dotted }
section { break-inside: avoid }
"""


class Quiz(NamedTuple):
    """A student's sheet. If it is not about their own code, `why_not_own` says why."""

    student: Student
    sheet: QuizSheet
    why_not_own: str = ""


def quiz_pages(quizzes: Sequence[Quiz], seed: int) -> dict[str, bytes]:
    """Return each page under its file's name."""
    by_file = dict(zip(file_names([q.student for q in quizzes], KEY), quizzes, strict=True))
    pages = {file: _student_page(quiz) for file, quiz in by_file.items()}
    answers = "".join(_answers(file, quiz) for file, quiz in by_file.items())
    pages[KEY] = page(f"Key to the quiz, seed {seed}", answers, STYLE)
    return {file: html.encode(errors="replace") for file, html in pages.items()}


def _student_page(quiz: Quiz) -> str:
    sheet = quiz.sheet
    whose = "a right answer to" if quiz.why_not_own else "your own"
    lines = "".join(f"<div>{number:>3}  {escape(text)}</div>" for number, text in sheet.code)
    length = "long" if rows_of(sheet.code, WIDE) > MOST_WIDE_ROWS else ""
    grids = "".join(_grid(name, rows) for name, rows in sheet.grids.items())
    questions = "".join(f"<li>{line(text)}</li>" for text, _ in sheet.questions)
    task = f"Follow `{sheet.call}` by hand." if sheet.call else "Follow each call by hand."
    body = (
        f"<p>This is {whose} <code>{escape(sheet.exercise)}</code>. "
        "Answer for this code, exactly as it is printed.</p>"
        f'<div class="code {length}">{lines}</div><div class="grids">{grids}</div>'
        f'{line(f"{task} {NOTATION}")}<ol class="questions">{questions}</ol>'
    )
    return page(f"Quiz for {full_name(quiz.student)}", body, STYLE)


def _grid(name: str, rows: Sequence[Sequence[str]]) -> str:
    """Draw a grid with lines and signs alone, which any printer keeps."""
    values, title = {value for row in rows for value in row}, f"<code>{escape(name)}</code>"
    if len(values) == 1 and not values <= MARKS.keys():
        return f"<p>At the start, every square of {title} is {escape(min(values))}.</p>"
    has_marks = values <= MARKS.keys()
    html = "<tr><td class='corner'>" + "".join(_header("col", col) for col in range(len(rows[0])))
    for number, row in enumerate(rows):
        cells = (
            f'<td class="mark">{MARKS[v]}{unseen(v)}' if has_marks else f"<td>{escape(v)}"
            for v in row
        )
        html += f"<tr>{_header('row', number)}{''.join(cells)}"
    meaning = ": ● is True, and an empty square is False." if has_marks else ""
    return f'<div><p>{title}{meaning}</p><table aria-label="{escape(name)}">{html}</table></div>'


def _header(scope: str, number: int) -> str:
    return f'<th scope="{scope}">{unseen("row " if scope == "row" else "column ")}{number}'


def _answers(file: str, quiz: Quiz) -> str:
    sheet = quiz.sheet
    about = f"About their own `{sheet.exercise}`."
    if quiz.why_not_own:
        about = f"About a right answer to `{sheet.exercise}`, not their own: {quiz.why_not_own}."
    answers = "".join(
        f"<li>{line(text)}<b>{escape(answer)}</b></li>" for text, answer in sheet.questions
    )
    heading = f'<h2><a href="{escape(file)}">{escape(full_name(quiz.student))}</a></h2>'
    return f"<section>{heading}{line(about)}<ol>{answers}</ol></section>"
