import copy
import sys
from dataclasses import replace
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper_widget import Game
from minesweeper_widget.model import RULES, SHOWN, Field, Rules, Steps


def text(game):
    return game.to_text().replace("\n", "/")


def test_flood_stops_at_numbers():
    game = Game("clear", board="...*./.....")
    assert game.reveal(0, 0) == {(r, c) for r in (0, 1) for c in (0, 1, 2)}
    assert text(game) == "..1##/..1##"


def test_flood_neither_opens_nor_passes_a_flag():
    game = Game("clear", board=".....*")
    game.flag(0, 2)
    game.reveal(0, 0)
    assert text(game) == "..F###"


def test_flood_can_be_switched_during_a_game():
    game = Game("classic", board=".....*", flood=False)
    game.reveal(0, 0)
    assert text(game) == ".#####"
    game.flood = True
    game.reveal(0, 1)
    assert text(game) == "....1#"


def test_flood_is_not_limited_by_recursion():
    game = Game("clear", rows=150, cols=200, mines=0)
    assert len(game.reveal(75, 0)) == 30_000
    assert game.status == "won"


def test_classic_needs_the_flags_and_clear_does_not():
    classic, clear = Game("classic", board="..*"), Game("clear", board="..*")
    classic.reveal(0, 0)
    clear.reveal(0, 0)
    assert (classic.status, clear.status, text(clear)) == ("playing", "won", ".1*")
    classic.flag(0, 2)
    assert (classic.status, text(classic)) == ("won", ".1F")


def test_a_mine_loses_and_shows_the_others():
    game = Game(board="*.**")
    game.flag(0, 3)
    game.reveal(0, 0)
    assert (game.status, text(game)) == ("lost", "X#*F")
    assert game.reveal(0, 1) == game.flag(0, 1) == game.resign() == set()
    assert len(game.moves) == 2


def test_path_steps_eight_ways_and_flags_only_nearby():
    game = Game("path", board="..../..../*.../....", flood=False)
    assert text(game) == "..##/11##/####/####"
    assert game.reveal(3, 3) == game.flag(3, 3) == set()
    assert game.flag(2, 0) and game.reveal(2, 2) and game.reveal(3, 3)
    assert game.status == "won"


def test_home_steps_four_ways_and_flags_anywhere():
    game = Game("home", board=".../..*/...", flood=False)
    assert game.reveal(1, 1) == set()
    assert game.flag(1, 2)
    for square in (1, 0), (2, 0), (2, 1), (2, 2):
        assert game.reveal(*square) == {square}
    assert game.status == "won"


def test_start_squares_flood_eight_ways():
    assert text(Game("home", board="..*./..*./....")) == ".2##/.2##/.1##"


def test_chord_needs_exactly_the_right_number_of_flags():
    game = Game("classic", board="*../.../..*", flood=False)
    game.reveal(0, 1)
    assert game.chord(0, 1) == set()
    game.flag(0, 0)
    game.flag(1, 0)
    assert game.chord(0, 1) == set()
    game.flag(1, 0)
    assert game.chord(0, 1) == {(0, 2), (1, 0), (1, 1), (1, 2)}


def test_chord_opens_only_what_was_within_reach_before():
    game = Game("home", board=".../.../*..", flood=False)
    assert game.chord(0, 0) == {(0, 1), (1, 0)}


def test_a_chord_that_opens_the_goal_and_a_mine_loses():
    game = Game("path", board="..*/.../...", flood=False)
    game.flag(2, 0)
    assert (2, 2) in game.chord(1, 1)
    assert game.status == "lost"


def test_flags_survive_the_first_reveal():
    game = Game("clear", rows=5, cols=6, mines=20, seed=1)
    game.flag(4, 5)
    game.reveal(1, 1)
    assert game.to_text()[-1] == "F"
    assert game.mines_left == 19


