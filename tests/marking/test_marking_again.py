"""A second run of `grade`, or one that is stopped, loses nothing."""

from pathlib import Path

import pytest

from minesweeper_widget.cli import main
from minesweeper_widget.output_folder import OutputFolder, written_by
from tests.hand_ins import read, write

EXPORT = b"Student,ID,SIS Login ID,Section,Lab (7)\nOne,101,a,A,\nTwo,102,b,A,\n"
GRADEBOOK = "--gradebook=export.csv", "--column=Lab"


@pytest.fixture
def mark(tmp_path, monkeypatch, capsys):
    """Return a function that marks unreadable files, which need no kernel, and gives the output."""
    monkeypatch.chdir(tmp_path)
    Path("export.csv").write_bytes(EXPORT)
    runs = iter(range(100))

    def mark(students, *options):
        folder = Path(f"class {next(runs)}")
        write(folder, {f"{student}.ipynb": bytes(folder) for student in students})
        assert main(["grade", str(folder), "--feedback=pages", *options]) == 0
        return capsys.readouterr().out

    return mark


def copies():
    return sorted(path.name for path in Path().glob("*earlier*"))


def test_a_run_that_loses_nothing_keeps_no_copy(mark):
    mark("a", *GRADEBOOK)
    Path("pages/to do.txt").write_text("mine")
    assert "earlier" not in mark("ab", *GRADEBOOK)
    assert copies() == []
    assert Path("pages/to do.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("file", "copy"),
    [
        ("marks.csv", "marks-earlier-1.csv"),
        ("marks-gradebook.csv", "marks-gradebook-earlier-1.csv"),
        ("pages/a.html", "pages-earlier-1/a.html"),
    ],
)
def test_a_persons_edit_is_kept_and_named(mark, file, copy):
    mark("a", *GRADEBOOK)
    ours = Path(file).read_bytes()
    Path(file).write_bytes(ours + b"\xe9 design,2")
    assert f"is kept as {Path(copy).parts[0]}, because someone" in mark("a", *GRADEBOOK)
    assert Path(copy).read_bytes() == ours + b"\xe9 design,2"
    assert Path(file).read_bytes() == ours
    assert copies() == [Path(copy).parts[0]]


def test_the_other_students_are_kept_under_a_new_number_each_time(mark):
    mark("abc")
    assert "marks-earlier-1.csv, because this run lacks c." in mark("ab")
    assert "pages-earlier-2, because this run lacks b.html." in mark("a")
    assert list(read(Path("marks-earlier-1.csv"))) == ["a.ipynb", "b.ipynb", "c.ipynb"]
    assert Path("pages-earlier-1/c.html").exists()
    assert sorted(path.name for path in Path("pages").glob("*.html")) == ["a.html", "class.html"]


def test_another_labs_marks_are_kept(mark):
    mark("a", "--lab=game")
    assert "because this run lacks square_at" in mark("a", "--lab=recursion")
    assert copies() == ["marks-earlier-1.csv", "pages-earlier-1"]


def test_a_folder_that_grade_did_not_make_is_refused(tmp_path, capsys):
    write(tmp_path, {"a.py": b""})
    output = tmp_path / "marks.csv"
    assert main(["grade", str(tmp_path), "-o", str(output), "--feedback", str(tmp_path)]) == 1
    assert "did not make it" in capsys.readouterr().err
    assert not output.exists()


@pytest.mark.parametrize("is_first_run", [False, True])
@pytest.mark.parametrize("stop_at", range(8))
def test_a_fill_that_is_killed_leaves_each_file_whole(tmp_path, monkeypatch, stop_at, is_first_run):
    old = {} if is_first_run else {"a": b"old a", "b/c": b"old c", "gone/too": b"old"}
    new = {"a": b"new a", "b/c": b"new c", "d": b"new d"}
    if old:
        OutputFolder(tmp_path, "grade").fill(old)
    steps = iter(range(100))

    def or_die(step):
        def stand_in(*arguments):
            if next(steps) >= stop_at:
                raise KeyboardInterrupt
            return step(*arguments)

        return stand_in

    folder = OutputFolder(tmp_path, "grade")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("shutil.rmtree", lambda *_, **__: None)  # a killed process cleans nothing up
        for name in "write_bytes", "replace":
            patch.setattr(Path, name, or_die(getattr(Path, name)))
        folder.fill(new)
    for name in old.keys() & new.keys():
        assert (tmp_path / name).read_bytes() in (old[name], new[name])
    OutputFolder(tmp_path, "grade").fill(new)
    assert written_by("grade", tmp_path) == dict.fromkeys(new, True)
    assert sorted(path.name for path in tmp_path.iterdir())[1:] == ["a", "b", "d"]
