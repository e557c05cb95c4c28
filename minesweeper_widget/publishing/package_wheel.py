"""Builds wheels out of installed packages. Ours is on no index."""

import re
from importlib.metadata import Distribution, distribution
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from wheel.wheelfile import WheelFile

from .notebook_files import LAB_EXTENSION, PACKAGE, students_notebooks
from .student_copy import blank_labs

WHEEL = b"""\
Wheel-Version: 1.0
Generator: minesweeper-widget
Root-Is-Purelib: true
Tag: py3-none-any
"""
METADATA_FILES = ["METADATA", "entry_points.txt", "licenses/LICENSE"]
COMPILED = {".pyc", ".pyd", ".so"}
FRONT_END = {"..", "labextension", "nbextension"}  # ".." leads to Jupyter's own folders


class UndatedWheel(WheelFile):
    """A wheel with no dates in it, so that git sees no change from one release to the next."""

    def writestr(self, name: Any, data: Any, *_: Any, **__: Any) -> None:
        entry = ZipInfo(name)
        entry.external_attr = 0o100644 << 16  # a plain file that anyone may read
        super().writestr(entry, data, ZIP_DEFLATED)


def students_wheel() -> tuple[str, bytes]:
    """Return the file name and the content of a wheel of this version, with no masters in it."""
    files = {f"{PACKAGE.name}/{name}": content for name, content in _package_files().items()}
    installed = distribution("minesweeper-widget")
    shared = f"{PACKAGE.name}-{installed.version}.data/data/share/jupyter/labextensions"
    for path in sorted(LAB_EXTENSION.rglob("*.js*")):
        name = path.relative_to(LAB_EXTENSION).as_posix()
        files[f"{shared}/minesweeper-widget/{name}"] = path.read_bytes()
    return _wheel(installed, files)


def pure_wheel(installed: Distribution) -> tuple[str, bytes]:
    """Return the same for another package, without its front end and its compiled speed-ups."""
    if not installed.files:
        raise ValueError(f"{installed.name} has no list of its files. Install it again with pip.")
    files = {}
    for path in installed.files:
        top = path.parts[0]
        is_record = top.endswith(".dist-info") and not path.name.startswith("LICENSE")
        if FRONT_END.isdisjoint(path.parts) and not is_record and path.suffix not in COMPILED:
            files[path.as_posix()] = path.read_binary()
    return _wheel(installed, files)


def without_files(wheel: bytes, unwanted: re.Pattern[str]) -> bytes:
    """Return a wheel without the files whose names begin with a match."""
    result = BytesIO()
    with ZipFile(BytesIO(wheel)) as old, ZipFile(result, "w") as new:
        for entry in old.infolist():
            if not unwanted.match(entry.filename):
                new.writestr(entry, old.read(entry))
    return result.getvalue()


def _wheel(installed: Distribution, files: dict[str, bytes]) -> tuple[str, bytes]:
    stem = f"{installed.name.replace('-', '_')}-{installed.version}"
    for name in METADATA_FILES:
        if text := installed.read_text(name):
            files[f"{stem}.dist-info/{name}"] = text.encode()
    files[f"{stem}.dist-info/WHEEL"] = WHEEL
    with TemporaryDirectory() as scratch:
        path = Path(scratch, f"{stem}-py3-none-any.whl")
        with UndatedWheel(path, "w") as wheel:
            for name, content in files.items():
                wheel.writestr(name, content)
        return path.name, path.read_bytes()


def _package_files() -> dict[str, bytes]:
    files = {}
    for path in sorted(PACKAGE.rglob("*")):
        name = path.relative_to(PACKAGE)
        is_litter = any(part.startswith((".", "__pycache__")) for part in name.parts)
        if path.is_file() and not is_litter and name.parts[0] != "notebooks":
            files[name.as_posix()] = path.read_bytes()
    return files | {f"notebooks/{name}": content for name, content in blank_notebooks().items()}


def blank_notebooks() -> dict[str, bytes]:
    """Return the lessons and the labs, by their names in a folder."""
    # In a checkout, someone may have solved a lab in place, so the blank ones are made again.
    notebooks = students_notebooks()
    if labs := blank_labs():
        notebooks = {name: content for name, content in notebooks.items() if "/" not in name} | labs
    return notebooks
