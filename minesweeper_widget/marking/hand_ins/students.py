"""Works out whose each hand-in is, and which of a student's files count."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import PurePosixPath

from ...model.wording import listed, plural
from ..platforms.platform import LATE, Platform
from ..platforms.roster import Member
from ..platforms.spelling import letters
from .found import HandIn
from .read_names import NAMES, names_in
from .versions import (
    Versions,
    are_copies,
    are_versions,
    is_a_program_and_its_module,
    related_pairs,
    stem,
    versions_among,
)

MAX_NAMED = 3  # other students in one note
MAX_FILES_WITH_COPIES = 4  # more than that looks like a marker's folder of downloads


@dataclass(eq=False)
class Student:
    """One person, with all the files that they handed in."""

    name: str
    id: str = ""  # the platform's, if it is known
    files: list[HandIn] = field(default_factory=list)
    platform: Platform | None = None
    member: Member | None = None  # who they are in the gradebook
    partner_of: "Student | None" = None  # whose files these are, if they handed in none
    members: list[Member] = field(default_factory=list)  # if this is a group

    @property
    def real_name(self) -> str:
        return (self.member and self.member.name) or self.name

    @property
    def is_late(self) -> bool:
        """Whether the file names or the gradebook say that the work which counts was late."""
        if self.partner_of:
            return self.partner_of.is_late
        is_listed = any(member and member.is_late for member in [self.member, *self.members])
        return is_listed or any(file.origin and file.origin.is_late for file in self.latest)

    @property
    def label(self) -> str:
        """Return a name by which the marker can find the hand-in."""
        is_own_file = not self.platform and not self.partner_of and len(self.files) == 1
        if is_own_file and self.files[0].path.parent.name:
            return str(self.files[0].path)
        return self.name if self.id in ("", self.name) else f"{self.name} ({self.id})"

    @property
    def remarks(self) -> list[str]:
        """Return the reasons to look again at this student's mark."""
        remarks = [LATE] if self.is_late else []
        if not all(versions.is_order_known for versions in self.versions):
            remarks.append("Marked on one of several versions, whose order is unknown")
        return remarks

    @property
    def latest(self) -> list[HandIn]:
        """Return the files that count: one version of each notebook in the latest attempt."""
        return [versions.files[-1] for versions in self.versions]

    @property
    def versions(self) -> list[Versions]:
        """Return each piece of work in the latest attempt, with its versions."""
        return versions_among([file for file, (n, last) in self.attempts.items() if n == last])

    @property
    def attempts(self) -> dict[HandIn, tuple[int, int]]:
        """Return which attempt each file is from: (1, 2) is the first of two at its assignment."""
        times = defaultdict(set)
        attempts = dict.fromkeys(self.files, (1, 1))
        origins = {file: file.origin for file in self.files if file.origin}
        for origin in origins.values():
            times[origin.assignment].add(origin.time)
        for file, origin in origins.items():
            in_order = sorted(times[origin.assignment])
            attempts[file] = in_order.index(origin.time) + 1, len(in_order)
        return attempts


def students_of(hand_ins: Iterable[HandIn]) -> list[Student]:
    """Give each hand-in to one student. When in doubt, two files are two students'."""
    named_by_platform: dict[tuple[Platform, str, str], Student] = {}
    others = []
    for hand_in in hand_ins:
        origin = hand_in.origin
        if not origin:
            others.append(hand_in)
            continue
        is_id_enough = origin.platform.has_unique_ids and origin.id
        key = (origin.platform, origin.id, "" if is_id_enough else origin.name)
        if key not in named_by_platform:
            named_by_platform[key] = Student(origin.name, origin.id, platform=origin.platform)
        named_by_platform[key].files.append(hand_in)
    return [*named_by_platform.values(), *_students_by_place(others)]


def _students_by_place(hand_ins: list[HandIn]) -> list[Student]:
    places = _places_in(hand_ins, depth=0, is_whole_class=True)
    names = {}
    for place, files in places:
        is_folder = place != files[0].path and place.suffix.lower() != ".zip"
        names[place] = place.name if is_folder else stem(place.name)
    uses = Counter(names.values())
    students = []
    for place, files in places:
        name = names[place] if uses[names[place]] == 1 else str(place)
        students.append(Student(name, files=files))
    return students


