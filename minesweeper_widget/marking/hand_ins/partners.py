"""Finds those who share a hand-in and handed in nothing themselves. No name is guessed."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from ...model.wording import listed
from ..platforms.gradebook import Gradebook
from ..platforms.roster import Member
from ..platforms.spelling import letters, spellings
from .directory import Directory
from .read_names import NOBODY, names_in
from .students import Student

UNCLEAR = "Unclear partner"
BETWEEN_NAMES = re.compile(r"\s+and\s+|[&+;/]", re.IGNORECASE)


class Partners:
    """The partners of some students, and what to tell the marker about them.

    `others` have handed in work too. `corrected` replaces the names that a student wrote.
    """

    def __init__(
        self,
        students: Sequence[Student],
        others: Collection[Student],
        gradebook: Gradebook | None,
        corrected: Mapping[Student, str],
    ) -> None:
        self.found: list[Student] = []
        self.sentences: list[str] = []
        self._gradebook, self._with_work = gradebook, Directory([*students, *others])
        self._owners = {student.member: student for student in [*students, *others]}
        claims: dict[Member | str, dict[Student, Member | str]] = defaultdict(dict)
        for student in students:
            for partner in student.members or self._named_by(student, corrected.get(student)):
                key = partner if isinstance(partner, Member) else min(spellings(partner))
                claims[key][student] = partner
        for claim in claims.values():
            self._settle(claim)

    def _settle(self, claim: Mapping[Student, Member | str]) -> None:
        owner, partner = next(iter(claim.items()))
        member = partner if isinstance(partner, Member) else None
        name = (member.name or member.ids[0]) if member else str(partner)
        if member and member in self._owners:
            return
        if len(claim) > 1:
            owners = listed(student.label for student in claim)
            self.sentences.append(f"{UNCLEAR}: {name} is named by each of {owners}.")
            return
        platform = self._gradebook.platform if self._gradebook else None
        own_id = member.id if member else ""
        self.found.append(Student(name, own_id, owner.files, platform, member, partner_of=owner))
        self.sentences.append(f"{self.found[-1].label} shares the hand-in of {owner.label}.")

    def _named_by(self, student: Student, corrected: str | None) -> list[Member | str]:
        files = student.latest
        partners = [file.partner for file in files] if corrected is None else [corrected]
        authors = [names_in(file.cells) for file in files] if corrected is None else []
        names = [name for text in partners for name in self._split(text)]
        for own_and_others in map(self._split, authors):
            # Among several names, one may be the student's own in a form that we do not know.
            if any(self._is(student, name) for name in own_and_others) or student.member:
                names += own_and_others
            elif len(own_and_others) > 1:
                self._unclear(student, listed(own_and_others), "and none of these is their own")
        people = (self._person_called(name, student) for name in dict.fromkeys(names))
        return [person for person in people if person]

    def _split(self, text: str) -> list[str]:
        """Return the names in a text. A comma is between two, unless both sides make one name."""
        names = []
        for part in BETWEEN_NAMES.split(text):
            pieces = [piece.strip() for piece in part.split(",")]
            is_one = self._with_work.called(part) or self._members_called(part)
            names += [part.strip()] if is_one else pieces
        return [name for name in names if letters(name) and name.lower() not in NOBODY]

    def _is(self, student: Student, name: str) -> bool:
        return student in self._with_work.called(name) + self._with_work.with_id(name)

    def _members_called(self, name: str) -> list[Member]:
        return self._gradebook.members_called(name.strip()) if self._gradebook else []

    def _person_called(self, name: str, student: Student) -> Member | str | None:
        members = self._members_called(name)
        if self._is(student, name) or student.member in members:
            return None
        if len(members) == 1:
            if owner := self._owners.get(members[0]):
                self._keeps_own(student, owner)
            return members[0]
        if members:
            self._unclear(student, name, f"which fits {len(members)} rows of the gradebook")
        elif owners := self._with_work.called(name) or self._with_work.with_id(name):
            self._keeps_own(student, owners[0])
        elif self._gradebook:
            self._unclear(student, name, "which is nobody's whole name in the gradebook")
        elif len(name.split()) < 2:
            self._unclear(student, name, "which is not a whole name")
        else:
            return name
        return None

    def _keeps_own(self, student: Student, other: Student) -> None:
        self.sentences.append(
            f"{student.label} names {other.label}, who also handed in work and is marked on that."
        )

    def _unclear(self, student: Student, name: str, why: str) -> None:
        self.sentences.append(f"{UNCLEAR}: {student.label} names '{name}', {why}.")
