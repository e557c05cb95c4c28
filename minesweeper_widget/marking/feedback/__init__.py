"""The feedback folder: a page for each student, and one for the class."""

from collections.abc import Sequence
from itertools import count

from ..platforms.spelling import words
from ..results import Result
from ..scheme import Scheme
from .class_page import class_page
from .student_page import student_page

CLASS_PAGE = "class.html"
LONGEST_NAME = 50  # characters, of up to four bytes each


def feedback_pages(results: Sequence[Result], scheme: Scheme) -> dict[str, bytes]:
    """Return each page under its file's name."""
    by_file: dict[str, Result] = {}
    taken = {CLASS_PAGE}
    for result in results:
        file = _free_name(f"{result.student.name} {result.student.id}", taken)
        by_file[file] = result
        taken.add(file.lower())  # Windows and macOS ignore letter case
    pages = {file: student_page(result, scheme) for file, result in by_file.items()}
    pages[CLASS_PAGE] = class_page(by_file, scheme)
    return {file: page.encode(errors="replace") for file, page in pages.items()}


def _free_name(text: str, taken: set[str]) -> str:
    stem = "_".join(dict.fromkeys(words(text)))[-LONGEST_NAME:] or "student"
    names = (f"{stem}-{number}.html" if number > 1 else f"{stem}.html" for number in count(1))
    return next(name for name in names if name.lower() not in taken)
