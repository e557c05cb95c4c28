"""Small helpers for putting numbers and lists into sentences."""

from collections.abc import Iterable


def plural(number: int, noun: str) -> str:
    """Return a number with its noun.

    >>> plural(1, "mine"), plural(3, "mine")
    ('1 mine', '3 mines')
    """
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(items: Iterable[object], last: str = "and") -> str:
    """Join items as a person would.

    >>> listed([1, 2, 3], "or")
    '1, 2 or 3'
    """
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"
