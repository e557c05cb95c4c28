"""Reading and writing small files safely."""

import os
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from json import detect_encoding
from pathlib import Path
from typing import TypeVar

from .text_rows import MAX_TEXT

T = TypeVar("T")
PathLike = str | os.PathLike[str]


@contextmanager
def naming_the_file(path: PathLike) -> Iterator[None]:
    """Put the file's name in front of any complaint about what is in it."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def read_at_most(path: PathLike, limit: int) -> bytes:
    """Return a file's bytes, refusing a large file without reading all of it."""
    with Path(path).open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise ValueError(f"The file is too large: the limit is {limit // 1_000_000} MB.")
    return data


def load_text(path: PathLike, from_text: Callable[[str], T]) -> T:
    """Return what `from_text` makes of a text file."""
    with naming_the_file(path):
        data = read_at_most(path, MAX_TEXT)
        # JSON's detection suits any text that is mostly ASCII. A title may be in a code page.
        return from_text(data.decode(detect_encoding(data), errors="replace"))


def write_whole(path: PathLike, data: bytes) -> None:
    """Replace a file in one step, so that a failed write leaves the old one whole."""
    target = Path(path).resolve()
    if not target.parent.is_dir():
        raise FileNotFoundError(f"Cannot write {path}: there is no folder {target.parent}.")
    if target.suffix == ".ipynb" and target.exists():
        raise ValueError(f"{path} is a notebook, and will not be overwritten. Choose another name.")
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
