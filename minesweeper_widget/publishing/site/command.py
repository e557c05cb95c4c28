"""Turns a course's folder into a site."""

import re
import shlex
import sys
from collections.abc import Iterator, Sequence
from importlib.metadata import PackageNotFoundError, requires, version
from pathlib import Path

from packaging.requirements import Requirement

from ...output_folder import LIST_NAME, OutputFolder, written_by
from ..listing import NEXT_LINE, listing
from ..notes import readable_answers
from ..versions import read_published, versions_file
from .builder import build
from .compiling import CannotCompile
from .contents import contents_of
from .runtime import Runtime, official_pyodide

FILES = "files/"  # where a site keeps what students see
PACKAGE_NAME = re.compile(r"^[ \t]*([A-Za-z0-9][\w.-]*)", re.MULTILINE)
NOT_COMPILED = "The site works, but it starts more slowly, because its modules are not compiled."
HOW_TO_COMPILE = "For a faster site, install a current Node.js from nodejs.org, and run this again."


def site(
    folder: Path, output: Path, pyodide: str | None = None, *, include: Sequence[Path] = ()
) -> Iterator[str]:
    """Build a course's site, yielding lines to print. A refusal is a ValueError.

    A refusal writes nothing. `include` holds more files and folders inside `folder` to publish.
    """
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. Name the one that `release` wrote.")
    destination = OutputFolder(output, "site")
    earlier = [name.removeprefix(FILES) for name in destination.earlier if name.startswith(FILES)]
    selection = contents_of(folder, include=include, earlier=earlier)
    contents = dict(selection.files)
    required = PACKAGE_NAME.findall(contents.pop("requirements.txt", b"").decode(errors="replace"))
    released = written_by("release", folder) if (folder / LIST_NAME).exists() else {}
    before = read_published(output / FILES, earlier), read_published(folder, released)
    contents |= versions_file("site", contents, *before)
    notes = [] if released else [*readable_answers(selection)]
    if selection.masters:
        notes.append("The masters were not run. `release` runs them.")
    _require_the_extra()

    place = pyodide or official_pyodide()
    yield f"fetching   Pyodide from {place}"
    runtime = Runtime(place)
    yield "compiling  Python's modules"
    try:
        runtime.compile()
    except CannotCompile as reason:
        notes.append(f"{NOT_COMPILED}{NEXT_LINE}{reason}{NEXT_LINE}{HOW_TO_COMPILE}")
    for name in required:
        if runtime.offers(name):
            runtime.add(name)
        else:
            notes.append(f"{name} is in requirements.txt, but not in Pyodide or on the site.")
    yield "building   JupyterLite"
    files = build(contents, runtime)
    destination.fill(files)

    yield from listing(selection, contents, notes, output / FILES)
    megabytes = sum(map(len, files.values())) / 1e6
    yield f"Wrote {megabytes:.0f} MB to {output}. To try it, run this and open the link it prints:"
    yield f"python -m http.server --bind 127.0.0.1 --directory {shlex.quote(str(output))}"


def _require_the_extra() -> None:
    if sys.version_info < (3, 11):
        raise ValueError("`site` needs Python 3.11 or later, as JupyterLite's builder does.")
    missing = []
    for needed in map(Requirement, requires("minesweeper-widget") or []):
        if 'extra == "site"' in str(needed.marker) and not _is_installed(needed):
            missing.append(f'"{needed.name}{needed.specifier}"')
    if missing:
        raise ValueError(
            "`site` needs this package's extra `site`. To install it, run:\n"
            f"python -m pip install {' '.join(missing)}"
        )


def _is_installed(needed: Requirement) -> bool:
    try:
        return version(needed.name) in needed.specifier
    except PackageNotFoundError:
        return False
