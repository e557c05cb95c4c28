"""Finds a student by what a person has typed."""

from collections import defaultdict
from collections.abc import Iterable

from ..platforms.roster import plain_id
from ..platforms.spelling import letters, spellings
from .students import Student


class Directory:
    """Some students, by their ids and their whole names. Part of a name finds nobody."""

    def __init__(self, students: Iterable[Student]) -> None:
        self._index: dict[tuple[str, str], list[Student]] = defaultdict(list)
        for student in students:
            other_ids = student.member.ids if student.member else ()
            keys = {("id", _bare(student.id)), *(("other id", _bare(each)) for each in other_ids)}
            keys |= {("name", student.name), ("name", student.label)}
            keys |= {("letters", letters(student.name)), ("letters", letters(student.real_name))}
            for key in keys:
                self._index[key].append(student)

    def with_id(self, text: str) -> list[Student]:
        return self._find("id", _bare(text)) or self._find("other id", _bare(text))

    def called(self, text: str) -> list[Student]:
        alike = (student for each in spellings(text) for student in self._find("letters", each))
        return self._find("name", text) or list(dict.fromkeys(alike))

    def _find(self, kind: str, key: str) -> list[Student]:
        return self._index.get((kind, key), []) if key else []


def _bare(text: str) -> str:
    """Return an id as it is after a spreadsheet has taken it for a number."""
    return plain_id(text).lstrip("'").lstrip("0") or text
