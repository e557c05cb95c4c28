"""The notebooks that ship with the package, and copying them to a folder."""

from collections.abc import Iterator
from pathlib import Path

from ..model.formats.files import write_whole
from .course_starter import COURSE_FILE, POINTER, reading_the_course, starter
from .versions import VERSIONS_FILE, is_versions_file_of, versions_file

PACKAGE = Path(__file__).parent.parent
LAB_EXTENSION = PACKAGE / "labextension"
SOLUTIONS, EXERCISES = "solutions", "exercises"
START_PAGE = "00_play.ipynb"


def packaged_notebooks() -> Path:
    """Return their folder: inside the package once installed, beside it in a checkout."""
    inside = PACKAGE / "notebooks"
    return inside if inside.is_dir() else PACKAGE.parent / "notebooks"


def copy_notebooks(folder: Path, solutions: bool = False) -> Iterator[tuple[Path, bool]]:
    """Copy the notebooks, yielding each path and whether it is new. No work is overwritten."""
    files = students_notebooks()
    if solutions:
        files |= _lecturers_files()
    for name, content in files.items():
        target = folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        yield target, _write_if_new(target, content)
    if not (folder / COURSE_FILE).exists():  # or else the notebooks are a lecturer's own
        _list_versions(folder / VERSIONS_FILE, files)


def students_notebooks() -> dict[str, bytes]:
    """Return the lessons and the blank labs, by their names in the folder."""
    source = packaged_notebooks()
    paths = sorted([*source.glob("*.ipynb"), *source.glob(f"{EXERCISES}/*.ipynb")])
    return {path.relative_to(source).as_posix(): path.read_bytes() for path in paths}


def packaged_masters() -> list[Path]:
    """Return the labs' masters. A package that `release` built has none."""
    return sorted(packaged_notebooks().glob(f"{SOLUTIONS}/*.ipynb"))


def _lecturers_files() -> dict[str, bytes]:
    masters = packaged_masters()
    if not masters:
        raise ValueError(
            "There are no solutions in this copy of minesweeper-widget, which was made for "
            "students. Leave out --solutions to copy the other notebooks."
        )
    files = {f"{SOLUTIONS}/{path.name}": reading_the_course(path.read_bytes()) for path in masters}
    return files | {f"{SOLUTIONS}/{COURSE_FILE}": POINTER.encode(), COURSE_FILE: starter()}


def _list_versions(path: Path, files: dict[str, bytes]) -> None:
    """Write the list of versions, unless the folder has that of a lecturer's course."""
    earlier = {VERSIONS_FILE: path.read_bytes()} if path.exists() else {}
    if all(is_versions_file_of("copy", content) for content in earlier.values()):
        write_whole(path, versions_file("copy", files, earlier)[VERSIONS_FILE])


def _write_if_new(path: Path, content: bytes) -> bool:
    try:
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        return False
    return True
