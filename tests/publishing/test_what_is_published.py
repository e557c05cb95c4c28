"""`release` and `site` publish the course, what it refers to, and what is asked for. No more."""

import json
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
from nbformat.v4 import new_markdown_cell as text

from minesweeper_widget.cli import main
from minesweeper_widget.output_folder import OutputFolder
from minesweeper_widget.publishing import release
from minesweeper_widget.publishing.notebook_files import students_notebooks
from minesweeper_widget.publishing.site import command
from minesweeper_widget.publishing.versions import VERSIONS_FILE

from .course_folders import ANSWER, RIGHT, VARIED, cell, names_in, notebook, write

LAB = {"solutions/lab.ipynb": notebook(RIGHT)}
HAND_IN = notebook('NAMES = "Student One"', ANSWER)
SCRIPT = f'NAMES = "Student One"\n{ANSWER}'
NEVER = {
    "one.ipynb": HAND_IN,
    "05_one.ipynb": HAND_IN,
    "one.ipynb.json": HAND_IN,
    "one.ipynb.txt": "\ufeff" + HAND_IN,
    "cut.ipynb.txt": HAND_IN[:-40],
    "bare.json": notebook(ANSWER),
    "graded.dat": notebook(cell("x = 1", nbgrader={"solution": True})),
    "scratch.ipynb": notebook(ANSWER),
    "one.py": SCRIPT,
    "one.html": "<pre>" + SCRIPT.replace("def", "<b>def</b>"),
    "master.ipynb.bak": notebook(RIGHT),
    "scheme.md": RIGHT,
    "solutions/notes.txt": "",
    "exercises/old.ipynb": notebook("x = 1"),
}


class Publisher:
    """Runs a command on the folder `mine`, without its slow steps."""

    def __init__(self, name, capsys):
        self._name, self._capsys = name, capsys
        self.output = Path("out/files" if name == "site" else "out")

    def __call__(self, files, *options, code=0):
        """Return the published names, apart from those that every run has."""
        write(Path("mine"), LAB | files)
        assert main([self._name, "mine", "-o", "out", *options]) == code
        self.printed = "".join(self._capsys.readouterr())
        names = {name for name in names_in(self.output) if not name.startswith(".")}
        return names - {"exercises/lab.ipynb", "README.md", VERSIONS_FILE}

    def wrote_before(self, files):
        start = "files/" if self._name == "site" else ""
        old = notebook("old = 1").encode()
        OutputFolder(Path("out"), self._name).fill({start + name: old for name in files})


