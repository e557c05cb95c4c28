"""The list of versions: who writes it, and what it remembers."""

import json

import nbformat

from minesweeper_widget.cli import main
from minesweeper_widget.publishing.student_copy import student_copy
from minesweeper_widget.publishing.versions import STAMP, VERSIONS_FILE, checksums, versions_file

from .course_folders import PLAIN, RIGHT, notebook, write


def published(*sources):
    return {"01_a.ipynb": notebook(*sources).encode()}


def version(files):
    return checksums(json.loads(files["01_a.ipynb"])["cells"])


def listed(files, name="01_a.ipynb"):
    return json.loads(files[VERSIONS_FILE])["notebooks"][name]


def test_every_earlier_version_is_remembered_once_and_without_its_text():
    first, second, third = published("leaked = 1"), published("x = 2"), published("x = 3")
    second |= versions_file("release", second, first)  # which is from before there were lists
    third |= versions_file("release", third, second)
    assert listed(third)["earlier"] == [version(second), version(first)]
    assert b"leaked" not in third[VERSIONS_FILE]
    assert versions_file("release", third, third) == {VERSIONS_FILE: third[VERSIONS_FILE]}


def test_copy_takes_no_students_file_for_a_version(tmp_path):
    main(["copy", str(tmp_path)])
    before = (tmp_path / VERSIONS_FILE).read_bytes()
    write(tmp_path, {"exercises/lab1_game.ipynb": notebook("my_work = 1")})
    main(["copy", str(tmp_path)])
    assert (tmp_path / VERSIONS_FILE).read_bytes() == before


def test_copy_renews_its_own_list_and_leaves_a_lecturers(tmp_path):
    old = {"00_play.ipynb": notebook("old = 1").encode()}
    for command in "copy", "release":
        [content] = versions_file(command, old).values()
        path = write(tmp_path / command, {VERSIONS_FILE: content.decode()}) / VERSIONS_FILE
        main(["copy", str(path.parent)])
        assert (path.read_bytes() == content) == (command == "release")
    main(["copy", str(tmp_path / "mine"), "--solutions"])
    assert not (tmp_path / "mine" / VERSIONS_FILE).exists()


def test_only_a_labs_cells_are_locked_and_no_stamp_is_published():
    lab = student_copy(nbformat.reads(notebook(PLAIN, RIGHT, **{STAMP: {}}), 4))
    lesson = student_copy(nbformat.reads(notebook(PLAIN), 4))
    assert [cell.metadata.deletable for cell in lab.cells] == [False, False]
    assert "deletable" not in lesson.cells[0].metadata
    assert STAMP not in lab.metadata
