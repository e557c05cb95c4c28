"""Printing that a narrow encoding, such as a pipe's on Windows, cannot stop."""

import codecs
import sys
from typing import Any

PLAIN_SIGNS = {"✓": "+", "✗": "x", "○": "o", "×": "x", "…": "..."}


def for_stdout(text: str) -> str:
    """Return a text with a plain sign or an escape for each letter that cannot be printed."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.encode(encoding, __name__).decode(encoding)


class Printable:
    """A result that `print` shows as its `repr`, in any encoding."""

    def __str__(self) -> str:
        return for_stdout(repr(self))


def _in_plain_signs(error: Any) -> tuple[str, int]:
    letters = error.object[error.start : error.end]
    return "".join(PLAIN_SIGNS.get(letter, ascii(letter)[1:-1]) for letter in letters), error.end


codecs.register_error(__name__, _in_plain_signs)
