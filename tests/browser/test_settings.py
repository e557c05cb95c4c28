"""The form under the board."""

from itertools import permutations

from playwright.sync_api import expect

SETUP = "s = w.game.setup; print(s.rules.name, s.rows, s.cols, s.mines, s.no_guess)"


def open_settings(start, arguments=""):
    board = start(arguments)
    board.root.get_by_text("Settings and help").click()
    return board, lambda label: board.root.get_by_label(label, exact=True)


def start_game(board, notebook):
    board.button("Start with").click()
    expect(board.root.locator("span[role=status]")).to_be_empty()
    return notebook.run(SETUP)


def test_any_order_starts_the_same_game(start, notebook):
    board, box = open_settings(start)
    choices = [
        lambda: box("Level").select_option("expert"),
        lambda: box("No guessing").check(),
        lambda: box("Rules").select_option("path"),
    ]
    for order in permutations(choices):
        for choose in order:
            choose()
        assert start_game(board, notebook) == "path 16 30 99 True"
        notebook.run("w.new_game('classic', rows=10, cols=10, mines=10, no_guess=False)")
        expect(box("Rows")).to_have_value("10")


def test_rules_bring_their_size_only_if_none_was_typed(start, notebook):
    board, box = open_settings(start)
    box("Rules").select_option("home")
    expect(box("Mines")).to_have_value("50")
    box("Rows").fill("7")
    box("Rules").select_option("clear")
    assert start_game(board, notebook) == "clear 7 20 50 False"


def test_a_refusal_leaves_the_form_and_the_game_usable(start, notebook):
    board, box = open_settings(start, "seed=1")
    note = board.root.locator("span[role=status]")
    for label, value, words in [
        ("Mines", "-1", "Mines must be 0 or more"),
        ("Columns", "5000", "Columns must be from 1 to 100,"),
        ("Rows", "", "Rows needs a whole number"),
        ("Rows", "0", "Rows must be from 1 to 100,"),
    ]:
        box(label).fill(value)
        board.button("Start with").click()
        expect(note).to_contain_text(words)
        box(label).fill("10")
    for label, value in ("Rows", "2"), ("Columns", "2"), ("Mines", "1"):
        box(label).fill(value)
    box("No guessing").check()
    board.button("Start with").click()
    expect(note).to_contain_text("Found no 2×2 board")
    expect(box("No guessing")).not_to_be_checked()
    board.click(0, 0, button="right")
    board.button("New game").click()
    expect(board.status).to_contain_text("Undo brings back")
    expect(note).to_have_text("Press Start to play with these settings.")
    assert notebook.run(SETUP) == "classic 10 10 10 False"
    assert start_game(board, notebook) == "classic 2 2 1 False"


def test_typing_in_a_drop_down_chooses_and_does_not_play(start, notebook):
    board, box = open_settings(start, "board='*.*.'")
    board.click(0, 1)
    box("Theme").press_sequentially("contrast")
    expect(box("Theme")).to_have_value("contrast")
    assert notebook.run("print(w.game)") == "#2##"
