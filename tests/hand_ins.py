"""Writes hand-ins, and reads their marks."""

import csv
import io
import zipfile

import nbformat

from minesweeper_widget.cli import main
from tests.cells import PRELUDE, REVEAL

RIGHT = PRELUDE + REVEAL
SQUARE_AT = "def square_at(x, y, size):\n    return y // size, x // size\n"


def notebook(*cells):
    code_cells = [nbformat.v4.new_code_cell(cell) for cell in cells]
    return nbformat.writes(nbformat.v4.new_notebook(cells=code_cells)).encode()


def archive(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in files.items():
            file.writestr(name, content)
    return data.getvalue()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["file"]: row for row in csv.DictReader(file)}


def grade(folder, files, *options):
    """Mark these files, see that they are unchanged, and return each one's row."""
    write(folder, files)
    assert main(["grade", str(folder), "-o", str(folder / "marks.csv"), *options]) == 0
    assert {name: (folder / name).read_bytes() for name in files} == files
    return read(folder / "marks.csv")
