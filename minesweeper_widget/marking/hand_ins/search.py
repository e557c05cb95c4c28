"""Finds the hand-ins in a folder and its archives, and accounts for every other file.

An archive is read in memory, so no name inside it can make us write anywhere.
"""

import os
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile, ZipInfo

from ...model.formats.files import read_at_most
from ...output_folder import is_made_by
from ..platforms import origin_of, origins_of
from ..platforms.platform import People
from .found import (
    DOCUMENTS,
    NOT_CODE,
    Found,
    HandIn,
    OwnFile,
    add_folders_without_code,
    add_origins,
)
from .read_code import is_a_notebook, read_notebook, script_cells
from .read_names import partner_in

MAX_BYTES = 200_000_000  # for one file, and for all that one student's archive holds
MAX_OWN_FILE_BYTES = 2_000_000  # for a file that a hand-in gets beside it
MAX_FILES = 1000  # in one student's archive
MAX_DEPTH = 3  # of archives inside archives
MAX_CLASS_BYTES = 10_000_000_000
SMALLEST_CLASS = 20  # an archive with this many notebooks or archives is not one student's
ENDINGS = (".ipynb", ".ipynb.json", ".ipynb.txt", ".py", ".zip")
FEEDBACK_COMMENT = b"Feedback from minesweeper-widget"  # on the zip that `grade` writes
KINDS = {".zip": "archive", ".py": "script"}
MADE_BY_PROGRAMS = {
    ".git",
    ".ipynb_checkpoints",
    ".venv",
    ".virtual_documents",
    "__MACOSX",
    "__pycache__",
    "site-packages",
}


@dataclass
class Unpacked:
    """How much an archive has held so far, together with the archives inside it."""

    size: int = 0
    files: int = 0
    depth: int = 0


def is_one_hand_in(path: Path) -> bool:
    name = path.name.lower()
    return path.is_file() and name.endswith(ENDINGS) and not name.endswith(".zip")


def find_hand_ins(
    folder: Path,
    ignore: Collection[Path],
    people: People | None = None,
    students: Collection[str] = (),
) -> Found:
    """Read every hand-in in or below a folder or in a class's zip archive, or a single one.

    Only the files and folders in `ignore` go unmentioned. A single file is taken with its folder
    if a platform named that, or if it has the name of one of the `students`.
    """
    found = Found()
    if folder.is_dir():
        _add_folder(found, folder, PurePosixPath(), {os.path.realpath(path) for path in ignore})
    elif folder.is_file() and folder.suffix.lower() == ".zip":
        try:
            with ZipFile(folder) as archive:
                _add_class(found, PurePosixPath(), archive)
        except BadZipFile as error:
            raise ValueError(f"{folder} is not a readable archive ({error}).") from None
    elif is_one_hand_in(folder):
        above = folder.absolute().parent.name
        place = PurePosixPath(above if above in students or origin_of(PurePosixPath(above)) else "")
        _add_file(found, place / folder.name, partial(_read_file, folder), Unpacked())
    else:
        raise ValueError(
            f"{folder} is not a folder or a zip archive, nor a notebook or a script. "
            "Name the one that holds the hand-ins."
        )
    add_origins(found, people)
    add_folders_without_code(found)
    return found


def _add_folder(found: Found, folder: Path, place: PurePosixPath, ignore: set[str]) -> None:
    for file in sorted(folder.iterdir()):
        path = place / file.name
        try:
            if os.path.realpath(file) in ignore:
                continue
            if is_our_feedback(file):
                found.passed_over[path] = "the feedback from an earlier marking"
            elif _is_class_archive(file, path):
                with ZipFile(file) as archive:
                    _add_class(found, path, archive)
            elif not file.is_dir():
                _add_file(found, path, partial(_read_file, file), Unpacked())
            elif file.name in MADE_BY_PROGRAMS or is_made_by("grade", file):
                found.passed_over[path] = "a folder that a program made"
            elif file.is_symlink():
                found.passed_over[path] = "a link to a folder"
            else:
                _add_folder(found, file, path, ignore)
        except OSError as error:
            found.passed_over[path] = f"cannot be opened: {error.strerror}"


