"""Turns a lecturer's folder into one to publish."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from ..model.wording import listed, plural
from ..output_folder import LIST_NAME, OutputFolder
from .binder import binder_files
from .course_folder import CourseFolder, course_of
from .course_starter import COURSE_FILE
from .hidden_course import FIRST_LINE, HiddenCourse
from .leaks import answers_in
from .listing import listing
from .master_run import problem_in_run
from .notebook_files import SOLUTIONS
from .notes import notes_on, readable_answers
from .package_wheel import students_wheel
from .pages import pages_files
from .selection import Selection
from .student_copy import is_notebook
from .versions import read_published, versions_file

IN_THE_HISTORY = (
    "The last release had your course.py as it was. If you pushed it, git's history still has it."
)
NO_COURSE_FILE = "There is no course.py to hide. Anyone can read the package's own references."


def release(
    folder: Path, output: Path, *, include: Sequence[Path] = (), hide_references: bool = False
) -> Iterator[str]:
    """Publish a course's folder, yielding lines to print. A refusal is a ValueError.

    A refusal writes nothing. `include` holds more files and folders inside `folder` to publish.
    References that were hidden in `output` stay hidden, so that a forgotten flag leaks nothing.
    """
    _check_folders(folder, output)
    destination = OutputFolder(output, "release")
    course = course_of(folder)
    earlier = (output / COURSE_FILE).read_bytes() if COURSE_FILE in destination.earlier else b""
    was_hidden = earlier.startswith(FIRST_LINE.encode())
    is_hiding = (hide_references or was_hidden) and (folder / COURSE_FILE).is_file()
    hidden = HiddenCourse(course, folder / COURSE_FILE) if is_hiding else None
    selection = Selection(CourseFolder(folder, course, hidden.content if hidden else None))
    selection.add_course()
    selection.add_included(include)
    selection.add_earlier(name for name in destination.earlier if not name.startswith("."))
    masters, files = selection.masters, selection.files
    _refuse_if_any(selection.problems + (_references_in(files, hidden) if hidden else []))
    if not masters:
        raise ValueError(_why_no_labs(selection.folder))

    problems = []
    for master in masters:
        yield f"running    {master.name}"
        if problem := problem_in_run(master, files, course.exercises):
            problems.append(f"{master.name}: {problem}")
    _refuse_if_any(problems)

    wheel_name, wheel = students_wheel()
    files = files | binder_files(files, wheel_name, wheel) | pages_files(wheel_name)
    files |= versions_file("release", files, read_published(output, destination.earlier))
    destination.fill(files)
    notes = [*notes_on(masters, course), *readable_answers(selection)]
    if hidden:
        notes += hidden.notes()
        notes += [IN_THE_HISTORY] if earlier and hidden.hidden and not was_hidden else []
    elif hide_references:
        notes.append(NO_COURSE_FILE)
    yield from listing(selection, files, notes, output)
    yield f"Wrote {plural(len(files), 'file')} to {output}. Read the list before you share them."


def _references_in(files: Mapping[str, bytes], hidden: HiddenCourse) -> list[str]:
    """Return a problem for each module or text that answers an exercise which is to be hidden."""
    names, problems = [exercise.name for exercise in hidden.hidden], []
    for name, content in sorted(files.items()):
        if not is_notebook(name) and (found := answers_in(content.decode(errors="replace"), names)):
            problems.append(f"{name} would be published, and it answers {listed(found)}.")
    return problems


def _why_no_labs(folder: CourseFolder) -> str:
    if folder.marked:
        return (
            f"{folder.path} has no masters in {SOLUTIONS}/, and nothing links to "
            f"{listed(folder.marked, 'or')}. Move each lab there, or name it with --include."
        )
    return (
        f"{folder.path} has no masters, which are notebooks with BEGIN SOLUTION markers. "
        "To start a course, run: minesweeper-widget copy DIR --solutions"
    )


def _check_folders(folder: Path, output: Path) -> None:
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. Name the one that holds your course.")
    if (folder / LIST_NAME).exists():
        raise ValueError(f"{folder} is a command's output. Name the folder with your masters.")
    if folder.resolve().is_relative_to(output.resolve()):
        raise ValueError(f"{output} holds your masters, so it cannot be published. Name another.")


def _refuse_if_any(problems: list[str]) -> None:
    if problems:
        raise ValueError("\n".join(["Nothing was released.", *problems]))
