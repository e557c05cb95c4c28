"""`grade` accounts for every file."""

import zipfile

from minesweeper_widget.cli import main
from minesweeper_widget.marking.hand_ins import search as folder_search
from tests.hand_ins import archive, grade, notebook, write

NOTEBOOK = notebook("a = 1")


def find(folder, files):
    write(folder, files)
    found = folder_search.find_hand_ins(folder, ignore=[folder / "marks.csv"])
    return {str(h.path): h.problem or list(h.cells.values()) for h in found.hand_ins}


def test_every_kind_of_name_is_found(tmp_path):
    files = dict.fromkeys(["a.IPYNB", "b.ipynb.json", "c/d.ipynb.TXT"], NOTEBOOK)
    files["e.Py"] = b"\xef\xbb\xbfa = 1"
    assert find(tmp_path, files) == {name: ["a = 1"] for name in files}


def test_an_archive_is_searched_and_nothing_is_written(tmp_path):
    inner = archive({"x\\y.py": "a = 1"})
    names = ["../../up.ipynb", f"{tmp_path}/absolute.ipynb", "__MACOSX/._a.ipynb"]
    files = {"a.ZIP": archive(dict.fromkeys(names, NOTEBOOK) | {"in.zip": inner})}
    assert set(find(tmp_path / "one/two", files)) == {
        "a.ZIP/../../up.ipynb",
        f"a.ZIP/{tmp_path.as_posix().lstrip('/')}/absolute.ipynb",
        "a.ZIP/in.zip/x/y.py",
    }
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == ["a.ZIP"]


def test_an_archive_past_a_limit_is_not_unpacked(tmp_path, monkeypatch):
    files = {
        "big.zip": archive({"a.py": bytes(600_000), "b.txt": bytes(600_000)}),
        "many.zip": archive({f"{number}.py": "" for number in range(1001)}),
    }
    write(tmp_path, files)
    monkeypatch.setattr(folder_search, "MAX_BYTES", 1_000_000)
    monkeypatch.delattr(zipfile.ZipFile, "open")
    assert find(tmp_path, {}) == {
        "big.zip": "not unpacked: an archive may hold at most 1 MB",
        "many.zip": "not unpacked: an archive may hold at most 1,000 files",
    }


def test_an_unreadable_archive_gets_a_row_with_the_cause(tmp_path):
    good = archive({"a.ipynb": NOTEBOOK})
    encrypted, damaged = bytearray(good), bytearray(good)
    encrypted[good.index(b"PK\x01\x02") + 8] |= 1
    damaged[45:55] = bytes(10)
    files = {"cut.zip": good[:60], "locked.zip": encrypted, "damaged.zip": damaged}
    found = find(tmp_path, files | {"photos.zip": archive({"a.png": ""})})
    assert found["cut.zip"].startswith("not a readable archive")
    assert "encrypted" in found["locked.zip/a.ipynb"]
    assert found["damaged.zip/a.ipynb"].startswith("not a readable notebook")
    assert found["photos.zip"] == "the archive holds no notebook or script"


def test_all_that_is_passed_over_is_listed(tmp_path, capsys):
    (tmp_path / "marks.csv").touch()
    files = dict.fromkeys(["a.pdf", "._a.ipynb", ".ipynb_checkpoints/a.ipynb"], NOTEBOOK)
    assert list(grade(tmp_path, files | {"b.zip": archive({"b.docx": ""})})) == ["b.zip"]
    lines = [line for line in capsys.readouterr().err.splitlines() if "Passed over" in line]
    names = ["._a.ipynb", ".ipynb_checkpoints", "a.pdf", "b.zip/b.docx"]
    assert [line.split(":")[0] for line in lines] == [f"Passed over {name}" for name in names]


def test_a_folder_with_no_hand_in_is_refused(tmp_path, capsys):
    write(tmp_path, {"a.pdf": b""})
    assert main(["grade", str(tmp_path), "-o", str(tmp_path / "marks.csv")]) == 1
    printed = capsys.readouterr()
    assert "a.pdf" in printed.err
    assert "There is no .ipynb" in printed.err