def test_undo_works_after_the_end_and_moves_no_mine():
    game = Game("clear", rows=4, cols=5, mines=10, seed=1)
    game.reveal(1, 1)
    board = game.board
    game.undo()
    game.reveal(*min(board.mines))
    assert (game.status, game.board) == ("lost", board)
    game.undo()
    assert (game.status, game.can_undo) == ("playing", False)


def test_a_new_move_ends_redo_but_an_ignored_one_does_not():
    game = Game(board="*.*.")
    game.reveal(0, 1)
    game.resign()
    game.undo()
    game.reveal(0, 1)
    game.redo()
    assert game.status == "lost"
    game.undo()
    game.flag(0, 0)
    game.redo()
    assert game.status == "playing"


def test_the_clock_runs_from_the_first_move_to_the_end(monkeypatch):
    now = [100.0]
    monkeypatch.setattr("time.monotonic", lambda: now[0])
    game = Game(board="*.")
    readings = []
    for move in lambda: None, lambda: game.flag(0, 0), game.resign, game.undo:
        move()
        now[0] += 5
        readings.append(game.elapsed)
    assert readings == [0, 5, 5, 10]


MOVES = st.lists(
    st.tuples(st.sampled_from(["reveal", "flag", "chord"]), st.integers(0, 4), st.integers(0, 5))
)


@given(st.sampled_from(list(RULES)), st.integers(0, 99), st.booleans(), MOVES)
def test_undo_and_redo_retrace_any_game(rules, seed, flood, moves):
    game = Game(rules, rows=5, cols=6, mines=5, seed=seed, flood=flood)
    history = [(text(game), game.status)]
    for action, row, col in moves:
        before = {(r, c): game.field.state((r, c)) for r in range(5) for c in range(6)}
        changed = getattr(game, action)(row, col)
        assert changed == {s for s, state in before.items() if game.field.state(s) != state}
        if changed:
            history.append((text(game), game.status))
    for expected in reversed(history[:-1]):
        game.undo()
        assert (text(game), game.status) == expected
    for expected in history[1:]:
        game.redo()
        assert (text(game), game.status) == expected


def test_a_fifth_rule_set_is_only_a_value():
    three = replace(RULES["clear"], name="three", is_won=lambda field: len(field.shown) >= 3)
    game = Game(three, board="...*....")
    game.reveal(0, 0)
    assert game.status == "won"


def test_changing_the_goal_moves_the_win():
    rules = replace(RULES["path"], goal=lambda rows, cols: {(0, cols - 1)})
    game = Game(rules, board=".../.../...", flood=False)
    game.reveal(2, 2)
    assert game.status == "playing"
    game.reveal(0, 2)
    assert game.status == "won"
    assert rules.aim == "Reach the house."


def test_rules_that_borrow_the_win_of_path_and_name_no_goal_are_won_at_the_bottom_right():
    game = Game(Rules("corner", "Show the last square.", RULES["path"].is_won), board=".*.")
    game.reveal(0, 0)
    assert game.status == "playing"
    game.reveal(0, 2)
    assert game.status == "won"


def test_the_aim_says_only_what_is_true_of_diagonals():
    path, home = RULES["path"], RULES["home"]
    assert "Diagonal steps are allowed" in path.aim
    assert "no diagonal steps" in home.aim
    assert replace(path, reach=home.reach).aim == home.aim
    assert replace(home, reach=path.reach).aim == path.aim
    assert replace(home, reach=None).aim == "Reach the house."
    assert replace(path, aim="Go!", reach=home.reach).aim == "Go!"


def test_watchers_are_told_why_a_move_failed():
    def no_flood(field, square):
        raise ValueError("No flood today.")

    game, heard = Game(board="..*", steps=Steps(flood=no_flood)), []
    game.watch(lambda changed: heard.append((changed, game.problem)))
    with pytest.raises(ValueError):
        game.reveal(0, 0)
    game.flag(0, 2)
    assert heard == [(set(), "No flood today."), ({(0, 2)}, "")]


