"""What `check_game` sees and how it plays, on the model answer with one thing changed."""

import pytest

from minesweeper_widget.lessons import check_game
from tests.whole_games import learners_games, load, model_answer

pytestmark = pytest.mark.slow

BANNER = "    if ending:\n        draw_banner(canvas, ending)\n"
SQUARES = "    for row, col in all_squares():\n        draw_square(canvas, row, col)\n"
AIM = "    row = y // SQUARE_SIZE\n    col = x // SQUARE_SIZE\n"
WIN_TEST = "if not mined[row][col] and state[row][col] != SHOWN:"
WITH_A_MARGIN = {
    "SQUARE_SIZE = CANVAS_SIZE // SIDE": "SQUARE_SIZE = 30",
    "left = col * SQUARE_SIZE": "left = 50 + col * SQUARE_SIZE",
    "top = row * SQUARE_SIZE": "top = 50 + row * SQUARE_SIZE",
}
COUNTING = {
    '    ending = ""\n    if RULES': '    ending = ""\n    moves.clear()\n    if RULES',
    "mined = []": "moves = []\nmined = []",
    "    state[row][col] = SHOWN\n": "    state[row][col] = SHOWN\n    moves.append(1)\n",
    "elif is_won():": "elif len(moves) == 90:",
}


def changed(changes, rules="classic", size=400):
    source = model_answer()
    for old, new in changes.items():
        assert old in source
        source = source.replace(old, new)
    return check_game(*load(source, rules), rules=rules, size=size)


def case(name, changes, requirement, says, rules="classic"):
    return pytest.param(changes, rules, requirement, says, id=name)


UNSEEN = [
    case(
        "a digit in the square's color",
        {"draw_text(canvas, str(count), x, y, SQUARE_SIZE * 0.7)": "canvas.fill_text(count, x, y)"},
        "numbers",
        "the color of what is behind it",
    ),
    case(
        "a mine in the square's color",
        {"    canvas.fill_style = INK\n    canvas.fill_circle": "    canvas.fill_circle"},
        "shows-mines",
        "cannot be seen",
    ),
    case("a flag like a hidden square", {'"pink"': '"darkgreen"'}, "flag", "that can be seen"),
    case("a blank like a hidden square", {'"lightgreen"': '"darkgreen"'}, "click", "hidden"),
    case("a word before the squares", {SQUARES + BANNER: BANNER + SQUARES}, "loses", "covers it"),
    case("a word below the canvas", {"word, middle, middle": "word, 200, 450"}, "loses", "y=450"),
    case(
        "a solid box over half the board",
        {"rgba(255, 255, 255, 0.7)": "white", "BANNER_HEIGHT = 80": "BANNER_HEIGHT = 240"},
        "shows-mines",
        "something covers",
    ),
    case(
        "a number in the wrong place",
        {"count_mines_next_to(row, col), x, y)": "count_mines_next_to(row, col), y, x)"},
        "numbers",
        "in the wrong place",
    ),
    case("a board larger than the canvas", {"E = 400": "E = 500"}, "grid", "size=500"),
]
FOULS = [
    case(
        "a second click counts",
        COUNTING | {"if state[row][col] != HIDDEN:": "if state[row][col] == FLAGGED:"},
        "wins",
        "is still hidden",
    ),
    case("flags win", {WIN_TEST: WIN_TEST.replace("!= SHOWN", "== HIDDEN")}, "wins", "only a flag"),
    case(
        "a mine as the last square wins",
        COUNTING | {"    if mined[row][col]:": "    if mined[row][col] and len(moves) < 90:"},
        "wins",
        "is on a mine",
    ),
    case(
        "a margin crashes",
        WITH_A_MARGIN | {AIM: "    row, col = max(0, y - 50) // 30, max(0, x - 50) // 30\n"},
        "click",
        "IndexError",
    ),
    case(
        "a margin opens the far side",
        WITH_A_MARGIN | {AIM: "    row, col = min(9, (y - 50) // 30), min(9, (x - 50) // 30)\n"},
        "click",
        "x=0 and y=0",
    ),
    case(
        "a border opens two squares",
        {AIM: AIM + "    if x % 40 == 0 and col and not shift:\n        reveal(row, col - 1)\n"},
        "click",
        "also shows",
    ),
    case(
        "index -1 reaches around the board",
        {
            "    for r, c in neighbors(row, col):\n        if state[r][c] == SHOWN:": (
                "    for r, c in [*neighbors(row, col), (row - 1, col), (row, col - 1)]:\n"
                "        if state[r][c] == SHOWN:"
            )
        },
        "reach",
        "next to no shown square",
        "path",
    ),
    case(
        "a flag changes the counts",
        {"if mined[r][c]:": "if mined[r][c] and state[r][c] != FLAGGED:"},
        "numbers",
        "next to it, but it shows",
    ),
]


