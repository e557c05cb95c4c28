"""The solver in the widget."""

import json
import re

import pytest

from minesweeper_widget import Game, Minesweeper, solver
from tests.solver.playing import follow, tangled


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


def with_first_click_undone(**arguments):
    w = Minesweeper("clear", rows=6, cols=7, mines=10, **arguments)
    w.game.reveal(2, 3)
    w.undo()
    return w


@pytest.mark.parametrize("seed", range(5))
def test_no_guessing_needs_no_guess_after_another_first_click(seed):
    w = with_first_click_undone(no_guess=True, seed=seed)
    board = w.game.board
    w.game.reveal(*next(s for s in board.neighbors(*min(board.mines)) if s not in board.mines))
    while w.game.status == "playing":
        w.hint()
        assert "guess" not in w.message
        if w.message.startswith("Your first click showed that (2, 3) is safe"):
            w.game.reveal(2, 3)
        else:
            follow(w.game, solver.hint(w.game.position()))
    assert w.game.status == "won"


@pytest.mark.parametrize("no_guess", [False, True])
def test_an_undone_first_click_is_known_to_be_safe(no_guess):
    w = with_first_click_undone(no_guess=no_guess, seed=1)
    assert "a first click can hit one" in w.message
    w.game.flag(2, 3)  # this also empties the moves to redo
    w.hint()
    assert re.fullmatch(r"Your first click showed that \(2, 3\) is safe.*flag off.", w.message)
    w.game.reveal(*min(w.game.board.mines))
    # The 10 mines lie among the 33 squares outside the opening.
    assert "The risk there was 30%, and a safe square was known" in w.message


def test_a_first_click_on_a_mine_is_never_called_safe():
    w = Minesweeper(first_click="any", seed=1)
    w.game.reveal(*min(w.game.board.mines))
    assert "The risk there was 10%" in w.message
    w.undo()
    w.hint()
    assert "safest guess" in w.message


@pytest.mark.parametrize("is_in_file", [True, False])
def test_a_saved_game_remembers_its_undone_first_click(is_in_file, tmp_path):
    game, path = with_first_click_undone(no_guess=True, seed=1).game, tmp_path / "game.json"
    if is_in_file:
        game.flag(0, 0)
    game.save(path)
    if not is_in_file:
        record = json.loads(path.read_text())
        del record["first_reveal"]
        path.write_text(json.dumps(record))
    w = Minesweeper(game=Game.load(path))
    w.hint()
    assert "(2, 3) is safe" in w.message
