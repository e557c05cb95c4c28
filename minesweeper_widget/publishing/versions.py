"""The list of versions, which lets a correction reach a notebook that a student already has.

It holds each published notebook's cells. Of an earlier version it holds only a checksum for each
cell, which is enough to tell our text from a student's, and which leaks nothing that was withdrawn.
The JupyterLab extension reads it, in `labextension/static/corrections`.
"""

import json
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

VERSIONS_FILE = "notebook_versions.json"
STAMP = "minesweeper-widget"  # in a notebook's metadata: the version that a student's copy is of
# The package's own notebooks, as they were before a copy of one had a stamp.
UNSTAMPED = Path(__file__).with_name("unstamped_versions.json")

Files = Mapping[str, bytes]


def versions_file(command: str, files: Files, *earlier: Files) -> dict[str, bytes]:
    """Return the file to publish beside `files`. `earlier` holds what was published before."""
    known = [found for old in earlier for found in _versions_in(old)]
    for name, versions in json.loads(UNSTAMPED.read_bytes()).items():
        known += [(name, version) for version in versions]
    notebooks = {}
    for name, cells in _notebooks_in(files).items():
        versions = [checksums(cells), *(version for other, version in known if other == name)]
        _, *others = dict.fromkeys(versions)
        notebooks[name] = {"cells": cells, "earlier": others}
    text = json.dumps({"command": command, "notebooks": notebooks}, indent=1)
    return {VERSIONS_FILE: f"{text}\n".encode()}


def is_versions_file_of(command: str, content: bytes) -> bool:
    return content.replace(b"\r", b"").startswith(f'{{\n "command": "{command}",'.encode())


def read_published(folder: Path, names: Iterable[str]) -> dict[str, bytes]:
    """Read those of a folder's files that say which versions it has."""
    wanted = [name for name in names if name == VERSIONS_FILE or name.lower().endswith(".ipynb")]
    return {name: (folder / name).read_bytes() for name in wanted}


def checksums(cells: list[Any]) -> str:
    """Return a version as one line, with a word for each cell.

    >>> checksums([{"cell_type": "code", "source": ["x = 1"]}])
    'f74d217e'
    """
    return " ".join(f"{zlib.crc32(_content_of(cell).encode()):x}" for cell in cells)


def _content_of(cell: Any) -> str:
    """Return what a reader sees of a cell. `contentOf` in cells.js must give the same."""
    pictures = [data for bundle in cell.get("attachments", {}).values() for data in bundle.values()]
    source = "".join(cell["source"]).replace("\r", "").rstrip(" \t\n")
    return "\n".join([cell["cell_type"], source, *sorted(map("".join, pictures))])


def _notebooks_in(files: Files) -> dict[str, list[Any]]:
    names = sorted(name for name in files if name.lower().endswith(".ipynb"))
    return {name: json.loads(files[name])["cells"] for name in names}


def _versions_in(files: Files) -> list[tuple[str, str]]:
    """Return each version that some published files have or list, with its notebook's name."""
    found = [(name, checksums(cells)) for name, cells in _notebooks_in(files).items()]
    if VERSIONS_FILE in files:
        for name, entry in json.loads(files[VERSIONS_FILE])["notebooks"].items():
            found += [(name, version) for version in [checksums(entry["cells"]), *entry["earlier"]]]
    return found