@pytest.mark.parametrize(("changes", "rules", "requirement", "says"), UNSEEN + FOULS)
def test_a_fault_is_the_first_failure_and_is_put_into_words(changes, rules, requirement, says):
    report = changed(changes, rules)
    assert report.first_failure == requirement, report
    assert says in str(report.failures[requirement])


@pytest.mark.parametrize(
    "game",
    [game for game in learners_games("learners.txt") if not game.breaks and game.rules != "path"],
    ids=lambda game: game.name,
)
def test_a_right_game_in_a_learners_habits_gets_every_tick(game):
    report = game.check()
    assert all(report.checks.values()), report
    assert report.places == []


def test_another_word_for_a_loss_fails_only_that_requirement():
    report = changed({'ending = "Boom!"': 'ending = "Game over"'})
    assert [name for name in report.checks if not report.checks[name]] == ["loses"]
    assert 'gives "Game over"' in repr(report)


def test_a_failure_is_shrunk_to_the_clicks_that_it_needs():
    report = changed({"if state[row][col] != HIDDEN:": "if state[row][col] == SHOWN:"})
    assert "new game, click (0, 0), shift-click (0, 1), click (0, 1)." in repr(report)


def test_shared_rows_fail_click_and_are_named():
    report = changed({"state = make_grid(HIDDEN)": "state = [[HIDDEN] * SIDE] * SIDE"})
    assert report.first_failure == "click"
    assert "x=20 and y=20, in square (0, 0), also shows (1, 0)" in repr(report)
    place = report.places[0]
    assert place.is_sure and place.text == "state = [[HIDDEN] * SIDE] * SIDE"
    assert f"Line {place.line} puts the very same list into every row." in repr(report)


def test_a_name_that_is_missing_from_global_is_named():
    report = changed({"global mined, state, ending": "global mined, state"})
    assert report.first_failure == "new-game"
    assert [place.text for place in report.places[:2]] == ["global mined, state", 'ending = ""']
    assert "`ending` is on no `global` line in `new_game`" in repr(report)


def test_a_count_that_new_game_leaves_is_named():
    report = changed({old: new for old, new in COUNTING.items() if "clear" not in new})
    assert "changes `moves`, and no line of `new_game` sets it" in repr(report)


def test_mines_that_are_laid_only_once_fail_new_game():
    report = changed({"    mined = place_mines()": "    mined = mined or place_mines()"})
    assert "It has the mines of the last game." in str(report.failures["new-game"])


def test_an_outline_half_a_pixel_beside_each_square_is_no_fault():
    fill = "canvas.fill_rect(left + 1, top + 1, SQUARE_SIZE - 2, SQUARE_SIZE - 2)"
    outline = "canvas.stroke_rect(left + 1.5, top + 1.5, 38, 38)"
    assert all(changed({fill: f"{fill}; {outline}"}).checks.values())


def test_a_misspelled_setting_is_named():
    report = changed({"canvas.fill_style = COLORS": "canvas.fillStyle = COLORS"})
    assert "sets `fillStyle`, but a canvas has no setting of that name" in repr(report)


def test_an_endless_loop_is_the_first_place_and_not_its_helper():
    report = changed({AIM: AIM + "    while row < 10:\n        neighbors(row, col)\n"})
    assert report.places[0].text == "while row < 10:"


def test_a_mine_that_ends_the_game_in_silence_fails_loses_and_not_click():
    counter = 'canvas.fill_text(f"Hidden: {sum(line.count(HIDDEN) for line in state)}", 200, 12)'
    report = changed({'ending = "Boom!"': 'ending = " "', BANNER: f"    {counter}\n"})
    assert report.checks["click"] and report.first_failure == "loses"


def test_a_walk_of_draw_tells_of_the_students_data_alone():
    walk = changed({"word, middle, middle": "word, 200, 450"}).walk()
    edits = [edit for step in walk.trace.steps for edit in step.edits]
    assert {edit.name for edit in edits} == {"squares"}


def test_a_wrong_count_shows_the_mines_and_only_guesses_at_its_line():
    report = changed({"range(row - 1, row + 2)": "range(row - 1, row + 1)"})
    assert "for r in range(row - 1, row + 1):" in [place.text for place in report.places]
    assert not any(place.is_sure for place in report.places) and "not sure" in repr(report)
    assert "a red ring on each mine" in report._repr_html_()


def test_a_walk_opens_at_the_first_place_and_its_picture_grows():
    report = changed({"word, middle, middle": "word, 200, 450"})
    walk = report.walk()
    assert walk.step.line == report.places[0].line and "450" in report.places[0].text
    sizes = []
    for move in "first", "last":
        walk.go(move)
        sizes.append(len(walk.children[-1].value))
    assert sizes[1] > 5 * sizes[0]


def test_a_game_that_passes_has_nothing_to_walk():
    with pytest.raises(ValueError, match="no failing call"):
        changed({}).walk()
