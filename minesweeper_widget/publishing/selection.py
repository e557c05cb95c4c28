"""Chooses what to publish: the course's own files, its lessons and labs, and what they refer to.

`--include` adds to these, and what an earlier run published stays. Nothing else gets out.
"""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath

from .course_folder import CourseFolder, Master, Withheld
from .course_starter import COURSE_FILE, is_course_file
from .references import References
from .student_copy import is_notebook, notebook_bytes

OWN_FILE = re.compile(r"course\.py|README\.md|requirements\.txt|LICENSE(\.txt|\.md)?")
LESSON = re.compile(r"\d\d_(?!.*-Copy\d)[^/]+\.ipynb")  # but not a duplicate that Jupyter made

# Why a file is wanted. The other reasons say which file refers to it.
IS_OWN, IS_LESSON, IS_LAB = "it belongs to the course", "it is named like a lesson", "it is a lab"
INCLUDED, IN_INCLUDED = "--include names it", "--include names its folder"
EARLIER = "it was published before"


class Selection:
    """The files chosen from a folder so far, and why."""

    def __init__(self, folder: CourseFolder) -> None:
        self.folder = folder
        self.files: dict[str, bytes] = {}
        self.masters: list[Master] = []
        self.wanted: dict[str, list[str]] = defaultdict(list)  # each name with its reasons
        self.withheld: dict[str, str] = {}  # wanted but not published, each with its reason
        self.unfollowed: dict[str, list[str]] = defaultdict(list)  # links to no file, and where
        self.mentioned: dict[str, str] = {}  # each with a file that speaks of it
        self.earlier: list[str] = []  # all that the last run published
        self.kept: list[str] = []  # published only because they were before
        self.problems: list[str] = []  # with any one of these, nothing may be written
        self._folders = {str(up) for name in folder.names for up in PurePosixPath(name).parents}

    def add_course(self) -> None:
        """Add the course's own files, the lessons and the labs."""
        names = sorted(self.folder.names | set(self.folder.closed))
        self._add(
            [(name, IS_OWN) for name in names if OWN_FILE.fullmatch(name)]
            + [(name, IS_LESSON) for name in names if LESSON.fullmatch(name)]
            + [(name, IS_LAB) for name in self.folder.labs]
        )

    def add_included(self, paths: Sequence[Path]) -> None:
        """Add files and folders. A file that is named here and withheld is a problem."""
        for path in paths:
            name = self.folder.name_of(path)
            if self.folder.has(name):
                self._add([(name, INCLUDED)])
                if name in self.withheld:
                    reason = self.withheld[name]
                    self.problems.append(f"--include {path} cannot be published. {reason}")
            else:
                inside = sorted(other for other in self.folder.names if other.startswith(name))
                self._add((other, IN_INCLUDED) for other in inside)

    def add_earlier(self, names: Iterable[str]) -> None:
        """Add what the last run published, if the folder still has it. Do this last."""
        self.earlier = sorted(names)
        others = [
            name
            for name in self.earlier
            if name not in self.files and self.folder.has(name) and not is_course_file(name)
        ]
        self._add((name, EARLIER) for name in others)
        self.kept = [name for name in others if name in self.files]

    def _add(self, wishes: Iterable[tuple[str, str]]) -> None:
        waiting = deque(wishes)
        while waiting:
            name, why = waiting.popleft()
            if why not in self.wanted[name]:
                self.wanted[name].append(why)
                if name not in self.files and self._take(name, why):
                    waiting += self._wanted_by(name)

    def _take(self, name: str, why: str) -> bool:
        try:
            content = self.folder.for_students(name, is_asked_for=why not in (IN_INCLUDED, EARLIER))
        except Withheld as reason:
            self.withheld[name] = str(reason)
            return False
        except ValueError as error:
            self.problems.append(f"{self.folder.labs.get(name, name)}: {error}")
            return False
        if isinstance(content, Master):
            self.masters.append(content)
            content = notebook_bytes(content.copy)
        self.files[name] = content
        self.withheld.pop(name, None)
        return True

    def _wanted_by(self, name: str) -> list[tuple[str, str]]:
        """Return what a file refers to. Only the text that students get is read."""
        found = References(name, self.files[name])
        named = found.named.union(*map(found.named_inside, found.named & self._folders))
        self.mentioned |= dict.fromkeys(found.mentioned | named, name)
        wishes = [(other, f"{name} names it") for other in sorted(named - found.linked)]
        wishes += [(other, f"{name} links to it") for other in sorted(found.linked)]
        wishes = [(other, why) for other, why in wishes if self.folder.has(other)]
        for other in found.linked:
            if not self.folder.has(other):
                self.unfollowed[other].append(name)
        if is_notebook(name) and COURSE_FILE in self.folder.names:
            # A kernel imports from its notebook's folder.
            wishes.insert(0, (str(PurePosixPath(name).with_name(COURSE_FILE)), IS_OWN))
        return wishes
