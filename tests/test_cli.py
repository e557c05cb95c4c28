from importlib.metadata import version

from minesweeper_widget.cli import main


def test_copy_never_overwrites(tmp_path, capsys):
    folder = tmp_path / "my course"
    assert main(["copy", str(folder)]) == 0
    (folder / "00_play.ipynb").write_text("my work")
    assert main(["copy", str(folder)]) == 0
    assert (folder / "00_play.ipynb").read_text() == "my work"
    assert "already there" in capsys.readouterr().out


def test_copy_onto_a_file_is_a_sentence(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["copy", str(tmp_path / "file")]) == 1
    assert "is a file" in capsys.readouterr().err


def test_version_prints_ours_and_copies_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["--version"]) == 0
    assert capsys.readouterr().out == f"minesweeper-widget {version('minesweeper-widget')}\n"
    assert list(tmp_path.iterdir()) == []
