from xml.etree import ElementTree

import pytest

from minesweeper_widget import Board, Game, Minesweeper, Theme
from minesweeper_widget.view import THEMES, picture_of


def words(svg):
    return [node.text for node in ElementTree.fromstring(svg).findall(".//{*}text")]


def contrast(*colors):
    """Return the WCAG contrast ratio."""

    def luminance(color):
        parts = [byte / 255 for byte in bytes.fromhex(color[1:])]
        linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    dark, light = sorted(map(luminance, colors))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_each_count_has_its_own_readable_color(theme):
    assert len(set(theme.counts)) == 8
    assert min(contrast(color, theme.shown) for color in theme.counts) >= 4.5
    assert contrast(theme.hidden_ink, theme.hidden) >= 4.5


def test_a_blank_has_no_digit_and_the_end_has_a_banner():
    game = Game("clear", board="...*")
    game.reveal(0, 0)
    assert words(game._repr_svg_()) == ["1", "Winner!"]
    assert words(game.position()._repr_svg_()) == ["1"]
    assert words(game.board._repr_svg_()) == ["1"]


def test_no_picture_of_a_game_in_play_gives_away_a_mine():
    def pictures(board):
        widget = Minesweeper(board=board, show_mines=True)
        widget.game.flag(0, 0)
        return widget._repr_mimebundle_()["image/svg+xml"], widget.game._repr_svg_()

    assert pictures("*../...") == pictures(".../..*")


def test_handout_writes_a_b_and_a_theme_s_text_stays_text():
    game = Game(board="*.")
    game.flag(0, 0)
    assert words(picture_of(game, THEMES["handout"])) == ["B"]
    assert words(picture_of(game, Theme(flag_text="<b>&"))) == ["<b>&"]


@pytest.mark.parametrize("bad", [{"hidden": 'red"/><script>'}, {"counts": ["red"]}])
def test_a_bad_theme_is_refused(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        Theme(**bad)


def test_a_huge_board_shows_as_a_line_of_text():
    board = Board.random(101, 5, 1)
    assert (board._repr_svg_(), repr(board)) == (None, "<Board 101×5 with 1 mine>")


def test_a_game_that_was_given_up_does_not_say_boom():
    widget = Minesweeper(board="*.")
    widget.game.resign()
    assert words(widget.picture()) == ["Gave up"]
    widget.undo()
    widget.game.reveal(0, 0)
    assert words(widget.picture()) == ["Boom!"]


@pytest.mark.parametrize(
    ("arguments", "are_final"),
    [
        ({}, False),
        ({"first_click": "any"}, True),
        ({"first_click": "any", "no_guess": True}, False),
    ],
)
def test_giving_up_shows_no_mine_that_may_still_move(arguments, are_final):
    def picture(seed):
        widget = Minesweeper(seed=seed, **arguments)
        for col in range(10):
            widget.game.flag(0, col)
        widget.game.resign()
        assert ("Here are the mines" in widget.message) == are_final
        return widget.picture()

    assert (picture(1) != picture(2)) == are_final
