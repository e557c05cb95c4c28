"""Compares names that different programs have spelled differently."""

import re
import unicodedata
from functools import lru_cache

# Excel writes "?" for a letter that its encoding lacks, and Python keeps a byte that is not
# UTF-8 as a surrogate.
LOST_LETTER = re.compile("[?\udc80-\udcff]")


def words(text: str) -> list[str]:
    """Return the words, with the vowel signs and accents that a pattern for words would cut at.

    >>> words("विद्यार्थी, s_one")
    ['विद्यार्थी', 's_one']
    """
    text = unicodedata.normalize("NFC", text)
    kept = (c if c == "_" or unicodedata.category(c)[0] in "LMN" else " " for c in text)
    return "".join(kept).split()


@lru_cache  # the same few headings are looked up in every row
def letters(text: str) -> str:
    """Return only the letters and digits, in lower case.

    >>> letters("One, Student")
    'onestudent'
    """
    # The lower case of İ is an i with a second dot.
    return "".join(words(text.lower())).replace("_", "").replace("i\u0307", "i")


def could_be(cell: str, text: str) -> bool:
    """Say whether a cell has the letters of a text, as far as the cell can be read.

    >>> could_be("?bung 2", "Übung 2"), could_be("Übung 2", "Übung 3")
    (True, False)
    """
    if LOST_LETTER.search(cell):
        return _only_ascii(letters(cell)) == _only_ascii(letters(text))
    return letters(cell) == letters(text)


def spellings(name: str) -> set[str]:
    """Return the letters of a name, starting from each of its words. The last name may be first.

    >>> sorted(spellings("Student One"))
    ['onestudent', 'studentone']
    """
    parts = words(name.replace("_", " "))
    return {letters("".join(parts[n:] + parts[:n])) for n in range(len(parts))}


def readable(cell: str) -> str:
    """Return a cell for people to read, also if Excel saved it in Western "ANSI"."""
    from bs4 import UnicodeDammit  # slow to import, and a kernel never needs it

    data = cell.encode(errors="surrogateescape")
    return cell and (UnicodeDammit(data, ["utf-8", "windows-1252"]).unicode_markup or "")


def printable(text: str) -> str:
    """Replace whatever could not be printed, or could give orders to a terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def _only_ascii(text: str) -> str:
    return "".join(letter for letter in text if letter.isascii())
