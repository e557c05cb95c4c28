"""Finds the names that students wrote in a hand-in, without running it."""

import re
from collections.abc import Iterable

from .read_code import CodeCells

PLACEHOLDER = "Your name, and your partner's if you have one"
STRING = r""""[^"\n]*"|'[^'\n]*'"""
NAMES = re.compile(rf"^NAMES *= *(?:[\[(]\s*)?(?P<strings>(?:(?:{STRING})(?:,\s*|[ +]*))+)", re.M)
# Markdown may put a bullet, a heading's mark or bold type around the word.
PARTNER = re.compile(
    r"^[-#*_> \t]*(?:my |lab )*partners?(?:'s name| name)?[*_ ]*:(?P<name>.*)", re.I | re.M
)
COMMENT = re.compile(r"#.*")
NOBODY = {"", "none", "no", "nobody", "no partner", "n/a", "na"}
MAX_LENGTH = 100


def names_in(cells: CodeCells) -> str:
    """Return the text of the last `NAMES` that was filled in.

    >>> names_in({"cell 1": 'NAMES = ["Student One", "Student Two"]'})
    'Student One, Student Two'
    """
    names = ""
    for code in cells.values():
        for match in NAMES.finditer(code):
            strings = [_tidy(string[1:-1]) for string in re.findall(STRING, match["strings"])]
            names = _tidy(", ".join(filter(None, strings)).replace(PLACEHOLDER, "")) or names
    return names[:MAX_LENGTH]


def partner_in(cells: CodeCells, markdown: Iterable[str]) -> str:
    """Return what follows `Partner:` in a markdown cell or a comment.

    >>> partner_in({}, ["**Partner:** Student Two"])
    'Student Two'
    """
    comments = COMMENT.findall("\n".join(cells.values()))
    for text in [*markdown, *comments]:
        for match in PARTNER.finditer(text):
            name = _tidy(match["name"])
            if name.lower() not in NOBODY:
                return name[:MAX_LENGTH]
    return ""


def _tidy(name: str) -> str:
    return " ".join(name.split()).strip(" *_.,-")
