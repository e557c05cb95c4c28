"""The rows of a gradebook that are students, and how to find one by an id or a name."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from .sheet import Row, Sheet
from .spelling import could_be, letters

Spelling = Callable[[str], str]


class Person(Protocol):
    """Someone to look for. The id is the platform's, and may be empty."""

    name: str
    id: str


class Member(NamedTuple):
    """Someone in the class, as a gradebook has them."""

    row: int
    name: str  # as people write it
    id: str  # as the platform's file names have it
    ids: tuple[str, ...]  # all that the gradebook has, such as a username
    is_late: bool


class NoMatch(Exception):
    """No row is certainly this student's. The message says why."""


class Roster:
    """The rows that have an id. Rows about the columns, such as their points, have none."""

    def __init__(
        self, sheet: Sheet, ids: Sequence[str], text_ids: Sequence[str], names: Sequence[str]
    ) -> None:
        self.ids = [heading for heading in ids if sheet.has(heading)]
        self.rows = [row for row in sheet.rows if any(row[heading] for heading in self.ids)]
        # Excel takes the leading zeros off a whole column.
        self._may_have_lost_zeros = {
            heading
            for heading in text_ids
            if not any(row[heading].startswith("0") for row in self.rows)
        }
        self._names = {letters(heading): heading for heading in names if sheet.has(heading)}
        self._indexes: dict[tuple[str, Spelling], dict[str, list[Row]]] = {}
        self._by_name = defaultdict(list)
        for row in self.rows:
            for name in set(map(letters, self.names(row))) - {""}:
                self._by_name[name].append(row)

    def names(self, row: Row) -> list[str]:
        """Return a row's name with its two parts in either order, the first name first."""
        parts = [row[heading] for heading in self._names.values() if row[heading]][:2]
        if len(parts) == 1:
            parts = parts[0].split(", ", maxsplit=1)[::-1]
        return [" ".join(parts), " ".join(reversed(parts))] if parts else []

    def full_name(self, row: Row) -> str:
        return next(iter(self.names(row)), "")

    def has_name(self, row: Row, name: str) -> bool:
        return any(could_be(own, name) for own in self.names(row))

    def rows_where(self, heading: str, spelled: Spelling, wanted: str) -> list[Row]:
        """Return the rows whose cell is the wanted text, once both are spelled the same way."""
        if (heading, spelled) not in self._indexes:
            index = self._indexes[heading, spelled] = defaultdict(list)
            for row in self.rows:
                index[spelled(row[heading])].append(row)
        return self._indexes[heading, spelled].get(spelled(wanted), []) if wanted else []

    def rows_with_id(self, heading: str, wanted: str) -> list[Row]:
        if heading in self._may_have_lost_zeros and wanted.isdecimal():
            wanted = wanted.lstrip("0") or "0"
        return self.rows_where(heading, plain_id, wanted)

    def rows_called(self, name: str) -> list[Row]:
        """Match the whole name of a file or a folder to any id, or to a student's name."""
        rows = [row for heading in self.ids for row in self.rows_with_id(heading, name)]
        # With no id to confirm it, a name that has lost letters is not enough.
        return rows + self._by_name.get(letters(name), [])


def plain_id(text: str) -> str:
    """Return an id in lower case, without the decimals that a spreadsheet may give to a number."""
    return re.sub(r"^(\d+)[.,]00?$", r"\1", text.lower())
