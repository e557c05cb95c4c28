"""`quiz` writes a sheet for each student about their own code, and a key that is right."""

import re
from ast import literal_eval
from html import unescape

import pytest

from minesweeper_widget.cli import main
from minesweeper_widget.lessons import EXERCISES, HIDDEN, trace
from minesweeper_widget.marking.quiz_boards import quiz_boards
from minesweeper_widget.marking.quiz_sheet import sheet_on
from tests.cells import BLOB, BLOB_SIZE, PRELUDE, REVEAL, define
from tests.hand_ins import archive, notebook, write
from tests.lessons.checking.right_answers import COUNT

BACKWARDS = REVEAL.replace("(-1, 0, 1)", "STEPS").replace("= SHOWN", "= SHOWN  # <b>bold</b>")
CLASS = {
    "forwards.ipynb": notebook(PRELUDE, REVEAL),
    "backwards.ipynb": notebook(PRELUDE, "STEPS = 1, 0, -1", BACKWARDS, "1 / 0"),
    "blob.ipynb": notebook(PRELUDE, BLOB + BLOB_SIZE),
    "endless.ipynb": notebook(PRELUDE, REVEAL.replace("!= HIDDEN", "== FLAGGED")),
    "key.ipynb": b"{",
}


def run_quiz(folder, name, *options):
    arguments = [str(folder / "class.zip"), "-o", str(folder / name), "--lab=recursion"]
    assert main(["quiz", *arguments, *options]) == 0
    return {page.stem: page.read_text(encoding="utf-8") for page in (folder / name).glob("*.html")}


@pytest.fixture(scope="module")
def folder(tmp_path_factory, kernels):
    folder = tmp_path_factory.mktemp("quiz")
    write(folder, {"class.zip": archive(CLASS)})
    return folder


@pytest.fixture(scope="module")
def pages(folder):
    return run_quiz(folder, "quiz", "--seed=1")


def text_of(html):
    return unescape(re.sub("<[^>]*>", "", html))


def board_on(page):
    rows = re.findall(r'<th scope="row">(.*?)(?=<tr>|</table>)', page)
    return [["●" in cell for cell in row.split("<td")[1:]] for row in rows]


def key_for(pages, name):
    return re.search(rf'<a href="{name}.html">.*?</section>', pages["key"])[0]


def test_each_student_has_a_sheet_with_their_code_and_no_answer(pages):
    assert pages.keys() == {"forwards", "backwards", "blob", "endless", "key-2", "key"}
    assert "your own blob_size" in text_of(pages["blob"])
    assert "STEPS = (1, 0, -1)" in text_of(pages["backwards"])
    assert "# &lt;b&gt;bold" in pages["backwards"]
    for name in pages.keys() - {"key"}:
        assert pages[name].count("<li>") == key_for(pages, name).count("<b>") == 5
        assert "<b>" not in pages[name]


def test_code_that_does_not_run_gets_a_right_answer_and_the_key_says_so(pages):
    for name in "endless", "key-2":
        assert "This is a right answer to reveal" in text_of(pages[name])
        assert "not their own" in key_for(pages, name)
    assert "not their own" not in key_for(pages, "backwards")


@pytest.mark.parametrize(
    ("name", "source"), [("forwards", REVEAL), ("backwards", f"STEPS = 1, 0, -1\n{BACKWARDS}")]
)
def test_the_key_fits_the_printed_board_and_the_students_own_order(pages, name, source):
    mined, shown = board_on(pages[name]), []

    class Row(list):
        def __setitem__(self, col, value):
            shown.append((next(n for n, row in enumerate(state) if row is self), col))
            super().__setitem__(col, value)

    state = [Row([HIDDEN] * len(row)) for row in mined]
    start = re.search(r"Follow reveal\(mined, state, (\d), (\d)\)", text_of(pages[name]))
    define(source)(mined, state, int(start[1]), int(start[2]))
    asked = re.findall(r"is the (\d)\w\w to be shown\?</div><b>(.*?)</b>", key_for(pages, name))
    assert asked
    assert [literal_eval(answer) for _, answer in asked] == [shown[int(n) - 1] for n, _ in asked]


def test_the_same_seed_gives_the_same_quiz_and_another_gives_another(folder, pages):
    assert run_quiz(folder, "quiz", "--seed=1") == pages
    other = run_quiz(folder, "other", "--seed=2", "--exercise=blob_size")
    assert board_on(other["blob"]) != board_on(pages["blob"])
    assert "a right answer to blob_size" in text_of(other["forwards"])


@pytest.mark.slow
@pytest.mark.parametrize("name", ["reveal", "blob_size", "has_path"])
def test_a_class_gets_different_boards_of_like_difficulty(name):
    exercise, boards = EXERCISES[name], quiz_boards(EXERCISES[name], 30, seed=1)
    assert len(set(boards)) == 30
    steps = [len(trace(exercise.reference, *literal_eval(board)).steps) for board in boards]
    assert max(steps) <= 1.5 * min(steps)


def test_a_function_with_only_loops_is_asked_about_four_squares():
    exercise = EXERCISES["count_neighbors"]
    sheet = sheet_on(define(COUNT), exercise, quiz_boards(exercise, 1, seed=1))
    mined = [list(map(literal_eval, row)) for row in sheet.grids["mined"]]
    assert len(sheet.questions) == 4
    for text, answer in sheet.questions:
        assert int(answer) == exercise.reference(mined, *map(int, re.findall(r"\d", text)))


def test_a_default_that_earlier_calls_have_filled_allows_no_sheet():
    exercise = EXERCISES["blob_size"]
    boards = quiz_boards(exercise, 2, seed=1)
    function = define(BLOB + "def blob_size(m, r, c, seen=set()):\n return helper(m, r, c, seen)")
    assert sheet_on(function, exercise, boards)
    function([[True]], 0, 0)
    assert sheet_on(function, exercise, boards) is None


@pytest.mark.parametrize(
    ("option", "words"),
    [("--lab=project", "No quiz can be made about project"), ("--exercise=revael", "'reveal'")],
)
def test_a_quiz_that_cannot_be_made_is_refused_at_once(tmp_path, capsys, option, words):
    assert main(["quiz", str(tmp_path), "-o", str(tmp_path / "quiz"), option]) == 1
    assert words in capsys.readouterr().err
