import json
import os
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper_widget import Game, Minesweeper
from minesweeper_widget.lessons import count_neighbors, grids, play
from minesweeper_widget.model import RULES

VERSION_1 = Path(__file__).with_name("saved") / "version_1.json"
ACTIONS = ["reveal", "reveal", "flag", "chord", "undo", "redo", "flood", "resign"]
moves = st.lists(
    st.tuples(st.sampled_from(ACTIONS), st.integers(0, 4), st.integers(0, 5)), max_size=10
)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("games") / "game.json"


def run(game, script):
    """Make the moves, and return all that could be seen after each."""
    seen = []
    for action, row, col in script:
        if action == "flood":
            game.flood = not game.flood
        else:
            getattr(game, action)(*([row, col] if action in ("reveal", "flag", "chord") else []))
        seen.append((game.to_text(), game.status, game.board, game.moves, game.flood))
    return seen


@given(st.sampled_from(sorted(RULES)), st.integers(0, 99), st.booleans(), moves, moves)
def test_a_loaded_game_goes_on_as_the_saved_one_does(path, rules, seed, flood, before, after):
    game = Game(rules, rows=5, cols=6, mines=5, seed=seed, flood=flood)
    run(game, before)
    game.save(path)
    loaded = Game.load(path)
    assert (loaded.setup, loaded.to_text()) == (game.setup, game.to_text())
    script = after + [("undo", 0, 0)] * 20
    assert run(loaded, script) == run(game, script)


def test_a_version_1_file_opens():
    game = Game.load(VERSION_1)
    assert (game.to_text().split(), game.elapsed) == (
        [".#####", "######", "1#####", "#####F"],
        12.5,
    )
    assert game.redo() == {(0, 5)}
    assert [move.flood for move in game.moves] == [False, False, True, True]


def test_a_subclass_loads_as_itself():
    class Named(Game):
        def __init__(self, rules, **arguments):
            super().__init__(rules, **arguments)
            self.title = f"{self.setup.mines} mines, given: {self.setup.board is not None}"

    saved = json.loads(VERSION_1.read_text())
    mines = "".join(saved["board"]).count("*")
    assert Named.load(VERSION_1).title == f"{mines} mines, given: {saved['board_was_given']}"


def test_a_no_guess_game_is_saved_once_begun(path):
    game = Minesweeper("clear", no_guess=True, seed=1).game
    with pytest.raises(ValueError, match="before its first reveal"):
        game.save(path)
    game.reveal(4, 4)
    game.save(path)
    assert Game.load(path).to_text() == game.to_text()


@pytest.mark.parametrize("rules", ["clear", "home"])
def test_the_game_after_a_loaded_no_guess_game_needs_no_guess(path, rules):
    original = Minesweeper(rules, rows=8, cols=9, mines=20, no_guess=True, seed=1)
    original.game.reveal(0, 0)
    original.game.save(path)
    loaded = Minesweeper(game=Game.load(path))
    for widget in original, loaded:
        widget.new_game()
        widget.game.reveal(0, 0)
    assert loaded.game.setup.no_guess
    assert loaded.game.board == original.game.board


def test_a_game_with_code_of_your_own_is_refused(tmp_path):
    games = [
        Game(replace(RULES["home"], reach=None)),
        play(count_neighbors=count_neighbors).game,
        play(rows=1, cols=3, mines=1, place_mines=lambda *_: grids("..*")[0]).game,
    ]
    for game in games:
        with pytest.raises(ValueError, match="your own"):
            game.save(tmp_path / "game.json")
    assert list(tmp_path.iterdir()) == []


def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError("No space left on device")

    old = tmp_path / "game.json"
    old.write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        Game().save(old)
    assert (old.read_text(), list(tmp_path.iterdir())) == ("old", [old])


def test_a_notebook_is_never_saved_over(tmp_path):
    (tmp_path / "lab.ipynb").write_text("my work")
    with pytest.raises(ValueError, match="is a notebook"):
        Game().save(tmp_path / "lab.ipynb")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": 2}, "Upgrade minesweeper-widget"),
        ({"format": "other"}, "not a saved game"),
        ({"seconds": float("nan")}, "damaged"),
        ({"board": ["*.", "."]}, "damaged"),
        ({"mines_may_move": True}, "damaged"),
        ({"no_guess": "yes"}, "damaged"),
        ({"first_reveal": [9, 9]}, "damaged"),
        ({"moves": [{"action": "save", "square": [0, 0], "flood": True}]}, "damaged"),
        ({"moves": [{"action": "flag", "square": [9, 9], "flood": True}]}, "damaged"),
        ({"moves": [{"action": "chord", "square": [0, 0], "flood": True}]}, "Move 1 cannot"),
        *(({name: None}, "damaged|not a saved") for name in json.loads(VERSION_1.read_text())),
    ],
)
def test_a_damaged_or_newer_file_gets_a_clear_error(path, change, words):
    path.write_text(json.dumps(json.loads(VERSION_1.read_text()) | change))
    with pytest.raises(ValueError, match=words):
        Game.load(path)


@given(st.integers(0, len(VERSION_1.read_bytes()) - 3))
def test_a_file_that_was_cut_short_is_damaged(path, length):
    path.write_bytes(VERSION_1.read_bytes()[:length])
    with pytest.raises(ValueError, match="damaged"):
        Game.load(path)
