"""`site`: which folders it takes, and what it takes from them."""

import sys

import pytest

from minesweeper_widget.cli import main
from minesweeper_widget.output_folder import OutputFolder
from minesweeper_widget.publishing.listing import left_out
from minesweeper_widget.publishing.notebook_files import students_notebooks
from minesweeper_widget.publishing.site import command
from minesweeper_widget.publishing.site.contents import contents_of

from .course_folders import ANSWER, PLAIN, RIGHT, notebook, write


def released(tmp_path, more=()):
    """Return a folder as `release` leaves it, without the time that running a master takes."""
    files = {"exercises/lab.ipynb": notebook(PLAIN), "README.md": "", ".binder/runtime.txt": ""}
    files.update(more)
    output = OutputFolder(tmp_path / "public", "release")
    output.fill({name: text.encode() for name, text in files.items()})
    return output.path


def test_a_site_takes_only_what_release_wrote(tmp_path):
    added = {"exercises/mine.ipynb": notebook(RIGHT), "old/a.txt": "", "README.md": "edited"}
    contents = contents_of(write(released(tmp_path), added))
    assert set(contents.files) == {"exercises/lab.ipynb"}
    assert {name for name in left_out(contents) if name[0] != "."} == {
        "exercises/mine.ipynb",
        "old/",
        "README.md",
    }


def test_a_site_refuses_a_lab_that_was_changed_after_its_release(tmp_path):
    folder = write(released(tmp_path), {"exercises/lab.ipynb": notebook(ANSWER)})
    with pytest.raises(ValueError, match="changed exercises/lab.ipynb"):
        contents_of(folder)


@pytest.mark.parametrize("options", [[], ["--solutions"]])
def test_a_site_of_a_copied_folder_has_blank_labs(tmp_path, options):
    main(["copy", str(tmp_path), *options])
    files = contents_of(tmp_path).files
    assert {name for name in files if name.endswith(".ipynb")} == set(students_notebooks())
    assert not any(b"BEGIN SOLUTION" in content for content in files.values())


def test_a_site_leaves_out_a_lab_that_was_solved_in_place(tmp_path):
    main(["copy", str(tmp_path)])
    lab = tmp_path / "exercises/project_minesweeper.ipynb"
    lab.write_bytes(lab.read_bytes().replace(b"raise NotImplementedError()", b"return 1"))
    assert set(left_out(contents_of(tmp_path))) == {"exercises/project_minesweeper.ipynb"}


def test_a_site_overwrites_no_folder_that_it_did_not_make(tmp_path, capsys):
    folder = str(released(tmp_path))
    assert main(["site", folder, "-o", folder]) == 1
    assert "`site` did not make it" in capsys.readouterr().err


def test_without_its_extra_site_says_what_to_install(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(command, "version", lambda name: "0.1")
    assert main(["site", str(released(tmp_path)), "-o", str(tmp_path / "site")]) == 1
    says = '"jupyterlite-core==' if sys.version_info >= (3, 11) else "Python 3.11"
    assert says in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_a_site_drops_a_hand_in_that_an_older_release_let_through(tmp_path):
    folder = released(tmp_path, {"one.ipynb.json": notebook(ANSWER), "notes.txt": ""})
    contents = contents_of(folder)
    assert set(contents.files) == {"exercises/lab.ipynb", "notes.txt"}
    assert "Release again" in contents.withheld["one.ipynb.json"]


def test_a_file_added_to_a_released_folder_needs_include(tmp_path):
    folder = write(released(tmp_path), {"handout.pdf": "", "05_new.ipynb": notebook("x = 1")})
    files = contents_of(folder, include=[folder / "handout.pdf"]).files
    assert set(files) == {"exercises/lab.ipynb", "handout.pdf"}
