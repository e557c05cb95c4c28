"""The course with keys and the browser's accessibility tree alone. No screen reader is run."""

import re

import pytest
from playwright.sync_api import expect

from minesweeper_widget.lessons import grids, predict
from tests.cells import PRELUDE, REVEAL, define
from tests.whole_games import model_answer

from .ear import Ear, state_of
from .walks import IMPORTS, WALK

GAME = "from minesweeper_widget import Minesweeper\nw = Minesweeper({})\nw"
STEP = "The board at this step"
SEEN = "What the checker sees"
WRONG = REVEAL.replace("!= HIDDEN", "== SHOWN")
NEXT_SQUARE = "predict(reveal, *grids('..*'), 0, 0, by='call', seed=1, kinds='next-square')"


@pytest.fixture
def listen(notebook):
    """Return a function that runs a cell, and leaves the focus on it."""

    def listen(code, title):
        notebook.show(code)
        ear = Ear(notebook.page)
        ear.expect_board(title)
        notebook.page.locator(".jp-Cell").first.focus()
        return ear

    return listen


def test_a_game_is_won(listen):
    ear = listen(GAME.format("board='..*/...'"), "Minesweeper board: 2 rows, 3 columns")
    ear.expect_board("Minesweeper board", [["hidden"] * 3] * 2)
    ear.tab_to("Minesweeper board")
    ear.hear("Row 0, column 0: hidden.")
    ear.press("Enter")
    ear.expect_board("Minesweeper board", [["blank", "1", "hidden"]] * 2)
    ear.press("End", "f")
    ear.hear("Row 0, column 2: flagged.")
    ear.press("ArrowDown", "Enter")
    ear.hear("You won")
    assert ear.live_text().count("You won") == 1
    ear.expect_board("Minesweeper board", [["blank", "1", "flagged, mine"], ["blank", "1", "1"]])


def test_the_buttons_tell_what_they_did(listen, notebook):
    ear = listen(GAME.format("board='..*/...'"), "Minesweeper board")

    def flag_mode():
        return state_of(ear.find("button", "Flag mode")[0], "pressed")

    assert flag_mode() == "false"
    ear.tab_to("Flag mode")
    ear.press("Enter")
    ear.wait_for(flag_mode, "true".__eq__)
    ear.tab_to("Give up")
    ear.press("Enter")
    ear.hear("You gave up.")
    notebook.run("w.new_game(rows=2, cols=4, mines=1)")
    ear.wait_for(flag_mode, "false".__eq__)
    ear.expect_board("Minesweeper board", [["hidden"] * 4] * 2)


def test_a_move_changes_one_cell_and_the_notebook_stores_no_table(listen, notebook):
    ear = listen(GAME.format("rows=16, cols=30, mines=99"), "Minesweeper board")
    spy = "sent = []\nsend = w._board._layer._send\n"
    spy += "w._board._layer._send = lambda m, **o: (sent.append(m), send(m, **o))\n"
    notebook.run(f"{spy}w.game.flag(15, 29)")
    ear.wait_for(lambda: ear.board("Minesweeper board")[15][29], "flagged".__eq__)
    assert notebook.run("print(0 < len(str(sent)) < 200)") == "True"
    assert notebook.run("print('<td' in str(w.get_manager_state()))") == "False"


def test_a_walk_is_stepped(listen):
    ear = listen(WALK, STEP)
    ear.expect_board(STEP, [["hidden, current", "hidden", "hidden", "hidden", "hidden, mine"]])
    ear.tab_to("Walk")
    ear.press("ArrowRight")
    ear.hear("sets state[0][0] to SHOWN.")
    ear.wait_for(lambda: ear.board(STEP)[0][0], "blank, current, just written".__eq__)
    ear.press("ArrowRight")
    ear.hear("reveal(0, 1) sets state[0][1] to SHOWN.")
    shown = ["blank, a call waits here", "blank, current, just written"]
    ear.expect_board(STEP, [[*shown, "hidden", "hidden", "hidden, mine"]])
    assert [item[:12] for item in ear.items("Call stack")] == ["reveal(0, 1)", "reveal(0, 0)"]
    assert ear.items("Call tree") == [
        "reveal(0, 0), 1 deep, waits",
        "reveal(0, 1), 2 deep, called by reveal(0, 0), is running",
    ]
    assert len(ear.find("image", "Current line")) == 1


