"""`grade` with a course file and with `--feedback`."""

from base64 import b64decode

import pytest

from minesweeper_widget.cli import main
from minesweeper_widget.lessons import check
from tests.cells import BLOB, BLOB_SIZE, PRELUDE, REVEAL, define
from tests.courses import COURSE, FIND_LAST_MINE, FOUR_WAY_REVEAL, LOOPING_REVEAL
from tests.hand_ins import RIGHT, SQUARE_AT, archive, grade, notebook, read, write
from tests.marking.pages import Page
from tests.whole_games import MASTER

IMPORT = PRELUDE + "from course import course"
MARKUP = "<script>alert(1)</script><img src=x onerror=alert(1)>"
OPENS_FLAGS = REVEAL.lstrip().replace("!= HIDDEN", "== SHOWN")
LONG = REVEAL + "    pass\n" * 10


@pytest.mark.slow
def test_a_course_file_sets_the_columns_the_points_and_the_requirements(tmp_path):
    files = {
        "course.py": COURSE.encode(),
        "right.ipynb": notebook(IMPORT, FOUR_WAY_REVEAL, "course.check(no).hint", FIND_LAST_MINE),
        "last year.ipynb": notebook(IMPORT, REVEAL, BLOB + BLOB_SIZE),
        "loops.ipynb": notebook(IMPORT, LOOPING_REVEAL),
        "imports.ipynb": notebook("import course\nfrom course import reveal"),
    }
    rows = grade(tmp_path, files, "--course", str(tmp_path / "course.py"))
    columns = ["reveal", "blob_size", "find_mine", "total", "notes"]
    assert list(rows["right.ipynb"]) == ["file", *columns, "student", "id", "mark"]
    assert {file: [row[name] for name in columns] for file, row in rows.items()} == {
        "right.ipynb": ["4", "0", "0.5", "4.5", ""],
        "last year.ipynb": ["0", "1", "0", "1", "reveal: wrong"],
        "loops.ipynb": ["0", "0", "0", "0", "reveal: no-recursion"],
        "imports.ipynb": ["0", "0", "0", "0", "reveal: imported"],
    }


@pytest.mark.slow
def test_a_forgotten_course_file_gives_no_final_mark(tmp_path, capsys):
    row = grade(tmp_path, {"a.ipynb": notebook(IMPORT, FOUR_WAY_REVEAL)})["a.ipynb"]
    assert "mark it with --course" in row["notes"]
    assert (
        "No final mark (this file imports a course file: mark it with --course): a."
        in capsys.readouterr().out
    )


def test_a_broken_course_file_stops_the_marking_before_it_starts(tmp_path, capsys):
    write(tmp_path, {"a.ipynb": notebook(RIGHT), "course.py": b"x = 1\ny = (\n"})
    output, course = tmp_path / "marks.csv", tmp_path / "course.py"
    assert main(["grade", str(tmp_path), "-o", str(output), "--course", str(course)]) == 1
    assert "course.py, line 2: SyntaxError" in capsys.readouterr().err
    assert not output.exists()


def test_no_page_has_a_name_that_windows_takes_for_a_device(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, {"all.zip": archive({"Con.ipynb": b"{", "com1.ipynb": b"{"})})
    assert main(["grade", "all.zip", "--feedback=pages"]) == 0
    names = {path.name for path in (tmp_path / "pages").glob("*.html")}
    assert names == {"Con-2.html", "com1-2.html", "class.html"}


@pytest.fixture(scope="module")
def pages(tmp_path_factory, kernels):
    folder = tmp_path_factory.mktemp("class")
    raises = f"def reveal(mined, state, row, col):\n    raise ValueError('{MARKUP}', row)"
    files = {
        "one.ipynb": notebook(PRELUDE, OPENS_FLAGS, BLOB + BLOB_SIZE.replace("b_s", "bs")),
        "two.ipynb": notebook(PRELUDE, OPENS_FLAGS, BLOB + BLOB_SIZE, "1 / 0"),
        "three.ipynb": notebook(PRELUDE, BLOB + BLOB_SIZE, "blob_size = len", "1 / 0" + LONG),
        "<b>class.ipynb": notebook(f"# {MARKUP}", raises),
        "class.ipynb": b"{",
        "other lab.ipynb": notebook(SQUARE_AT),
    }
    write(folder, {"all.zip": archive(files)})  # a file on Windows cannot have "<" in its name
    outputs = "-o", str(folder / "marks.csv"), "--feedback", str(folder / "pages")
    assert main(["grade", str(folder / "all.zip"), "--lab=2", *outputs]) == 0
    rows = read(folder / "marks.csv")
    assert "blob_size: misnamed blobsize, which would pass" in rows["one.ipynb"]["notes"]
    return {path.stem: Page(path) for path in (folder / "pages").glob("*.html")}


