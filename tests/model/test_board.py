from collections import Counter

import numpy as np
import pytest
from hypothesis import given

from minesweeper_widget import Board
from minesweeper_widget.model import Position

from .strategies import boards


@given(boards())
def test_text_round_trip(board):
    again = Board.from_text(board.to_text())
    assert again == board
    assert hash(again) == hash(board)


@given(boards())
def test_a_count_is_the_mines_at_distance_one(board):
    for row in range(board.rows):
        for col in range(board.cols):
            near = [m for m in board.mines if max(abs(m[0] - row), abs(m[1] - col)) == 1]
            assert board.count(row, col) == len(near)
            assert set(near) <= set(board.neighbors(row, col))


def test_neighbors_stop_at_the_edges():
    board = Board.from_text("..../..../....")
    assert [len(board.neighbors(*square)) for square in [(0, 0), (0, 1), (1, 1)]] == [3, 5, 8]


def test_a_board_cannot_be_changed():
    with pytest.raises(AttributeError):
        Board.from_text("*.").mines = frozenset()


def test_random_layouts_are_equally_likely():
    seen = Counter(Board.random(2, 3, 2, seed=seed, safe=[(0, 0)]) for seed in range(3000))
    assert len(seen) == 10
    assert all(240 < times < 360 for times in seen.values())


def test_numpy_integers_are_integers():
    board = Board.random(np.int64(3), np.int8(4), np.uint8(2), seed=np.int32(1))
    assert board == Board.random(3, 4, 2, seed=1)
    assert board.count(np.int64(1), np.int64(1)) == board.count(1, 1)


@pytest.mark.parametrize("square", [(-1, 0), (0, -1), (2, 0), (0, 3)])
def test_a_square_off_the_board_is_an_index_error(square):
    with pytest.raises(IndexError, match="off the 2×3 board"):
        Board.from_text(".../...").count(*square)


def test_a_position_is_read_and_written():
    position = Position.from_text("1##/1F#/.2#", mines=2, rules="clear")
    assert str(position) == "1##\n1F#\n.2#"
    assert position.counts == {(0, 0): 1, (1, 0): 1, (2, 0): 0, (2, 1): 2}


@pytest.mark.parametrize(
    ("text", "mines", "message"),
    [("1#/9#", 1, "'9' at line 2, column 1"), ("1#/#", 1, "Line 2 has 1"), ("##", 3, "not fit")],
)
def test_a_bad_position_is_refused(text, mines, message):
    with pytest.raises(ValueError, match=message):
        Position.from_text(text, mines=mines)
