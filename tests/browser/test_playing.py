"""Whole games, and each way of making a move, in real JupyterLab."""

import ast

import pytest
from playwright.sync_api import expect

RULES = ["classic", "clear", "path", "home"]


def state(notebook):
    lines = notebook.run("print(w.game); print(w.game.board); print(w.game.status)").split()
    half = len(lines) // 2
    return lines[:half], lines[half:-1], lines[-1]


def spots(lines, marks):
    return [(r, c) for r, line in enumerate(lines) for c, mark in enumerate(line) if mark in marks]


@pytest.mark.parametrize("rules", RULES)
def test_a_game_is_won_by_clicks(rules, start, notebook):
    board = start(f"{rules!r}, rows=6, cols=7, mines=6, seed=5")
    board.click(0, 0)
    for _ in range(42):
        seen, mines, status = state(notebook)
        safe = [s for s in spots(seen, "#") if s in spots(mines, ".")]
        if status != "playing" or not safe:
            break
        for square in safe:
            board.click(*square)
    if rules == "classic":
        expect(board.status).to_contain_text("Flag the last 6 mines")
        for square in spots(mines, "*"):
            board.click(*square, button="right")
    expect(board.status).to_contain_text("You won")
    blue = [p for row in board.pixels(0.5, 0.9) for p in row if p[2] > p[1] + 20 > p[0] + 40]
    assert blue, "the Winner! banner is blue"


@pytest.mark.parametrize("rules", RULES)
def test_a_game_is_lost_and_the_loss_undone(rules, start):
    board = start(f"{rules!r}, board='..*..../......./......./*....*.', flood=False")
    board.click(0, 1)
    board.wait_until(lambda: board.grounds()[1] == ".", "a shown square")
    before = board.pixels(0.5, 0.6)
    board.click(0, 2)
    expect(board.status).to_contain_text("There was a mine at (0, 2)")
    red, green, blue, _ = board.pixels(0.5, 0.6)[3][5]
    assert red > 180 > 60 > max(green, blue)
    board.button("Undo").click()
    board.wait_until(lambda: board.pixels(0.5, 0.6) == before, "the banner to go")
    expect(board.root.locator(".minesweeper-speech")).to_have_text("")


def test_every_way_to_flag(start, notebook):
    board, page = start("board='*....*'"), notebook.page
    board.click(0, 0, button="right")
    board.expect("F#####")
    expect(page.locator(".lm-Menu")).to_have_count(0)
    page.keyboard.down("Shift")
    board.click(0, 1)
    page.keyboard.up("Shift")
    board.expect("FF####")

    x, y = board.point(0, 2)
    touch = page.context.new_cdp_session(page)
    touch.send(
        "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
    )
    board.expect("FFF###")
    page.wait_for_timeout(700)
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    board.button("Flag mode").click()
    board.click(0, 3)
    page.touchscreen.tap(*board.point(0, 4))
    board.expect("FFFFF#")
    expect(board.root.locator(".minesweeper-mines-left")).to_have_text("-3")


@pytest.mark.parametrize("chord", [{"button": "middle"}, {"click_count": 2}])
def test_chording(chord, start, notebook):
    board = start("board='*.../...*', flood=False")
    board.click(0, 0, button="right")
    board.click(0, 1, click_count=2)
    board.expect("F.##/####")
    assert notebook.run("print(len(w.game.moves))") == "2"
    board.click(0, 1, **chord)
    board.expect("F..#/...#")


def test_a_whole_game_by_keyboard(start, notebook):
    board, page = start("board='*../...'"), notebook.page
    board.button("Give up").focus()
    page.keyboard.press("Tab")
    expect(board.root.locator(".minesweeper-cursor")).to_be_visible()
    speech = board.root.locator("[aria-live]")
    expect(speech).to_have_text("Row 0, column 0: hidden.")
    for key in ["d", "d", "m", "x", "f", "ArrowRight", "Enter"]:
        page.keyboard.press(key)
    expect(speech).to_contain_text("Row 0, column 1: 1. Every flag is placed.")
    board.expect("F.#/###")
    page.keyboard.press("u")
    board.expect("F##/###")
    page.keyboard.press("r")
    page.keyboard.press("Space")
    expect(speech).to_contain_text("You won")
    expect(page.locator(".jp-MarkdownCell")).to_have_count(0)
    page.keyboard.press("Tab")
    expect(board.layer).not_to_be_focused()


