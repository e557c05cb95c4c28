"""A folder that a command fills, and may fill again, without losing anything that a person wrote.

A list in the folder holds a checksum for each file that the command wrote.
"""

import json
import os
import shutil
from collections.abc import Collection, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from .model.formats.files import write_whole
from .model.wording import listed

LIST_NAME = ".minesweeper-widget.json"
DRAFTS = ".minesweeper-widget-drafts"  # a folder for the new files, until all are written
MOST_NAMED = 5


class OutputFolder:
    """A folder that a command fills. One that cannot be used is refused here, before slow work.

    So is one with changes by a person, unless the caller promises that it `keeps_changes` itself.
    """

    def __init__(self, path: Path, command: str, *, keeps_changes: bool = False) -> None:
        self.path, self._command, self._keeps_changes = path, command, keeps_changes
        check_can_write(path / LIST_NAME)
        self._checksums = self._written_before()
        self._refuse_to_lose_changes(())

    def changed_by_a_person(self, new_names: Collection[str]) -> list[str]:
        """Return the files that filling would replace or delete, and that we did not write so."""
        return [name for name in sorted({*new_names, *self._checksums}) if self._is_changed(name)]

    def dropped(self, new_names: Collection[str]) -> list[str]:
        """Return the last run's files that a run with these names would delete."""
        return [name for name in self.earlier if name not in new_names]

    @property
    def earlier(self) -> list[str]:
        """The last run's files that are still there."""
        return [name for name in self._checksums if (self.path / name).is_file()]

    def fill(self, files: Mapping[str, bytes]) -> None:
        """Replace the last run's files with these. A name has "/" between its folders.

        All are written before any is replaced, so a run that is stopped leaves every file whole.
        """
        self._refuse_to_lose_changes(files)
        drafts = self.path / DRAFTS
        shutil.rmtree(drafts, ignore_errors=True)  # left by a run that was killed
        drafts.mkdir(parents=True)
        try:
            for number, data in enumerate(files.values()):
                (drafts / str(number)).write_bytes(data)
            new = {name: checksum(data) for name, data in files.items()}
            old = {name: _checksum_of(self.path / name) for name in self._checksums}
            self._write_list(files=new, replacing=old)
            for name in self.dropped(files):
                (self.path / name).unlink()
                with suppress(OSError):  # the folders that this leaves empty go too
                    for folder in Path(name).parents[:-1]:
                        (self.path / folder).rmdir()
            for number, name in enumerate(files):
                (self.path / name).parent.mkdir(parents=True, exist_ok=True)
                (drafts / str(number)).replace(self.path / name)
            self._write_list(files=new)
            self._checksums = {name: {new[name]} for name in new}
        finally:
            shutil.rmtree(drafts, ignore_errors=True)

    def _write_list(self, **checksums: dict[str, str]) -> None:
        contents = {"command": self._command, **checksums}
        write_whole(self.path / LIST_NAME, json.dumps(contents, indent=1).encode())

    def _written_before(self) -> dict[str, set[str]]:
        if not self.path.exists() or all(path.name == DRAFTS for path in self.path.iterdir()):
            return {}
        checksums = _read_list(self.path, self._command)
        if checksums is None:
            raise ValueError(
                f"{self.path} is already there, and `{self._command}` did not make it. "
                "Name a new or empty folder."
            )
        return checksums

    def _is_changed(self, name: str) -> bool:
        path = self.path / name
        return os.path.lexists(path) and _checksum_of(path) not in self._checksums.get(name, ())

    def _refuse_to_lose_changes(self, new_names: Collection[str]) -> None:
        if not self._keeps_changes and (names := self.changed_by_a_person(new_names)):
            raise ValueError(
                f"`{self._command}` would overwrite changes that it did not make in {self.path}: "
                f"{some_of(names)}. Move those files, or name another folder."
            )


def written_by(command: str, path: Path) -> dict[str, bool]:
    """Return the files that a command wrote in a folder, each with whether it is unchanged."""
    checksums = _read_list(path, command)
    if checksums is None:
        raise ValueError(f"`{command}` did not make {path}.")
    there = [name for name in checksums if (path / name).is_file()]
    return {name: _checksum_of(path / name) in checksums[name] for name in there}


def is_made_by(command: str, path: Path) -> bool:
    return _read_list(path, command) is not None


def record_of(path: Path) -> Path:
    """Return the hidden file that holds the checksum of a single file that a command wrote."""
    return path.with_name(f".{path.name}.sha256")


def check_can_write(path: Path) -> None:
    """Refuse a file that could not be written, by trying one like it. Nothing is left behind."""
    try:
        folder = next(parent for parent in path.absolute().parents if os.path.lexists(parent))
        with TemporaryDirectory(prefix=".", dir=folder) as scratch:
            names = [name for name in path.absolute().relative_to(folder).parts if name != ".."]
            Path(scratch, *names).mkdir(parents=True)
        if path.exists():
            path.open("ab").close()  # which fails on Windows while Excel has it open
    except OSError as error:
        place = path.parent if path.name == LIST_NAME else path
        raise ValueError(f"Cannot write {place} ({error.strerror}).") from None


def some_of(names: list[str]) -> str:
    """Return the first few names, and how many more there are."""
    more = [f"{len(names) - MOST_NAMED} more"] if len(names) > MOST_NAMED else []
    return listed(names[:MOST_NAMED] + more)


def checksum(data: bytes) -> str:
    return sha256(data.replace(b"\r\n", b"\n")).hexdigest()  # git may change the line ends


def _checksum_of(path: Path) -> str:
    return checksum(path.read_bytes()) if path.is_file() else ""


def _read_list(path: Path, command: str) -> dict[str, set[str]] | None:
    """Return the checksums that each file may have: two, if the last run was stopped halfway."""
    try:
        contents = json.loads((path / LIST_NAME).read_bytes())
        checksums: dict[str, set[str]] = {}
        for part in contents["files"], contents.get("replacing", {}):
            for name, value in dict(part).items():
                checksums.setdefault(name, set()).add(value)
        are_inside = all((path / n).resolve().is_relative_to(path.resolve()) for n in checksums)
        return checksums if contents["command"] == command and are_inside else None
    except (OSError, ValueError, KeyError, TypeError):
        return None
