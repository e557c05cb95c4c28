"""Chooses the files that students see on a site. None of them may hold a solution."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from ...lessons.exercises import BUILT_IN
from ...model.wording import listed
from ...output_folder import LIST_NAME, written_by
from ..course_folder import CourseFolder, course_of
from ..course_starter import is_course_file
from ..leaks import why_not_data
from ..package_wheel import blank_notebooks
from ..selection import Selection
from ..student_copy import is_notebook, parse_notebook
from ..versions import VERSIONS_FILE

README = "README.md"


def contents_of(
    folder: Path, *, include: Sequence[Path] = (), earlier: Iterable[str] = ()
) -> Selection:
    """Read a folder, or raise a ValueError that says why it cannot be a site."""
    is_released = (folder / LIST_NAME).exists()
    # GitHub's workflow lacks the packages that a course file may import, so avoid loading it.
    course = BUILT_IN if is_released and not include else course_of(folder)
    selection = Selection(CourseFolder(folder, course))
    if is_released:
        _add_released(selection, folder)
    else:
        _add_blank_labs(selection, folder)
        selection.add_course()
    selection.add_included(include)
    selection.add_earlier(earlier)
    if selection.problems:
        raise ValueError("\n".join(["No site was built.", *selection.problems]))
    if not any(map(is_notebook, selection.files)):
        raise ValueError(
            f"{folder} has no lessons or labs to publish. "
            "Name a folder that `release` wrote, or add a notebook with --include."
        )
    return selection


def _add_released(selection: Selection, folder: Path) -> None:
    """Take what `release` has checked. Its README and hidden files are for the repository."""
    is_unchanged = written_by("release", folder)
    names = [name for name in is_unchanged if name != README and not name.startswith(".")]
    if changed := [name for name in names if not is_unchanged[name]]:
        raise ValueError(
            f"Since `release` wrote {folder}, someone has changed {listed(changed)}, so a solution "
            "could be there. Move what has changed out of the folder, and release again."
        )
    for name in sorted(set(names) - {VERSIONS_FILE}):
        content = (folder / name).read_bytes()
        # An older `release` let a hand-in through if it had another ending.
        is_checked = is_notebook(name) or is_course_file(name)
        if reason := "" if is_checked else why_not_data(content, selection.folder.exercises):
            selection.wanted[name].append("`release` wrote it")
            selection.withheld[name] = f"{reason} Release again, to take it out of {folder} too."
        else:
            selection.files[name] = content


def _add_blank_labs(selection: Selection, folder: Path) -> None:
    """Take the package's own labs, where they have no master and are still blank."""
    for name, blank in blank_notebooks().items():
        if "/" in name and name in selection.folder.names and name not in selection.folder.labs:
            with suppress(ValueError):
                if _sources((folder / name).read_bytes()) == _sources(blank):
                    selection.files[name] = blank


def _sources(notebook: bytes) -> list[str]:
    return [cell.source for cell in parse_notebook(notebook).cells]