def _add_file(
    found: Found, path: PurePosixPath, read: Callable[[int], bytes], unpacked: Unpacked
) -> None:
    name = path.name.lower()
    if name.startswith("._"):
        found.passed_over[path] = "a file that macOS made"
        return
    origin = origin_of(path)
    is_receipt = origin is not None and origin.is_receipt
    if not name.endswith((*DOCUMENTS, ".zip")) and not is_receipt:
        with suppress(Exception):  # a hand-in that needs it will say so
            found.files.append(OwnFile(path, read(MAX_OWN_FILE_BYTES)))
    if not name.endswith(ENDINGS) and not is_receipt:
        found.passed_over[path] = NOT_CODE
        return
    kind = "receipt" if is_receipt else KINDS.get(path.suffix.lower(), "notebook")
    try:
        data = read(MAX_BYTES)
        if is_receipt:
            found.receipts[path] = data[:1000].decode("utf-8-sig", errors="replace")
        elif kind == "archive":
            _add_archive(found, path, data, unpacked)
        else:
            is_script = kind == "script" and not is_a_notebook(data)
            cells, markdown = (script_cells(data), []) if is_script else read_notebook(data)
            found.hand_ins.append(HandIn(path, cells, partner=partner_in(cells, markdown)))
    except Exception as error:  # each format and each kind of compression has errors of its own
        problem = f"not a readable {kind} ({type(error).__name__}: {error!s:.100})"
        found.hand_ins.append(HandIn(path, problem=problem))


def is_our_feedback(file: Path) -> bool:
    if file.suffix.lower() != ".zip" or not file.is_file():
        return False
    with suppress(Exception), ZipFile(file) as archive:
        return archive.comment == FEEDBACK_COMMENT
    return False


def _is_class_archive(file: Path, path: PurePosixPath) -> bool:
    """Tell the zip of a whole class from one that a student handed in."""
    if file.suffix.lower() != ".zip" or not file.is_file() or origin_of(path):
        return False
    try:
        with ZipFile(file) as archive:
            paths = [path for path, _ in _members(Found(), PurePosixPath(), archive)]
    except Exception:  # the cause is noted when it is read as a student's
        return False
    pieces_of_work = [path for path in paths if path.suffix.lower() in (".ipynb", ".zip")]
    return bool(origins_of(paths)) or len(pieces_of_work) >= SMALLEST_CLASS


def _add_class(found: Found, place: PurePosixPath, archive: ZipFile) -> None:
    """Read a class's archive like a folder, so that each file in it has limits of its own."""
    size = 0
    for path, member in _members(found, place, archive):
        if size > MAX_CLASS_BYTES:
            problem = f"not unpacked: a class's archive may hold {MAX_CLASS_BYTES // 10**9} GB"
            found.hand_ins.append(HandIn(path, problem=problem))
            continue
        unpacked = Unpacked()
        _add_file(found, path, partial(_read_member, archive, member), unpacked)
        # What is over a student's limit has not been read.
        size += min(member.file_size, MAX_BYTES) + min(unpacked.size, MAX_BYTES)


def _add_archive(found: Found, place: PurePosixPath, data: bytes, unpacked: Unpacked) -> None:
    with ZipFile(BytesIO(data)) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        unpacked.size += sum(member.file_size for member in members)
        unpacked.files += len(members)
        if refusal := _why_too_large(unpacked):
            found.hand_ins.append(HandIn(place, problem=f"not unpacked: {refusal}"))
            return
        rows_before = len(found.hand_ins)
        unpacked.depth += 1
        for path, member in _members(found, place, archive):
            _add_file(found, path, partial(_read_member, archive, member), unpacked)
        unpacked.depth -= 1
    if len(found.hand_ins) == rows_before:
        found.hand_ins.append(HandIn(place, problem="the archive holds no notebook or script"))


def _members(
    found: Found, place: PurePosixPath, archive: ZipFile
) -> Iterator[tuple[PurePosixPath, ZipInfo]]:
    """Yield the files in an archive, and pass over the folders that programs made."""
    for member in sorted(archive.infolist(), key=lambda member: member.filename):
        if member.is_dir():
            continue
        path = place / member.filename.replace("\\", "/").lstrip("/")
        leftovers = [p for p in path.parents if p.name in MADE_BY_PROGRAMS]
        if leftovers:
            found.passed_over[leftovers[-1]] = "a folder that a program made"
        else:
            yield path, member


def _why_too_large(unpacked: Unpacked) -> str:
    if unpacked.size > MAX_BYTES:
        return f"an archive may hold at most {MAX_BYTES // 1_000_000} MB"
    if unpacked.files > MAX_FILES:
        return f"an archive may hold at most {MAX_FILES:,} files"
    if unpacked.depth >= MAX_DEPTH:
        return f"archives may be at most {MAX_DEPTH} deep"
    return ""


def _read_file(file: Path, limit: int) -> bytes:
    if not file.is_file():  # reading a pipe would never end
        raise ValueError("It is a broken link, or not an ordinary file.")
    return read_at_most(file, limit)


def _read_member(archive: ZipFile, member: ZipInfo, limit: int) -> bytes:
    if member.flag_bits & 1:
        raise ValueError("It is encrypted with a password.")
    if member.file_size > limit:
        raise ValueError(f"The file is too large: the limit is {limit // 1_000_000} MB.")
    with archive.open(member) as file:
        return file.read(member.file_size)  # no more than the size that was checked
