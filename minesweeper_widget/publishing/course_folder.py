"""A lecturer's folder: which files it has, and what students would get of each."""

import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from nbformat import NotebookNode

from ..lessons import EXERCISES as BUILT_IN_EXERCISES
from ..lessons import Course, load_course
from ..lessons.exercises import BUILT_IN
from ..model.wording import listed
from ..output_folder import LIST_NAME, record_of
from . import leaks
from .course_starter import COURSE_FILE, is_course_file
from .notebook_files import EXERCISES, SOLUTIONS
from .student_copy import (
    MARKER,
    has_markers,
    is_notebook,
    notebook_bytes,
    read_notebook,
    student_copy,
)
from .versions import VERSIONS_FILE


class Master(NamedTuple):
    """A notebook with solutions, and the copy without them that students get."""

    name: str  # in the lecturer's folder
    notebook: NotebookNode
    copy_name: str  # in the published folder
    copy: NotebookNode


class Withheld(Exception):
    """A file must not be published. The message says why, and the rest can be published."""


class CourseFolder:
    """The files in a folder. A name has "/" between its folders, on every system."""

    def __init__(self, path: Path, course: Course, course_file: bytes | None = None) -> None:
        self.path, self.course = path, course
        self._stand_in = course_file  # what students get in place of the lecturer's
        self.exercises = {*BUILT_IN_EXERCISES, *course.exercises}  # whose answers stay private
        self.closed: dict[str, str] = {}  # the files and folders that are never read, and why
        self.names = set(self._names_in(path))
        notebooks = sorted(filter(is_notebook, self.names))
        self.marked = [name for name in notebooks if MARKER.search(self._text_of(name))]
        self.labs: dict[str, str] = {}  # the name of each lab's master, by that of its copy
        for name in notebooks:  # solutions/ comes after exercises/, and takes its place
            top, _, rest = name.partition("/")
            is_marked = name in self.marked
            if top == SOLUTIONS and (is_marked or "/" not in rest):
                self.labs[f"{EXERCISES}/{rest}"] = name
            elif is_marked and (top == EXERCISES or len(notebooks) == 1):
                self.labs[name] = name

    def has(self, name: str) -> bool:
        """Say whether this is a lab or a file, even one that is never read."""
        is_closed = bool(self._why_closed(name)) and os.path.isfile(self.path / name)  # noqa: PTH113
        return name in self.names or name in self.labs or is_closed

    def name_of(self, path: Path) -> str:
        """Return the name of a path given to --include. That of a folder ends with "/"."""
        top = Path(os.path.abspath(self.path))  # noqa: PTH100 (`resolve` would follow links)
        for start in top, Path.cwd():
            full = Path(os.path.normpath(start / path))
            if full.is_relative_to(top) and full.exists():
                name = full.relative_to(top).as_posix() + "/" * full.is_dir()
                if reason := self._why_closed(name):
                    raise ValueError(f"--include {path} cannot be published. {reason}")
                if _is_spelled_as_on_disk(full, top):
                    return name.removeprefix("./")
        raise ValueError(f"--include {path}: there is no such file or folder in {self.path}.")

    def for_students(self, name: str, *, is_asked_for: bool) -> bytes | Master:
        """Return what to publish under a name, or raise Withheld. A fault is a ValueError.

        A module may answer an exercise only if it is asked for by its own name.
        """
        if name in self.labs:
            return self._master(self.labs[name], name)
        _withhold(self._why_closed(name))
        if name.startswith(f"{SOLUTIONS}/"):
            _withhold(f"It is in {SOLUTIONS}/. Students get only the labs made from its masters.")
        if is_course_file(name):
            return self._course_file()
        if is_notebook(name):
            return self._notebook(name)
        content = (self.path / name).read_bytes()
        _withhold(leaks.why_not_data(content, self.exercises))
        if not is_asked_for and (answers := leaks.answers_in(self._text_of(name), self.exercises)):
            _withhold(f"It answers {listed(answers)}. To publish it, give --include its own name.")
        return content

    def _notebook(self, name: str) -> bytes | Master:
        notebook = read_notebook(self.path / name)
        if has_markers(notebook):
            return self._master(name, name)
        if name.startswith(f"{EXERCISES}/"):
            _withhold(f"It has no master in {SOLUTIONS}/. Add one, or remove the links to it.")
        known = leaks.WORKED_IN_LESSONS | leaks.shown_by_our_lesson(name)
        _withhold(leaks.why_not_a_lesson(notebook, self.exercises - known))
        return notebook_bytes(student_copy(notebook))

    def _master(self, name: str, copy_name: str) -> Master:
        notebook = read_notebook(self.path / name)
        copy = student_copy(notebook)
        if reason := leaks.why_not_a_master(notebook, self.exercises):
            raise ValueError(reason)
        return Master(name, notebook, copy_name, copy)

    def _course_file(self) -> bytes:
        if COURSE_FILE not in self.names:
            _withhold(f"Only a {COURSE_FILE} at the top of the folder counts. Move it there.")
        if self._stand_in:
            return self._stand_in
        if MARKER.search(self._text_of(COURSE_FILE)):
            raise ValueError("it has a marker, but students get all of it.")
        return (self.path / COURSE_FILE).read_bytes()

    def _text_of(self, name: str) -> str:
        return (self.path / name).read_text(encoding="utf-8", errors="replace")

    def _names_in(self, folder: Path) -> Iterator[str]:
        for path in folder.iterdir():
            name = path.relative_to(self.path).as_posix()
            if reason := _why_never_read(name, path):
                self.closed[name + "/" * path.is_dir()] = reason
            elif path.is_dir():
                yield from self._names_in(path)
            elif path.is_file() and name != VERSIONS_FILE:  # which each command writes anew
                yield name

    def _why_closed(self, name: str) -> str:
        places = [name, *(f"{folder}/" for folder in PurePosixPath(name).parents)]
        return next((self.closed[place] for place in places if place in self.closed), "")


def course_of(folder: Path) -> Course:
    """Return the course of a folder's course file, or else the built-in one."""
    return load_course(folder / COURSE_FILE) if (folder / COURSE_FILE).is_file() else BUILT_IN


def _why_never_read(name: str, path: Path) -> str:
    is_master = name.startswith(f"{SOLUTIONS}/") and is_notebook(name)
    if path.name.startswith(".") or path.name == "__pycache__":
        return "Hidden files are never published."
    if path.is_symlink() and not is_master and name not in (SOLUTIONS, COURSE_FILE):
        return "A symbolic link could lead anywhere. Put a copy in its place."
    if name == "binder":
        return "`release` writes its own set-up for Binder."
    if (path / LIST_NAME).exists() or record_of(path).exists():
        return "What a command wrote, such as a table of marks, is never published."
    return ""


def _is_spelled_as_on_disk(path: Path, top: Path) -> bool:
    """Windows and macOS also find a file by a name in other capitals, but a web server does not."""
    steps = [step for step in (path, *path.parents) if top in step.parents]
    return all(step.name in [entry.name for entry in step.parent.iterdir()] for step in steps)


def _withhold(reason: str) -> None:
    if reason:
        raise Withheld(reason)
