"""Where a marking is written, and how the files of the marking before it are kept."""

import csv
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import mkdtemp

from ..model.formats.files import write_whole
from ..output_folder import OutputFolder, check_can_write, checksum, record_of, some_of
from .hand_ins.search import ENDINGS, is_our_feedback


class Outputs:
    """The table, the filled gradebook, the feedback folder and the feedback's zip.

    Any that cannot be written is refused here, before the marking. Each `write_` method first
    copies an earlier file that would lose something, and returns a sentence about that, or "".
    """

    def __init__(
        self,
        table: Path,
        feedback: Path | None,
        export: Path | None,
        upload: Path | None,
        inputs: Sequence[Path | None],
    ) -> None:
        if table.is_dir() or table.name.lower().endswith(ENDINGS):
            raise ValueError(f"The marks cannot go in {table}. Name a file such as marks.csv.")
        if not table.resolve().parent.is_dir():
            raise ValueError(f"Cannot write {table}: its folder is missing or read-only.")
        self.table, self.gradebook = table, table.with_stem(f"{table.stem}-gradebook")
        files = [self.table, self.gradebook] if export else [self.table]
        if upload and (upload.suffix.lower() != ".zip" or not upload.resolve().parent.is_dir()):
            raise ValueError(f"Cannot write {upload}. Name a file such as feedback.zip.")
        if upload and upload.exists() and not is_our_feedback(upload):
            raise ValueError(f"The feedback would replace {upload}. Give the zip another name.")
        for file in [*files, *filter(None, [upload])]:
            check_can_write(file)
            for read in filter(None, [export, *inputs]):
                if file.resolve() == read.resolve() or (file.exists() and _is_same(file, read)):
                    raise ValueError(f"The marks would replace {read}. Give -o another name.")
            if feedback and feedback.resolve().is_relative_to(file.resolve()):
                raise ValueError(f"{file} is for the marks. Give --feedback another name.")
        self._pages = feedback and OutputFolder(feedback, "grade", keeps_changes=True)
        self._upload = upload
        self._places = [self.table, self.gradebook, *([feedback.resolve()] if feedback else [])]
        self._number = _free_number("earlier", *self._places)
        self._loss = ""  # what the earlier table has and this one lacks

    @property
    def paths(self) -> list[Path]:
        """Return all that a marking writes, none of which is a hand-in."""
        files = [self.table, self.gradebook, *filter(None, [self._upload])]
        return [*self._places, *files, *map(record_of, files)]

    def write_table(self, data: bytes) -> str:
        if self.table.exists() and _is_as_we_wrote_it(self.table):
            self._loss = _what_is_dropped(self.table.read_bytes(), data)
        return self._write_file(self.table, data)

    def write_gradebook(self, data: bytes) -> str:
        return self._write_file(self.gradebook, data)

    def write_upload(self, data: bytes) -> None:
        """Write the zip. It is made anew from the marks each time, so no earlier one is kept."""
        assert self._upload
        write_whole(self._upload, data)
        write_whole(record_of(self._upload), checksum(data).encode())  # `release` then skips it

    def earlier_pages(self) -> dict[str, bytes]:
        assert self._pages
        return {name: (self._pages.path / name).read_bytes() for name in self._pages.earlier}

    def write_pages(self, pages: Mapping[str, bytes]) -> str:
        assert self._pages
        folder, why = self._pages.path, self._loss
        if changed := self._pages.changed_by_a_person(pages):
            why = f"someone has changed {some_of(changed)}"
        elif dropped := self._pages.dropped(pages):
            why = f"this run lacks {some_of(dropped)}"
        kept = self._keep(folder, why) if why and folder.is_dir() else ""
        self._pages.fill(pages)
        return kept

    def write_unfinished(self, data: bytes) -> Path:
        return _write_beside(self.table, "unfinished", data)

    def _write_file(self, path: Path, data: bytes) -> str:
        kept = ""
        try:
            if path.exists() and path.read_bytes() != data:
                why = self._loss if _is_as_we_wrote_it(path) else "someone may have changed it"
                kept = why and self._keep(path, why)
            write_whole(path, data)
        except OSError as error:
            raise OSError(
                f"Cannot write {path} ({error.strerror or error}). Is it open in another program? "
                f"All the marks are in {_write_beside(path, 'new', data)} instead."
            ) from error
        with suppress(OSError):  # with no record, the next run only keeps a needless copy
            write_whole(record_of(path), checksum(data).encode())
        return kept

    def _keep(self, path: Path, why: str) -> str:
        copy = _numbered(path if path.name else path.resolve(), "earlier", self._number)
        if path.is_dir():
            shutil.copytree(path, copy, symlinks=True)
        else:
            shutil.copy2(path, copy)
        return f"The earlier {path} is kept as {copy}, because {why}."


def _is_same(file: Path, other: Path) -> bool:
    return other.exists() and file.samefile(other)


def _is_as_we_wrote_it(path: Path) -> bool:
    record = record_of(path)
    return record.is_file() and record.read_bytes() == checksum(path.read_bytes()).encode()


def _what_is_dropped(old_table: bytes, new_table: bytes) -> str:
    """Say which columns, students or files of one table of marks are not in the next."""
    tables = old_table.decode("utf-8-sig"), new_table.decode("utf-8-sig")
    old, new = (csv.DictReader(table.splitlines(keepends=True)) for table in tables)
    if columns := [name for name in old.fieldnames or () if name not in (new.fieldnames or ())]:
        return f"this run lacks {some_of(columns)}"
    old_rows, new_rows = list(old), list(new)
    staying, files = (
        {(row["student"], row["id"]) for row in new_rows},
        {r["file"] for r in new_rows},
    )
    gone = {row["student"]: None for row in old_rows if (row["student"], row["id"]) not in staying}
    gone = gone or {row["file"]: None for row in old_rows if row["file"] not in files}
    return f"this run lacks {some_of(list(gone))}" if gone else ""


def _write_beside(output: Path, label: str, data: bytes) -> Path:
    """Write a new file such as marks-new-1.csv, and return its path."""
    path = _numbered(output, label, _free_number(label, output))
    try:
        write_whole(path, data)
    except OSError:  # the whole folder has gone, or has become read-only
        path = Path(mkdtemp()) / path.name
        write_whole(path, data)
    return path


def _free_number(label: str, *paths: Path) -> int:
    return next(n for n in count(1) if not any(_numbered(p, label, n).exists() for p in paths))


def _numbered(path: Path, label: str, number: int) -> Path:
    return path.with_stem(f"{path.stem}-{label}-{number}")
