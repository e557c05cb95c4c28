"""What a search of a folder finds, and the rows that are added once all of it is known."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath

from ..platforms import origins_of
from ..platforms.platform import Origin, People
from .read_code import CodeCells, functions_in

DOCUMENTS = (".7z", ".doc", ".docx", ".gz", ".odt", ".pages", ".pdf", ".rar", ".rtf", ".tar")
NOT_CODE = "not a notebook, a script or a zip archive"
NO_CODE = "no notebook or script was found in this hand-in"


@dataclass(eq=False)
class HandIn:
    """A file that gets a row in the marks: its code, or else the reason why there is none."""

    path: PurePosixPath  # from the marked folder; an archive counts as a folder
    cells: CodeCells = field(default_factory=dict)
    problem: str = ""
    partner: str = ""  # from a line such as "Partner: Student Two"
    origin: Origin | None = None  # if a learning platform named the file
    own_files: dict[str, bytes] = field(default_factory=dict)  # what it runs among, by name
    modules: list[PurePosixPath] = field(default_factory=list)  # those of them that it imports

    @property
    def code(self) -> str:
        return "\n".join(self.cells.values())

    @cached_property
    def functions(self) -> set[str]:
        return set(functions_in(self.code))


@dataclass
class OwnFile:
    """A small file of any kind, which a hand-in beside it may need."""

    path: PurePosixPath
    data: bytes
    origin: Origin | None = None

    @property
    def own_path(self) -> PurePosixPath:
        """Return the path with the name that the student gave the file."""
        if not (self.origin and self.origin.file and self.path.name.endswith(self.origin.file)):
            return self.path
        # A module that is uploaded again gets a number, and could not be imported with it.
        return self.path.parent / re.sub(r"-\d+\.py$", ".py", self.origin.file)


@dataclass
class Found:
    """All that a search has come across, each thing by its path in the marked folder."""

    hand_ins: list[HandIn] = field(default_factory=list)
    files: list[OwnFile] = field(default_factory=list)
    passed_over: dict[PurePosixPath, str] = field(default_factory=dict)  # with the reason
    receipts: dict[PurePosixPath, str] = field(default_factory=dict)  # Blackboard's


def add_origins(found: Found, people: People | None) -> None:
    """Say where each hand-in came from, and give a row to each attempt that holds no code."""
    others = [path for path, reason in found.passed_over.items() if reason == NOT_CODE]
    others += found.receipts
    origins = origins_of([*(hand_in.path for hand_in in found.hand_ins), *others], people)
    with_a_row = {origins[h.path].attempt for h in found.hand_ins if h.path in origins}
    for path in others:
        if path in origins and origins[path].attempt not in with_a_row:
            with_a_row.add(origins[path].attempt)
            found.passed_over.pop(path, None)
            found.hand_ins.append(HandIn(path, problem=NO_CODE))
    receipts = {origins[path].attempt: text for path, text in found.receipts.items()}
    named: list[HandIn | OwnFile] = [*found.hand_ins, *found.files]
    for file in named:
        if origin := origins.get(file.path):
            file.origin = origin.platform.read_receipt(origin, receipts.get(origin.attempt, ""))


def add_folders_without_code(found: Found) -> None:
    """Give a row to a student's own folder that holds only a PDF or the like."""
    with_a_row: set[PurePosixPath] = set()
    classes = set()
    for hand_in in found.hand_ins:
        with_a_row.update(hand_in.path.parents)
        if not hand_in.origin and hand_in.path.parent.name:
            classes.add(hand_in.path.parent.parent)
    for path, reason in list(found.passed_over.items()):
        is_document = reason == NOT_CODE and path.suffix.lower() in DOCUMENTS
        if is_document and path.parent not in with_a_row and path.parent.parent in classes:
            with_a_row.add(path.parent)
            del found.passed_over[path]
            found.hand_ins.append(HandIn(path, problem=NO_CODE))