def test_a_step_can_be_handed_in():
    blind = Game("clear", board="..*.", steps=Steps(count=lambda board, square: 0))
    blind.reveal(0, 0)
    assert (text(blind), blind.status) == ("..X#", "lost")
    timid = Game("clear", board="...*", steps=Steps(flood=lambda field, square: {square: SHOWN}))
    assert timid.reveal(0, 0) == {(0, 0)}


@pytest.mark.parametrize("step", ["count", "flood", "can_reveal", "is_won", "clear_first_click"])
def test_a_step_that_raises_leaves_the_game_as_it_was(step):
    broken = []

    def fragile(*arguments):
        if broken:
            raise KeyError("oops")
        return getattr(Steps(), step)(*arguments)

    game = Game("clear", rows=4, cols=5, mines=10, seed=1, steps=Steps(**{step: fragile}))
    before = (text(game), game.board, game.moves)
    broken.append(True)
    with pytest.raises(KeyError):
        game.reveal(1, 1)
    assert (text(game), game.board, game.moves) == before
    broken.clear()
    game.reveal(1, 1)
    assert game.board.count(1, 1) == 0


def was_interrupted(move, lines):
    """Make a move, with an interrupt after this many lines of the field and the steps have run."""
    counter, old_tracer = count(), sys.gettrace()

    def tracer(frame, event, argument):
        is_watched = frame.f_globals["__name__"] in (Field.__module__, Steps.__module__)
        if is_watched and event == "line" and next(counter) == lines:
            raise KeyboardInterrupt
        return tracer

    sys.settrace(tracer)
    try:
        move()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(old_tracer)
    return False


@pytest.mark.parametrize("size", [{"rows": 3, "cols": 4, "mines": 3}, {"board": "..../..../*..*"}])
def test_an_interrupt_while_squares_change_leaves_the_game_as_it_was(size):
    def everything():
        return text(game), game.board, game.moves, game.mines_may_move, game.first_reveal

    game = Game("clear", seed=1, **size)
    game.flag(2, 3)
    before, lines = everything(), 0
    while was_interrupted(lambda: game.reveal(0, 0), lines):
        assert (everything(), game.problem) == (before, "")
        lines += 1
    assert lines > 0 and len(game.last_changed) > 1


def test_a_copy_does_not_call_the_watchers():
    game, heard = Game(board="*.."), []
    game.watch(heard.append)
    copy.deepcopy(game).flag(0, 1)
    game.flag(0, 0)
    assert heard == [{(0, 0)}]


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"rules": "hmoe"}, ValueError, "Did you mean 'home'"),
        ({"level": "Expert"}, ValueError, "Did you mean 'expert'"),
        ({"first_click": "zzz"}, ValueError, "'safe', 'opening' or 'any'"),
        ({"rows": 9, "cols": 9, "mines": 90}, ValueError, "room for at most 80"),
        ({"rules": "home", "mines": 396}, ValueError, "at most 395"),
        ({"mines": -1}, ValueError, "-1"),
        ({"rows": 0}, ValueError, "from 1 to 1000, not 0"),
        ({"cols": 1001}, ValueError, "not 1001"),
        ({"rows": 2.5}, TypeError, "2.5"),
        ({"mines": True}, TypeError, "True"),
        ({"seed": "x"}, TypeError, "'x'"),
        ({"flood": "no"}, TypeError, "'no'"),
        ({"board": 5}, TypeError, "5"),
        ({"level": "expert", "rows": 5}, ValueError, "leave out rows"),
        ({"board": "*.", "mines": 1}, ValueError, "leave out mines"),
        ({"rules": "home", "board": "../.*"}, ValueError, "goal must be safe"),
        ({"rules": "path", "board": ".*./..."}, ValueError, "start must be safe"),
    ],
)
def test_bad_settings_get_a_sentence(arguments, error, message):
    with pytest.raises(error, match=message):
        Game(**arguments)


def test_a_square_off_the_board_is_refused_even_after_the_end():
    game = Game(board="*.")
    game.resign()
    for move in game.reveal, game.flag, game.chord:
        with pytest.raises(IndexError):
            move(0, -1)
