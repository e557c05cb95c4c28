"""From a folder of notebooks to a table of marks."""

import csv
import io
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tqdm import tqdm

from ...model import validate
from ...model.files import write_whole
from ..exercises import EXERCISES, LABS
from .hand_in import Limits, Marks, mark


def grade(folder: Path, output: Path, lab: str | None, jobs: int | None, limits: Limits) -> int:
    """Mark every notebook in or below a folder, write the CSV, and return their number."""
    exercises = EXERCISES.values() if lab is None else LABS[validate.choice("lab", lab, LABS)]
    names = [exercise.name for exercise in exercises]
    notebooks = _notebooks_in(folder)
    _check_output(output)
    pool = ThreadPoolExecutor(jobs or os.cpu_count())
    try:
        results = pool.map(lambda path: mark(path, names, limits), notebooks)
        marks = list(tqdm(results, "Marking", len(notebooks), unit="notebook"))
    finally:
        pool.shutdown(cancel_futures=True)
    rows = [_row(p.relative_to(folder), names, m) for p, m in zip(notebooks, marks, strict=True)]
    write_whole(output, _csv([["file", *names, "total", "notes"], *rows]))
    return len(rows)


def _notebooks_in(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. Name the folder that holds the hand-ins.")

    def is_hand_in(path: Path) -> bool:
        leftovers = {".ipynb_checkpoints", "__MACOSX"}.intersection(path.relative_to(folder).parts)
        is_notebook = path.suffix.lower() == ".ipynb" and not path.is_dir()
        return is_notebook and not leftovers and not path.name.startswith("._")

    if notebooks := sorted(filter(is_hand_in, folder.rglob("*"))):
        return notebooks
    raise ValueError(f"There is no .ipynb file in {folder}.")


def _check_output(output: Path) -> None:
    """Refuse now what would otherwise fail after all the marking."""
    if output.is_dir() or output.suffix.lower() in (".ipynb", ".py"):
        raise ValueError(f"The marks cannot go in {output}. Name a file such as marks.csv.")
    if not os.access(output.resolve().parent, os.W_OK):
        raise ValueError(f"Cannot write {output}: its folder is missing or read-only.")


def _row(path: Path, names: Sequence[str], marks: Marks) -> list[str | int]:
    scores = [int(name in marks.passed) for name in names]
    place = [f"in {path.parent.as_posix()}/"] if path.parent.name else []
    return [_as_text(path.name), *scores, sum(scores), _as_text("; ".join(place + marks.notes))]


def _as_text(cell: str) -> str:
    """Keep a spreadsheet from taking a cell for a formula."""
    is_formula = cell.startswith(("\t", "\r")) or cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell


def _csv(rows: Sequence[Sequence[str | int]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    # Excel needs the byte-order mark to read UTF-8.
    return text.getvalue().encode("utf-8-sig", errors="replace")
