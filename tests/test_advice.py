"""The solver in the widget."""

import pytest

from minesweeper_widget import Minesweeper, solver

from .test_solver import follow, tangled


def test_a_hint_gives_its_reason_and_makes_no_move():
    w = Minesweeper(board=".*..", flood=False)
    w.game.reveal(0, 0)
    w.hint()
    assert w.message == "The 1 at (0, 0) touches only 1 hidden square, so (0, 1) must be a mine."
    assert len(w.game.moves) == 1


def test_before_the_first_click_the_hint_is_that_it_is_safe():
    w = Minesweeper()
    w.hint()
    assert "first click is safe" in w.message


@pytest.mark.parametrize(
    ("board", "clicks", "words"),
    [
        (".*..", [(0, 0), (0, 1)], "had to be a mine, and a safe square was known: (0, 2)"),
        ("*..", [(0, 1), (0, 0)], "Bad luck: no square was certainly safe, and none was safer"),
        ("*...*..", [(0, 1), (0, 0)], "The risk there was 50%, and 25% at best"),
    ],
)
def test_a_loss_says_whether_it_was_bad_luck(board, clicks, words):
    w = Minesweeper(board=board, flood=False)
    for square in clicks:
        w.game.reveal(*square)
    assert words in w.message


@pytest.mark.parametrize(
    ("cheat", "words"),
    [
        (lambda w: None, "second!"),
        (lambda w: w.hint(), "with the help of hints."),
        (lambda w: (w.game.flag(0, 0), w.game.undo()), "with the help of undo."),
        (lambda w: (setattr(w, "show_mines", True), setattr(w, "show_mines", False)), "mines."),
        (lambda w: setattr(w, "show_chances", True), "with the help of shown chances."),
    ],
)
def test_a_helped_win_says_so_and_the_next_starts_clean(cheat, words):
    w = Minesweeper("clear", board="..*")
    cheat(w)
    w.game.reveal(0, 0)
    assert w.message.replace("seconds", "second").endswith(words)
    w.show_chances = False
    w.new_game()
    w.game.reveal(0, 0)
    assert "help" not in w.message


@pytest.mark.parametrize("rules", ["classic", "home"])
def test_no_guessing_lasts_into_the_next_game(rules):
    w = Minesweeper(rules, rows=8, cols=9, mines=20, no_guess=True, seed=1)
    w.new_game()
    w.game.reveal(0, 0)
    while w.game.status == "playing":
        hint = solver.hint(w.game.position())
        assert hint.risk in (0, 1)
        follow(w.game, hint)


def test_no_guessing_refuses_a_given_board():
    with pytest.raises(ValueError, match="given board"):
        Minesweeper(board="*..", no_guess=True)


def test_a_tangled_position_still_gets_simple_hints():
    w = Minesweeper(game=tangled())
    w.show_chances = True
    assert "too tangled" in w.message
    w.hint()
    assert ", so (" in w.message
