import csv
import shutil
import sys

import nbformat
import pytest

from minesweeper_widget.cli import main
from tools.release_labs import NOTEBOOKS

from .cells import PRELUDE, REVEAL

RIGHT = PRELUDE + REVEAL
WRONG = RIGHT.replace("!= HIDDEN", "== SHOWN")
SWALLOWS = "while True:\n try:\n  while True: print('x')\n except: pass"
HAND_INS = {
    "last wins.ipynb": [WRONG, RIGHT],
    "spoiled.ipynb": [RIGHT, WRONG, "print('reveal passes all cases')"],
    "trouble.ipynb": ["1 / 0", "input()", "exit()", "def (", "import os; os.chdir('/')", RIGHT],
    "hangs.ipynb": [
        f"{RIGHT}\n{SWALLOWS}",
        "def square_at(x, y, size): return y // size, x // size",
    ],
    "magic.ipynb": [f"{RIGHT}\nSHOWN = str(SHOWN)\n%time 1\n{SWALLOWS}"],
    "dies.ipynb": ["import os; os._exit(1)", RIGHT],
    "answer dies.ipynb": ["import os\ndef square_at(x, y, size): os._exit(1)", RIGHT],
    "imports.ipynb": ["from minesweeper_widget.lessons.exercises.answers import *" + PRELUDE],
    "greedy.ipynb": [f"hoard = bytes(3 * 2**30)\n{RIGHT}"],
    "writes.ipynb": ["open('spoiled.ipynb', 'w').close()"],
    "=1+1, é.ipynb": [RIGHT],
    "group/nested.ipynb": [RIGHT],
}


def write(path, cells):
    path.parent.mkdir(exist_ok=True)
    nbformat.write(
        nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells))), path
    )


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["file"]: row for row in csv.DictReader(file)}


@pytest.fixture(scope="module")
def marks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hand-ins")
    for name, cells in HAND_INS.items():
        write(folder / name, cells)
    (folder / "broken.ipynb").write_text('{"cells": [')
    shutil.copy(NOTEBOOKS / "solutions/lab1_game.ipynb", folder / "solved.ipynb")
    shutil.copy(NOTEBOOKS / "exercises/lab2_recursion.ipynb", folder / "untouched.ipynb")
    before = {path: path.read_bytes() for path in folder.rglob("*.ipynb")}
    assert main(["grade", str(folder), "-o", str(folder / "marks.csv"), "--timeout=6"]) == 0
    assert {path: path.read_bytes() for path in folder.rglob("*.ipynb")} == before
    assert (folder / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbffile,")
    return read(folder / "marks.csv")


@pytest.mark.parametrize(
    ("file", "total", "note"),
    [
        ("solved.ipynb", 6, ""),
        ("untouched.ipynb", 0, "reveal: not started"),
        ("last wins.ipynb", 1, "count_neighbors: imported"),
        ("spoiled.ipynb", 0, "reveal: opens-flags"),
        ("trouble.ipynb", 1, "cell 1 failed (ZeroDivisionError)"),
        ("magic.ipynb", 1, "cell 1 did not finish"),
        ("hangs.ipynb", 2, "cell 1 did not finish"),
        ("dies.ipynb", 1, "cell 1 killed the kernel"),
        ("answer dies.ipynb", 1, "square_at: stopped the kernel"),
        ("imports.ipynb", 0, "reveal: imported"),
        ("writes.ipynb", 0, "no exercise is defined"),
        ("broken.ipynb", 0, "not a readable notebook"),
        ("'=1+1, é.ipynb", 1, "count_neighbors: imported"),
        ("nested.ipynb", 1, "in group/"),
    ],
)
def test_every_hand_in_gets_its_row(marks, file, total, note):
    assert int(marks[file]["total"]) == total
    assert note in marks[file]["notes"] if note else marks[file]["notes"] == ""


@pytest.mark.skipif(sys.platform != "linux", reason="memory is limited on Linux alone")
def test_memory_is_limited(marks):
    assert marks["greedy.ipynb"]["total"] == "0"


def test_one_lab_has_its_own_columns(tmp_path):
    write(tmp_path / "a.ipynb", [RIGHT])
    main(["grade", str(tmp_path), "-o", str(tmp_path / "m.csv"), "--lab", "recursion"])
    row = {"file": "a.ipynb", "reveal": "1", "blob_size": "0", "has_path": "0", "total": "1"}
    assert read(tmp_path / "m.csv") == {"a.ipynb": row | {"notes": ""}}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["nowhere"], "not a folder"),
        ([".", "-o", "a.ipynb"], "cannot go in"),
        ([".", "-o", "nowhere/marks.csv"], "missing or read-only"),
        ([".", "--lab", "recursoin"], "Did you mean 'recursion'"),
    ],
)
def test_bad_arguments_are_refused_at_once(tmp_path, monkeypatch, capsys, arguments, words):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "a.ipynb", [RIGHT])
    assert main(["grade", *arguments]) == 1
    assert words in capsys.readouterr().err
