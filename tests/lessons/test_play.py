"""The real game on a student's functions."""

import random

import pytest

from minesweeper_widget import Game
from minesweeper_widget.lessons import play
from minesweeper_widget.model.routes import has_safe_way
from tests.cells import REVEAL, define
from tests.samples import right_answers

STEPS = ("place_mines", "count_neighbors", "toggle_flag", "is_won", "reveal")


def right(name):
    return define(right_answers(name)[0], name)


def test_right_answers_play_the_same_game_as_the_model():
    theirs = play("classic", seed=1, **{name: right(name) for name in STEPS}).game
    theirs.reveal(0, 0)
    ours = Game("classic", board=theirs.board)
    ours.reveal(0, 0)
    for square in [(row, col) for row in range(10) for col in range(10)]:
        move = "flag" if square in ours.board.mines else "reveal"
        assert getattr(theirs, move)(*square) == getattr(ours, move)(*square)
    assert (theirs.status, theirs.to_text()) == ("won", ours.to_text())


def test_bugs_show_as_they_are():
    game = play(board="..*", count_neighbors=lambda mined, row, col: 7).game
    game.reveal(0, 0)
    assert game.to_text() == "7##"
    game = play(board="..*", reveal=define(REVEAL.replace("> 0", "> 8"))).game
    game.reveal(0, 0)
    assert (game.to_text(), game.status) == (".1X", "lost")
    game = play("path", board=".../..*/...", can_reveal=lambda state, row, col: False).game
    assert game.reveal(0, 2) == set()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("state[9][9] = SHOWN", "line 3 of reveal: state[9][9] = SHOWN"),
        ("while True: pass", "was stopped"),
        ("state[0][1] = True", "put True in state[0][1]"),
        ("state.pop()", "should be 1×3"),
    ],
)
def test_a_failure_is_a_message_and_the_board_stays(line, words):
    reveal = define(f"def reveal(mined, state, row, col):\n state[row][col] = SHOWN\n {line}")
    w = play(board="..*", reveal=reveal)
    with pytest.raises(ValueError):
        w.game.reveal(0, 0)
    assert words in w.message
    assert (w.game.to_text(), w.game.can_undo) == ("###", False)


@pytest.mark.parametrize("name", STEPS)
def test_a_stub_at_the_start_is_a_message_too(name):
    w = play("home", seed=1, **{name: define("def f(*arguments):\n raise NotImplementedError")})
    if name == "toggle_flag":
        with pytest.raises(ValueError):
            w.game.flag(19, 0)
    assert "not started" in w.message


@pytest.mark.parametrize("rules", ["path", "home"])
def test_their_mines_are_moved_off_the_start_and_the_goal(rules):
    def ends_mined(rows, cols, n):
        return [
            [(r, c) in [(0, 0), (rows - 1, cols - 1)] for c in range(cols)] for r in range(rows)
        ]

    for place_mines, count in (ends_mined, 2), (right("place_mines"), 50):
        game = play(rules, seed=3, place_mines=place_mines).game
        assert len(game.board.mines) == count
        assert game.board.mines.isdisjoint(game.setup.never_mined)
        assert has_safe_way(game.setup, game.board.mines)


def test_a_seed_repeats_their_board_and_leaves_random_alone():
    state = random.getstate()
    first, second = (play(seed=4, place_mines=right("place_mines")).game.board for _ in "12")
    assert (first, random.getstate()) == (second, state)


def test_a_flood_that_opens_a_mine_at_the_start_loses():
    w = play("home", seed=1, reveal=define(REVEAL.replace("> 0", "> 8")))
    assert w.message.startswith("Boom!")
