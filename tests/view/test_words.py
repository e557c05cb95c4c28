"""A board in words says what the eye sees, and no more."""

import pytest
from bs4 import BeautifulSoup

from minesweeper_widget import Game
from minesweeper_widget.view.shapes import MARKS
from minesweeper_widget.view.svg import picture_of
from minesweeper_widget.view.tiles import Tile, tiles_of
from minesweeper_widget.view.words import IN_A_GAME, board_table, describe, words_of


def test_every_mark_has_words_of_its_own():
    words = {describe(Tile("shown", marks=(mark,))) for mark in MARKS}
    assert len(words - {"blank"}) == len(MARKS)


@pytest.mark.parametrize(
    ("tile", "words"),
    [
        (Tile("shown", label="12"), "12"),
        (Tile("hidden", mine="plain"), "hidden, mine"),
        (Tile("exploded", mine="plain", marks=("differs",)), "shown mine, differs"),
        (Tile("shown", 2, marks=("goal",)), "shown, the goal"),
    ],
)
def test_a_tile_in_words(tile, words):
    assert describe(tile) == words


def test_a_games_words_do_not_depend_on_hidden_mines():
    games = Game(board="..*.."), Game(board="..*.*")
    for game in games:
        game.reveal(0, 0)
        words = words_of(tiles_of(game), IN_A_GAME)
        assert list(words.values()) == ["blank", "1", "hidden", "hidden", "hidden"]


def test_a_label_and_a_title_stay_text():
    table = BeautifulSoup(board_table("<i>", {(0, 0): "<b>"}), "html.parser")
    assert not table.find_all(["b", "i"])
    assert "<b>" in table.text and "<i>" in table.text


def test_the_largest_table_is_small_beside_its_picture():
    game = Game(rows=100, cols=100, mines=10)
    assert len(board_table("Board", words_of(tiles_of(game)))) < len(picture_of(game)) / 4