def test_an_ignored_click_is_explained(start):
    board = start("'home', seed=1, flood=False")
    board.click(9, 9)
    expect(board.status).to_contain_text("Only squares next to a shown one")
    board.click(0, 1)
    expect(board.status).to_contain_text("Reach the house")


def test_the_goal_and_the_reach_are_marked(start):
    board = start("'home', board='..../..*./....', flood=False")

    def marked():
        rows = zip(board.pixels(0.5, 0.45), board.pixels(), strict=True)
        return ["".join("o" if a != b else "-" for a, b in zip(*r, strict=True)) for r in rows]

    assert marked() == ["-o--", "o---", "---o"]
    board.click(1, 0)
    board.wait_until(lambda: marked() == ["-o--", "-o--", "o--o"], "new dots")
    board.button("Undo").click()
    board.wait_until(lambda: marked() == ["-o--", "o---", "---o"], "the old dots")


def test_settings(start, notebook):
    board = start("board='*../...'")
    board.click(0, 0, button="right")
    board.root.get_by_text("Settings and help").click()
    board.root.get_by_label("Mines", exact=True).fill("500")
    board.button("Start with").click()
    expect(board.root.get_by_text("500 mines do not fit")).to_be_visible()
    board.expect("F##/###")

    board.root.get_by_label("Use recursion").uncheck()
    board.root.get_by_label("Rules").select_option("clear")
    board.root.get_by_label("Level").select_option("beginner")
    board.button("Start with").click()
    board.rows = board.cols = 9
    board.expect("/".join(["#" * 9] * 9))
    assert notebook.run("print(w.game, w.game.flood, w.game.rules.name)").endswith("False clear")

    board.root.get_by_label("Show mines").check()
    expect(board.status).to_contain_text("after your first click")
    assert all(color[1] > 50 for row in board.pixels(0.5, 0.6) for color in row)
    board.click(4, 4)
    expect(board.status).not_to_contain_text("after your first click")
    mines = ast.literal_eval(notebook.run("print(sorted(w.game.board.mines))"))
    board.wait_until(lambda: all(board.pixels(0.5, 0.6)[r][c][1] < 50 for r, c in mines), "mines")
    board.root.get_by_label("Theme").select_option("handout")
    board.wait_until(lambda: board.pixels(0.5, 0.5)[mines[0][0]][mines[0][1]][0] == 255, "red")


def test_shown_mines_appear_after_a_first_click_that_moves_none(start, notebook):
    board = start("rows=1, cols=6, mines=1, seed=1, flood=False, show_mines=True")
    mine = int(notebook.run("print(min(w.game.board.mines)[1])"))
    board.click(0, (mine + 3) % 6)
    board.wait_until(lambda: board.pixels(0.5, 0.6)[0][mine][1] < 50, "the mine")


def test_the_clock_ticks_from_the_first_move_to_the_end(start, notebook):
    board = start("board='*.*.'")
    clock = board.root.get_by_role("timer")
    notebook.page.wait_for_timeout(1200)
    expect(clock).to_have_text("0:00")
    board.click(0, 1)
    expect(clock).not_to_have_text("0:00")
    board.button("Give up").click()
    expect(board.status).to_contain_text("You gave up")
    stopped = clock.inner_text()
    notebook.page.wait_for_timeout(1200)
    expect(clock).to_have_text(stopped)
    board.button("New game").click()
    expect(clock).to_have_text("0:00")


def test_a_hint_and_the_mine_that_it_uses_are_marked_until_the_next_move(start):
    board = start("board='.*../....', flood=False")
    for square in (0, 0), (1, 0), (1, 1):
        board.click(*square)
    board.click(0, 1, button="right")
    board.expect(".F##/..##")
    board.page.keyboard.press("h")
    expect(board.status).to_contain_text("The 1 at (1, 1) already touches a flagged mine at (0, 1)")

    def frames():
        return [color[:3] for color in board.pixels(0.5, 0.06)[0][1:3]]

    purple_and_yellow = [[200, 60, 255], [255, 176, 0]]
    board.wait_until(lambda: frames() == purple_and_yellow, "two frames")
    board.click(1, 2)
    board.wait_until(lambda: not any(c in purple_and_yellow for c in frames()), "no frames")


def test_the_counter_reads_0_after_a_win_with_no_flags(start):
    board = start("'clear', board='...*'")
    counter = board.root.locator(".minesweeper-mines-left")
    board.click(0, 0)
    expect(counter).to_have_text("0")
    board.button("Undo").click()
    expect(counter).to_have_text("1")