def test_a_students_page_has_the_marks_the_report_and_the_code(pages):
    page, report = pages["two"], check(define(OPENS_FLAGS))
    assert "1 of 3 points" in page.text
    for sentence in *report.message.splitlines(), report.hint, report.places[0].says:
        assert sentence.replace("`", "") in page.text
    assert len(page.images) == 3
    assert "seen.add((row, col))" in page.text
    assert "cell 4 failed (ZeroDivisionError)" in page.text
    assert report.reason.text in page.text


def test_no_page_asks_for_what_only_a_notebook_can_do(pages):
    for page in pages.values():
        for words in ".walk()", "step through", "check again":
            assert words not in page.text.lower()


def test_a_near_miss_is_explained_and_earns_nothing(pages):
    assert "0 of 3 points" in pages["one"].text
    assert "You have a function named blobsize" in pages["one"].text


def test_a_page_says_what_was_rescued_and_what_does_not_count(pages):
    text = pages["three"].text
    assert "1 of 3 points" in text
    assert "reveal was rescued from cell 4" in text and "would otherwise be missing" in text
    assert "The blob_size in cell 2 would pass, but another blob_size counts" in text
    assert "rescued" not in pages["two"].text


def test_the_class_page_counts_the_passes_that_fall_short(pages):
    assert "reveal is over 15 lines: 1 student" in pages["class"].text


def test_work_that_was_not_marked_is_given_no_mark(pages):
    for name in "class-2", "other_lab":
        assert "no final mark" in pages[name].text
        assert "of 3 points" not in pages[name].text


def test_the_class_page_opens_with_the_commonest_mistake_and_its_board(pages):
    page = pages["class"]
    mistakes = page.text[page.text.index("commonest") :]
    assert mistakes.index("reveal, 2 students") < mistakes.index("reveal, 1 student")
    assert check(define(OPENS_FLAGS)).message.splitlines()[0] in mistakes
    assert page.images
    assert {link.removesuffix(".html") for link in page.links} == set(pages) - {"class"}


def test_pages_stand_alone_and_what_students_wrote_stays_text(pages):
    assert len(pages) == 7
    for page in pages.values():
        assert page.tags.isdisjoint({"script", "link"})
        assert all(image.startswith("data:image/svg+xml") for image in page.images)
    assert pages["b_class"].text.count(MARKUP) >= 2
    assert "Feedback for <b>class" in pages["b_class"].text


@pytest.mark.slow
def test_a_page_is_about_the_labs_handed_in_and_has_the_line_of_a_syntax_error(tmp_path, capsys):
    cells = PRELUDE, OPENS_FLAGS.replace("> 0:", "> 0"), BLOB + BLOB_SIZE.replace("b_s", "bs")
    grade(tmp_path, {"a.ipynb": notebook(*cells)}, "--feedback", str(tmp_path / "pages"))
    text = Page(tmp_path / "pages/a.html").text
    assert "0 of 3 points" in text and "square_at" not in text
    assert "cell 2 failed (SyntaxError: expected ':') at line 7" in text
    assert "No points for a right blob_size under another name: a." in capsys.readouterr().out


@pytest.mark.slow
def test_a_projects_page_has_a_picture_of_the_game(tmp_path):
    options = "--lab=project", "--feedback", str(tmp_path / "pages")
    grade(tmp_path, {"a.ipynb": MASTER.read_bytes()}, *options)
    page = Page(tmp_path / "pages/a.html")
    assert "11 of 11 points" in page.text
    assert b"Boom!" in b64decode(page.images[0].split(",")[1])