@pytest.fixture(params=["release", "site"])
def publish(request, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(release, "problem_in_run", lambda *_: "")
    monkeypatch.setattr(release, "students_wheel", lambda: ("ours.whl", b""))
    monkeypatch.setattr(command, "_require_the_extra", lambda: None)
    monkeypatch.setattr(command, "official_pyodide", lambda: "nowhere")
    monkeypatch.setattr(command, "Runtime", Mock())
    monkeypatch.setattr(
        command, "build", lambda files, _: {f"files/{name}": files[name] for name in files}
    )
    return Publisher(request.param, capsys)


def empty(*names):
    return dict.fromkeys(names, "")


def test_a_notebook_that_was_published_before_is_listed_as_an_earlier_version(publish):
    publish.wrote_before(["05_more.ipynb"])
    for source in "x = 1", "x = 2":
        publish({"05_more.ipynb": notebook(source), VERSIONS_FILE: "from `copy`"})
    listed = json.loads((publish.output / VERSIONS_FILE).read_bytes())["notebooks"]["05_more.ipynb"]
    assert (listed["cells"][0]["source"], len(listed["earlier"])) == (["x = 2"], 2)
    assert f"left out   {VERSIONS_FILE}" not in publish.printed


def test_only_the_course_is_published(publish):
    course = {"00_play.ipynb": notebook("x = 1"), "05_more.ipynb": notebook("x = 1"), "LICENSE": ""}
    private = empty("FinalGrades.txt", "notes.txt", "data/class_list.csv", "a.png", ".env")
    private |= dict.fromkeys(
        ["2025_exam.ipynb", "05_more-Copy1.ipynb", "old/05_more.ipynb"], notebook("x = 1")
    )
    private |= {"exam_2025.ipynb": notebook(RIGHT), "broken.ipynb": "<html>"}
    assert publish(course | private | NEVER) == set(course)
    for name in private | NEVER:
        assert f"left out   {name.partition('/')[0]}" in publish.printed
    assert "exam_2025.ipynb has solution markers, but is left out" in publish.printed


@pytest.mark.parametrize(
    ("source", "names"),
    [
        (text("![a](images/my%20flag.png 'A flag')"), ["images/my flag.png"]),
        (
            text("[a](<my notes.pdf#page=2>) [b][1]\n\n[1]: ./b(1).pdf"),
            ["my notes.pdf", "b(1).pdf"],
        ),
        (text("<img width=9 src='é.png'>"), ["é.png"]),
        (text("Type `open('a.txt')`.\n```python\nimport tools\n```"), ["a.txt", "tools.py"]),
        ("print('#', open('data/marks.csv'), ___ ?", ["data/marks.csv"]),
        ("Path('data') / 'a.txt'", ["data/a.txt"]),
        (text("Read hints.txt, and then `data/a.csv`."), ["hints.txt", "data/a.csv"]),
        ("%run setup.py", ["setup.py"]),
        ("import os, tools as notes", ["tools.py"]),
        ("from kit.a import (\n    b,\n)", ["kit/__init__.py", "kit/a/b.py"]),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_what_a_lesson_links_to_or_names_is_published(publish, source, names):
    files = {"05_a.ipynb": notebook(source)} | empty(*names, "notes.py", "kit/c.py", "data/b.txt")
    assert publish(files) == {"05_a.ipynb", *names}
    assert f"published  {names[0]} (05_a.ipynb " in publish.printed
    assert "WARNING" not in publish.printed


@pytest.mark.parametrize(
    "source",
    [
        text("Your boards are in data/."),
        text("<!-- [a](marks.csv) --> [a](https://example.org/marks.csv) $a[i](j)$"),
        "x = 1  # open('marks.csv')",
        "print('See marks.csv')",
        "open('marks.csv', 'w')",
        "open('notes.txt'); os.listdir('data')",
    ],
    ids=["folder", "no links", "comment", "sentence", "written", "another folder"],
)
def test_a_passing_mention_publishes_nothing(publish, source):
    private = empty("marks.csv", "private/notes.txt", "data/class_list.csv")
    assert publish({"05_a.ipynb": notebook(source)} | private) == {"05_a.ipynb"}
    assert "05_a.ipynb mentions " in publish.printed
    assert "WARNING" not in publish.printed


def test_the_marks_are_not_published_even_if_a_lesson_names_them(publish):
    files = {"05_a.ipynb": notebook("open('marks.csv')")} | empty("marks.csv", ".marks.csv.sha256")
    assert publish(files) == {"05_a.ipynb"}
    assert "such as a table of marks, is never published" in publish.printed


def test_references_are_followed_from_file_to_file(publish):
    files = {
        "README.md": "[a](guide/a.md)",
        "guide/a.md": "[b](b.ipynb)",
        "guide/b.ipynb": notebook(text("[a](a.md)"), "import kit"),
        "guide/kit/__init__.py": "from .boards import *",
        "guide/kit/boards.py": "open('big.txt')",
        "guide/big.txt": "",
        "course.py": VARIED + "LEVELS = 'levels.txt'",
        "levels.txt": "",
    }
    copies = {"guide/course.py", "exercises/course.py"}
    assert publish(files | empty("b.txt")) == set(files) - {"README.md"} | copies


def test_what_only_a_solution_or_a_hidden_test_names_is_not_published(publish):
    master = notebook(
        RIGHT,
        "open('../a.txt')\n# BEGIN HIDDEN TESTS\nopen('../key.txt')\n# END HIDDEN TESTS",
        text("BEGIN SOLUTION\n![](../key.png)\nEND SOLUTION"),
    )
    files = {"solutions/lab.ipynb": master} | empty("a.txt", "key.txt", "key.png")
    assert publish(files) == {"a.txt"}


def test_a_linked_master_is_published_without_its_solutions(publish):
    files = {"05_a.ipynb": notebook(text("[a](quiz.ipynb)")), "quiz.ipynb": notebook(RIGHT)}
    assert publish(files) == set(files)
    assert "//" not in (publish.output / "quiz.ipynb").read_text()


@pytest.mark.parametrize("way", ["link", "folder", "earlier"])
def test_an_answer_or_a_hand_in_never_gets_out(publish, way):
    links = "".join(f"[a]({name})" for name in NEVER) if way == "link" else ""
    if way == "earlier":
        publish.wrote_before(NEVER)
    options = ["--include", "."] if way == "folder" else []
    assert publish(NEVER | {"README.md": links}, *options) == set()
    for name in NEVER:
        assert f"WARNING    {name} is left out, although" in publish.printed


@pytest.mark.parametrize("content", [HAND_IN, notebook(RIGHT.replace("_at", ""))], ids=len)
def test_a_hand_in_or_a_master_saved_as_utf_16_never_gets_out(publish, content):
    write(Path("mine"), LAB).joinpath("one.txt").write_text(content, encoding="utf-16")
    assert publish({"README.md": "[a](one.txt)"}) == set()


@pytest.mark.parametrize(
    "data", [[], {"cells": [{"cell_type": "mine"}]}, {"cells": [[0, 1]]}, {"nbformat": 4}]
)
def test_other_json_is_not_taken_for_a_notebook(publish, data):
    assert publish({"a.json": json.dumps(data)}, "--include", "a.json") == {"a.json"}


def test_an_answer_is_published_where_the_lecturer_asks_for_it(publish):
    lesson = notebook("import helper", cell(ANSWER, tags=["given"]))
    files = {"05_a.ipynb": lesson, "helper.py": ANSWER, "data/one.py": ANSWER}
    assert publish(files, "--include", "data") == {"05_a.ipynb", "helper.py"}
    assert "Students get helper.py, and can read your square_at" in publish.printed


@pytest.mark.skipif(sys.platform == "win32", reason="making a symbolic link needs special rights")
def test_symbolic_links_never_get_out(publish):
    write(Path("elsewhere"), empty("a.txt"))
    Path("mine").mkdir()
    Path("mine/a.txt").symlink_to(Path("elsewhere/a.txt").resolve())
    Path("mine/data").symlink_to(Path("elsewhere").resolve())
    assert publish({"README.md": "[a](a.txt)[a](data/a.txt)"}) == set()
    assert publish.printed.count("WARNING") == 2


def test_hidden_files_feedback_and_other_folders_never_get_out(publish):
    write(Path("elsewhere"), empty("a.txt"))
    write(Path("mine"), empty(".env", "pages/.minesweeper-widget.json", "pages/one.html"))
    names = [".env", "pages/one.html", "../elsewhere/a.txt"]
    assert publish({"README.md": "".join(f"[a]({name})" for name in names)}) == set()
    assert publish.printed.count("WARNING") == len(names)


def test_include_adds_files_and_folders_and_what_they_refer_to(publish):
    files = empty("a.pdf", "data/b.csv", "data/c/d.csv", "e.png") | {"f.md": "![](e.png)"}
    options = ["--include", "a.pdf", "--include", "mine/data/", "--include", "f.md"]
    assert publish(files | empty("database.txt"), *options) == set(files)


@pytest.mark.parametrize(
    ("path", "says"),
    [
        ("nothing.pdf", "no such file or folder in mine"),
        ("One.ipynb.txt", "no such file or folder in mine"),
        ("Solutions/", "no such file or folder in mine"),
        ("../outside.txt", "no such file or folder in mine"),
        ("one.ipynb.txt", "looks like a hand-in"),
        ("solutions/lab.ipynb", "It is in solutions/"),
        (".env", "Hidden files"),
    ],
)
def test_an_include_that_cannot_be_published_is_refused(publish, path, says):
    write(Path(), empty("outside.txt"))
    assert publish(NEVER | empty(".env"), "--include", path, code=1) == set()
    assert f"--include {Path(path)}" in publish.printed
    assert says in publish.printed
    assert not Path("out").exists()


def test_what_was_published_before_stays_until_it_is_deleted(publish):
    files = {"notes.txt": "new", "exam.ipynb": notebook(RIGHT)}
    publish.wrote_before([*files, "gone.txt"])
    assert publish(files | empty("other.txt")) == set(files)
    assert (publish.output / "notes.txt").read_text() == "new"
    assert "only because of an earlier run: exam.ipynb and notes.txt." in publish.printed
    assert f"delete it from {publish.output}," in publish.printed
    assert "withdrawn  gone.txt" in publish.printed

    (publish.output / "exam.ipynb").unlink()
    assert publish({}) == publish({}) == {"notes.txt"}


def test_a_link_to_something_left_out_names_the_page_and_the_cure(publish):
    start = notebook(text("[a](05_a.ipynb) [b](gone.pdf) [c](data)"))
    publish({"00_play.ipynb": start, "05_a.ipynb": notebook(ANSWER), "data/a.txt": ""})
    warnings = publish.printed.split("WARNING")[1:]
    assert all("00_play.ipynb" in warning for warning in warnings)
    lesson, folder, gone = warnings
    assert "answers square_at. If students should see that cell, tag it `given`" in lesson
    assert "The link to data " in folder
    assert "The link to gone.pdf " in gone


def test_an_exercise_named_like_a_function_of_our_lesson_does_not_remove_it(publish):
    name = "01_placing_mines.ipynb"
    lesson = students_notebooks()[name].decode()
    course = VARIED.replace("def square_at", "def count_mines").replace(
        "=square_at", "=count_mines"
    )
    published = publish({"course.py": course, name: lesson, "06_mine.ipynb": lesson})
    assert name in published
    assert "06_mine.ipynb" not in published
    assert f"The lesson {name} comes with its own count_mines" in publish.printed
