"""A small class whose hand-ins are run once, so that each test of the marks is quick."""

import csv
from pathlib import Path

import pytest

from minesweeper_widget.cli import main
from minesweeper_widget.marking.running import many
from tests.hand_ins import RIGHT, notebook, write

EXPORT = b"""\
Student,ID,SIS Login ID,Section,Lab (7)
Points Possible,,,,30
"One, Student",101,s1,A,
"Two, Student",102,s2,A,
"Three, Student",103,s3,A,
"Four, Student",104,s4,A,
"""
BY_A_PAIR = notebook('NAMES = "Student One and Student Two"', RIGHT)
CLASS = {
    "onestudent_101_5001_lab.ipynb": BY_A_PAIR,
    "threestudent_LATE_103_5003_lab.ipynb": notebook(RIGHT),
    "fourstudent_104_5004_lab.ipynb": notebook("def reveal(mined, state, row, col):\n    return 1"),
}
_marked = {}


class Marker:
    """Runs `grade` on the folder `class`, for the lab in which `reveal` is one of three points."""

    def __init__(self, capsys):
        self._capsys, self.ran = capsys, []

    def __call__(self, *options, folder="class", code=0):
        self.ran.clear()
        assert main(["grade", folder, "--lab=recursion", "--feedback=pages", *options]) == code
        printed = self._capsys.readouterr()
        return printed.err if code else printed.out

    def rows(self, file="marks.csv", key="id"):
        with Path(file).open(encoding="utf-8-sig", newline="") as table:
            return {row[key]: row for row in csv.DictReader(table)}

    @property
    def marks(self):
        return {key: row["mark"] for key, row in self.rows().items()}

    @property
    def gradebook(self):
        return {k: row["Lab (7)"] for k, row in self.rows("marks-gradebook.csv", "ID").items() if k}


@pytest.fixture
def mark(tmp_path, monkeypatch, capsys):
    marker, really_mark = Marker(capsys), many.mark

    def mark_once(marking, kernels):
        marker.ran.append(marking.hand_in.path.name)
        key = marking.hand_in.code, marking.hand_in.problem, marking.scheme.lab
        if key not in _marked:
            _marked[key] = really_mark(marking, kernels)
        return _marked[key]

    monkeypatch.setattr(many, "mark", mark_once)
    monkeypatch.chdir(tmp_path)
    write(tmp_path, {"export.csv": EXPORT} | {f"class/{name}": CLASS[name] for name in CLASS})
    return marker
