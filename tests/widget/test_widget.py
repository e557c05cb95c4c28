"""The widget as a program sees it. What a player sees is tested under browser/."""

import pytest

from minesweeper_widget import Game, Minesweeper, Theme


def test_close_frees_every_widget(open_widgets):
    before = open_widgets()
    widget = Minesweeper("home")
    widget.new_game(level="expert")
    widget.close()
    widget.close()
    assert open_widgets() == before
    assert widget.game.flag(15, 28) == {(15, 28)}


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"rows": 0}, ValueError, "from 1 to 100, not 0"),
        ({"cols": 5000}, ValueError, "from 1 to 100, not 5000"),
        ({"cols": 500, "mines": 10**6}, ValueError, "from 1 to 100, not 500"),
        ({"board": "." * 1001}, ValueError, "from 1 to 100, not 1001"),
        ({"rows": 101}, ValueError, "100×100"),
        ({"game": Game(rows=5, cols=101)}, ValueError, "100×100"),
        ({"theme": "drak"}, ValueError, "Did you mean 'dark'"),
        ({"mine": 3}, TypeError, "Did you mean 'mines'"),
        ({"game": Game(), "seed": 1}, ValueError, "leave out seed"),
        ({"game": "classic"}, TypeError, "must be a Game"),
    ],
)
def test_bad_arguments_are_refused_and_leave_nothing_open(arguments, error, message, open_widgets):
    before = open_widgets()
    with pytest.raises(error, match=message):
        Minesweeper(**arguments)
    assert open_widgets() == before


def test_a_new_game_keeps_the_settings_and_takes_the_next_seed():
    widget = Minesweeper("clear", rows=6, cols=7, mines=8, seed=1, flood=False)
    widget.new_game()
    assert widget.game.board == Game("clear", rows=6, cols=7, mines=8, seed=2).board
    assert (widget.game.rules.name, widget.game.flood) == ("clear", False)


def test_a_given_board_is_played_again():
    widget = Minesweeper(game=Game(board="*../..."))
    widget.game.resign()
    widget.new_game()
    assert (widget.game.status, widget.game.board.to_text()) == ("playing", "*..\n...")


def test_a_refused_new_game_leaves_the_one_in_hand():
    widget = Minesweeper()
    game = widget.game
    with pytest.raises(ValueError, match="do not fit"):
        widget.new_game(mines=100)
    game.resign()
    assert widget.game is game
    assert widget.message.startswith("You gave up")


def test_undo_brings_back_a_begun_game():
    widget = Minesweeper("clear", board="..*.")
    begun = widget.game
    widget.hint()
    begun.reveal(0, 0)
    widget.new_game(level="expert")
    widget.new_game()
    assert widget.message.endswith("Undo brings back your last game.")
    assert not begun.clock.running
    widget.undo()
    assert (widget.game, begun.to_text(), begun.clock.running) == (begun, ".1##", True)
    begun.reveal(0, 3)
    assert widget.message.endswith("with the help of hints.")


def test_one_undo_too_many_loses_no_game():
    widget = Minesweeper(board="..*.")
    widget.game.flag(0, 0)
    widget.new_game()
    widget.game.flag(0, 1)
    for _ in range(5):
        widget.undo()
    for _ in range(5):
        widget.redo()
    assert widget.game.to_text() == "#F##"


@pytest.mark.parametrize(
    ("rules", "board", "is_walled_off"),
    [("path", "...*./...*.", True), ("path", "...*./..*..", False), ("home", "...*./..*..", True)],
)
def test_a_game_with_no_safe_way_says_so(rules, board, is_walled_off):
    assert ("no safe way" in Minesweeper(rules, board=board).message) == is_walled_off


def test_the_status_line_says_what_a_classic_win_lacks():
    widget = Minesweeper(board="..*.*")
    widget.game.flag(0, 2)
    widget.game.flag(0, 4)
    assert "Reveal the last 3 squares" in widget.message
    widget.game.flag(0, 0)
    assert "more flags than mines" in widget.message
    widget.game.undo()
    widget.game.undo()
    widget.game.reveal(0, 0)
    widget.game.reveal(0, 3)
    assert "Flag the last 1 mine" in widget.message


def test_a_theme_of_one_s_own_is_used():
    widget = Minesweeper(theme=Theme(hidden="navy"))
    assert "#000080" in widget.picture()
    widget.theme = "green"
    assert "#000080" not in widget.picture()