@pytest.mark.parametrize("where", ["notebook", "saved page"])
@pytest.mark.slow
def test_a_square_is_predicted_with_no_motion(request, tmp_path, where):
    names = define(REVEAL).__globals__ | {"predict": predict, "grids": grids}
    prediction = eval(NEXT_SQUARE, names)
    question = prediction.questions[0]
    if where == "notebook":
        ear = request.getfixturevalue("listen")(f"{IMPORTS}{REVEAL}\n{NEXT_SQUARE}", STEP)
        ear.tab_to("Walk")
    else:
        prediction.save(tmp_path / "page.html")
        ear = Ear(request.getfixturevalue("page"))
        ear.page.goto((tmp_path / "page.html").as_uri())
        ear.wait_for(lambda: ear.find("group", "Walk"), bool)
    ear.page.emulate_media(reduced_motion="reduce")
    request.addfinalizer(lambda: ear.page.emulate_media(reduced_motion="no-preference"))
    ear.press("End")
    ear.hear("type its row and column")
    row, col = question.answer
    ear.wait_for(lambda: ear.expect_board(STEP)[row][col], lambda words: words == "hidden")
    ear.page.evaluate("""() => {
        window.steps = new Set();
        const count = document.querySelector(".minesweeper-console .count");
        const changes = new MutationObserver(() => steps.add(count.textContent));
        changes.observe(count, { childList: true });
    }""")
    ear.press(str(row), ",", str(col), "Enter")
    ear.hear(f"Right. {question.answer} is shown next")
    ear.wait_for(lambda: ear.board(STEP)[row][col], lambda words: "hidden" not in words)
    assert ear.page.evaluate("steps.size") == 2  # where it asked, and where it is settled


def read_report(ear):
    ear.expect_board("Expected", [["blank, asked about", "flagged, differs"]])
    ear.expect_board("Yours", [["blank, asked about", "blank, differs"]])
    ear.expect_board("Before the call", [["hidden, asked about", "flagged"]])
    assert 'At (0, 1): expected "flagged", yours "blank".' in ear.text()
    assert re.search(r"Failed: .*Marked line\W+\d+\s+if state\[row\]\[col\] == SHOWN", ear.text())
    ear.expect_board("Board: 1 row", [["hidden, mine", "1", "flagged"]])


def test_a_report_is_read_also_in_an_untrusted_notebook(open_notebook, lab):
    picture = "show([[True, False, False]], [[HIDDEN, SHOWN, FLAGGED]])"
    later = "with show_later():\n    heat_map([[1, 2], [None, 3]])"
    cells = f"{IMPORTS}{WRONG}check(reveal)", picture, later, GAME.format("board='*.'")
    name = lab.write(*cells)
    student = open_notebook(name, {"width": 1400, "height": 2200})
    student.run_all()
    ear = Ear(student.page)
    for is_trusted in True, False:
        ear.expect_board("Minesweeper board", [["hidden", "hidden"]])
        read_report(ear)
        assert ear.board("Board: 2 rows") is None
        student.page.get_by_text("Show the result").press("Enter")
        heat = [["1, below average", "2, average"], ["empty", "3, above average"]]
        ear.expect_board("Board: 2 rows", heat)
        boxes = student.page.locator(".jp-OutputArea div:has(> table)")
        assert boxes.evaluate_all("all => Math.max(...all.map((box) => box.offsetHeight))") == 1
        trust = "jupyterapp.shell.currentWidget.model.cells.get(0).trusted"
        assert student.page.evaluate(trust) == is_trusted
        if is_trusted:
            student.command("docmanager:save")
            changed = (lab.folder / name).read_text().replace("check(", "check( ")
            (lab.folder / f"other-{name}").write_text(changed)
            student = open_notebook(f"other-{name}", {"width": 1400, "height": 2200})


def test_the_window_moves_by_squares_and_by_pixels(listen):
    game = f"RULES = 'classic'\n{model_answer()}\ndef place_mines():\n    mined = make_grid(False)"
    game += "\n    mined[0][0] = True\n    return mined\nwindow(new_game, draw, click)"
    ear = listen(IMPORTS + game, SEEN)
    ear.tab_to("Your game")
    ear.hear("Row 0, column 0: dark green, unchanged.")
    ear.press("ArrowRight", "Enter")
    ear.hear("Row 0, column 1: 1 on light green.")
    ear.wait_for(lambda: ear.board(SEEN)[0][1], "1 on light green".__eq__)
    ear.press("Shift+ArrowLeft")
    ear.hear("x=59 and y=20. Row 0, column 1")
    ear.press("ArrowLeft", "Enter")
    ear.hear('The picture says "Boom!".')


def test_a_window_with_no_squares_says_so(notebook):
    draw = "def draw(canvas):\n    canvas.fill_text('Hello', 50, 50)\n"
    click = "def click(x, y, shift):\n    print(x, y)\n"
    notebook.show(f"{PRELUDE}{IMPORTS}{draw}{click}window(lambda: None, draw, click)")
    expect(notebook.page.get_by_role("application")).to_be_visible()
    ear = Ear(notebook.page)
    notebook.page.locator(".jp-Cell").first.focus()
    ear.tab_to("Your game")
    ear.press("ArrowRight", "ArrowRight", "ArrowDown", "Enter")
    ear.hear("x=2 and y=1. The checker finds no squares")
    ear.hear('The picture says "Hello". Printed: 2 1')
    assert not ear.find("table")
