from collections import Counter
from itertools import combinations
from zlib import crc32

import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from minesweeper_widget import Board, Game


def can_be_won(rules, board):
    """Play with perfect knowledge and no flood."""
    game = Game(rules, board=board, flood=False)
    safe = {(r, c) for r in range(board.rows) for c in range(board.cols)} - board.mines
    while [square for square in sorted(safe) if game.reveal(*square)]:
        pass
    return game.status == "won"


def is_fair(rules, board):
    return can_be_won(rules, board) and Game(rules, board=board).status == "playing"


@pytest.mark.parametrize(
    ("arguments", "size"),
    [
        ({}, (10, 10, 10)),
        ({"rules": "path"}, (20, 20, 50)),
        ({"level": "expert"}, (16, 30, 99)),
        ({"rules": "home", "rows": 8, "cols": 10}, (8, 10, 10)),
    ],
)
def test_default_sizes(arguments, size):
    board = Game(**arguments).board
    assert (board.rows, board.cols, len(board.mines)) == size


@given(st.integers(0, 999), st.integers(0, 19), st.integers(0, 3), st.integers(0, 4))
def test_the_first_reveal_is_safe_and_opens_where_there_is_room(seed, mines, row, col):
    game = Game("clear", rows=4, cols=5, mines=mines, seed=seed)
    before, opening = game.board, {(row, col), *game.board.neighbors(row, col)}
    game.reveal(row, col)
    assert game.status != "lost"
    assert len(game.board.mines) == mines
    assert before.mines - opening <= game.board.mines
    if mines <= 20 - len(opening):
        assert game.board.count(row, col) == 0


def test_any_first_click_and_a_given_board_can_lose_at_once():
    for game in Game(first_click="any"), Game("clear", board="*..."):
        game.reveal(*min(game.board.mines))
        assert game.status == "lost"


def test_layouts_are_equally_likely_after_the_first_reveal():
    seen = Counter()
    for seed in range(3000):
        game = Game(rows=2, cols=3, mines=2, seed=seed)
        game.reveal(0, 1)
        seen[game.board] += 1
    assert len(seen) == 10
    assert all(240 < times < 360 for times in seen.values())


@pytest.mark.parametrize("rules", ["path", "home"])
def test_every_fair_layout_is_equally_likely(rules):
    free = [(r, c) for r in range(3) for c in range(4) if (r > 1 or c > 1) and (r, c) != (2, 3)]
    layouts = (Board(3, 4, mines) for mines in combinations(free, 2))
    fair = {board for board in layouts if is_fair(rules, board)}
    games = (Game(rules, rows=3, cols=4, mines=2, seed=seed) for seed in range(150 * len(fair)))
    seen = Counter(game.board for game in games)
    assert set(seen) == fair
    assert all(105 < times < 195 for times in seen.values())


@hypothesis_settings(max_examples=25)
@given(st.sampled_from(["path", "home"]), st.integers(3, 8), st.integers(4, 9), st.data())
def test_boards_with_a_goal_are_fair_at_any_density(rules, rows, cols, data):
    way = max(rows, cols) - 2 if rules == "path" else rows + cols - 4
    most = rows * cols - 4 - way
    mines = data.draw(st.sampled_from([1, most // 2, most - 1, most]))
    board = Game(rules, rows=rows, cols=cols, mines=mines, seed=1).board
    assert len(board.mines) == mines
    assert is_fair(rules, board)


def test_one_mine_on_a_large_board_still_stops_the_flood():
    assert Game("home", rows=100, cols=100, mines=1, seed=1).status == "playing"


def test_a_board_too_full_for_a_way_still_has_its_mines():
    assert len(Game("home", rows=5, cols=5, mines=20).board.mines) == 20


def fingerprint(board):
    return crc32(board.to_text().encode())


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"rules": "classic"}, 734823202),
        ({"rules": "clear", "mines": 60}, 2442140680),
        ({"rules": "path"}, 3685883952),
        ({"rules": "home"}, 3685883952),
        ({"rules": "home", "mines": 300}, 4278747756),
        ({"rules": "home", "rows": 90, "cols": 90, "mines": 1}, 3792453815),
    ],
)
def test_a_seed_gives_the_same_board_in_every_release(arguments, expected):
    game = Game(seed=7, **arguments)
    game.reveal(4, 4)
    assert fingerprint(game.board) == expected