def _places_in(
    hand_ins: list[HandIn], depth: int, is_whole_class: bool = False
) -> list[tuple[PurePosixPath, list[HandIn]]]:
    """Return the files and folders at or below a depth that are each one person's."""
    places = []
    folders = defaultdict(list)
    for hand_in in hand_ins:
        if len(hand_in.path.parts) <= depth + 1:
            places.append((hand_in.path, [hand_in]))
        else:
            folders[PurePosixPath(*hand_in.path.parts[: depth + 1])].append(hand_in)
    for folder, files in folders.items():
        holds_everything = is_whole_class and len(files) == len(hand_ins) > 1
        if holds_everything or _may_be_several_people(files):
            places += _places_in(files, depth + 1, holds_everything)
        else:
            places.append((folder, files))
    return places


def _may_be_several_people(files: list[HandIn]) -> bool:
    if len({letters(names_in(file.cells)) for file in files} - {""}) > 1:
        return True
    if len(files) <= MAX_FILES_WITH_COPIES:
        pairs = [pair for pair in combinations(files, 2) if not are_copies(*pair)]
        return any(_may_answer_the_same_task(*pair) for pair in pairs)
    if any(file.problem for file in files):
        return True
    return any(_may_answer_the_same_task(*pair) for pair in related_pairs(files))


def _may_answer_the_same_task(one: HandIn, other: HandIn) -> bool:
    if one.problem or other.problem or are_versions(one, other):
        return True
    ours, theirs = one.functions, other.functions
    is_alike = len(ours & theirs) > min(len(ours), len(theirs)) / 2
    return is_alike and not is_a_program_and_its_module(one, other)


def notes_on(students: Sequence[Student]) -> dict[HandIn, list[str]]:
    """Return what the marker may want to know about each hand-in, apart from its marks."""
    owners: dict[str, list[Student]] = defaultdict(list)
    for student in students:
        for code in {_bare_code(file) for file in student.files} - {""}:
            owners[code].append(student)
    notes = {}
    for student in students:
        version_notes = _version_notes(student)
        for file, attempt in student.attempts.items():
            candidates = [
                "late" if file.origin and file.origin.is_late else "",
                _attempt_note(*attempt),
                version_notes.get(file, ""),
                _names_note(student, file),
                f"partner: {file.partner}" if file.partner else "",
                _same_code_note(student, owners[_bare_code(file)]),
            ]
            notes[file] = [note for note in candidates if note]
    return notes


def _attempt_note(number: int, attempts: int) -> str:
    if attempts == 1:
        return ""
    return f"attempt {number} of {attempts}" + (", not counted" if number < attempts else "")


def _version_notes(student: Student) -> dict[HandIn, str]:
    notes = {}
    for files, is_order_known in student.versions:
        if len(files) == 1:
            continue
        for number, file in enumerate(files, start=1):
            if is_order_known:
                note = f"version {number} of {len(files)}"
            else:
                note = f"one of {len(files)} versions in unknown order"
            notes[file] = note + (", counted" if file is files[-1] else ", not counted")
    return notes


def _names_note(student: Student, file: HandIn) -> str:
    names = names_in(file.cells)
    # Sorted, because Canvas puts the last name first and leaves out the spaces.
    is_own_name = sorted(letters(names)) == sorted(letters(student.name))
    return f"names: {names}" if names and not is_own_name else ""


def _same_code_note(student: Student, owners: list[Student]) -> str:
    """Name the others among the owners of some code, who include this student."""
    others = [owner.name for owner in owners[: MAX_NAMED + 2] if owner is not student]
    if len(others) > MAX_NAMED:
        others[MAX_NAMED - 1 :] = [plural(len(owners) - MAX_NAMED, "other")]
    return f"identical code to {listed(others)}" if others else ""


def _bare_code(file: HandIn) -> str:
    """Return a file's code without its `NAMES`, its empty lines and the spaces at line ends."""
    lines = NAMES.sub("", file.code).splitlines()
    return "\n".join(line.rstrip() for line in lines if line.strip())
