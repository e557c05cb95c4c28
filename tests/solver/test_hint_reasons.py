"""Every word of a hint is checked against the board, over self-played games."""

import re
from random import Random

import pytest

from minesweeper_widget import Game, solver
from minesweeper_widget.model import RULES, Position
from minesweeper_widget.model.squares import around

from .playing import follow

SQUARE = r"\((\d+), (\d+)\)"


def explained_positions(rules, flags):
    """Yield (game, explanation) along games in which the player's own flags are of one kind."""
    for seed in range(8):
        game = Game(rules, rows=8, cols=9, mines=15, seed=seed, first_click="opening")
        rng = Random(seed)
        game.reveal(0, 0)
        while game.status == "playing" and len(game.moves) < 150:
            position = game.position()
            explanation = solver.explain(position)
            yield game, explanation
            hint, risks = explanation.hint, solver.probabilities(position)
            if flags == "none" or 0 < hint.risk < 1:
                safe = sorted(risks.keys() - game.board.mines, key=risks.get)
                if not any(game.reveal(*square) for square in safe):
                    break
            else:
                assert follow(game, hint)
            if flags != "none" and rng.random() < 0.3:
                square = rng.choice(position.marked("#F"))
                if flags == "wrong" or square in game.board.mines:
                    game.flag(*square)


def check_words(position, explanation):
    hint, mines, safe = explanation
    reason, counts = hint.reason, position.counts
    flagged, hidden = set(position.marked("F")), set(position.marked("#"))

    def near(square, squares):
        return squares.intersection(around(square))

    def need(number):
        return counts[number] - len(near(number, mines))

    def room(number):
        return near(number, (flagged | hidden) - mines - safe)

    for mark, row, col in re.findall(rf"he (\d|blank) at {SQUARE}", reason):
        assert counts[int(row), int(col)] == int(mark.replace("blank", "0"))
        assert (int(row), int(col)) in hint.because
    named = [(int(r), int(c)) for r, c in re.findall(rf"he (?:\d|blank) at {SQUARE}", reason)]
    if "flagged mine" in reason or "every mine is flagged" in reason:
        assert mines <= flagged
    if match := re.search(r"touches (?:(\d) flagged mines? and )?only (\d) hidden", reason):
        assert len(near(named[0], flagged)) == int(match[1] or 0)
        assert len(near(named[0], hidden)) == int(match[2]) == need(named[0])
    elif match := re.search(r"only (\d) squares? that could be mined", reason):
        assert len(near(named[0], (flagged | hidden) - safe)) == int(match[1]) == counts[named[0]]
    elif match := re.search(r"touches (a|\d|no) (flagged )?mine", reason):
        assert int(match[1].replace("a", "1").replace("no", "0")) == len(mines) == counts[named[0]]
        assert near(named[0], mines | {hint.square}) == mines | {hint.square}
    elif match := re.search(r"needs (\d) .*only (\d) of them .*leaves (\d) .* for (\d)", reason):
        b, a = named[:2]
        own = room(b).difference(around(a))
        assert list(map(int, match.groups())) == [need(b), need(a), need(b) - need(a), len(own)]
        assert hint.square in own
    elif match := re.search(r"needs at least (\d)", reason):
        b, a = named[:2]
        assert int(match[1]) == need(b) - len(room(b).difference(around(a))) == need(a)
        assert hint.square in room(a).difference(around(b))
    else:
        assert re.search("no way to satisfy|total|rules never|safest guess", reason)


@pytest.mark.parametrize("flags", ["none", "right", "wrong"])
@pytest.mark.parametrize("rules", RULES)
def test_a_reason_is_true_and_can_be_checked_on_the_board(rules, flags):
    checked = 0
    for game, explanation in explained_positions(rules, flags):
        hint, mines, safe = explanation
        position = game.position()
        risks = solver.probabilities(position)
        assert hint.risk == risks[hint.square]
        assert all(risks[square] == 1 for square in mines)
        assert all(risks[square] == 0 for square in safe)
        check_words(position, explanation)
        assert "more numbers" not in hint.reason
        if "total" not in hint.reason:
            assert mines <= game.field.flagged, "a mine is flagged before a reason uses it"
            assert not safe or game.rules.reach, "a safe square is shown before a reason uses it"
        checked += 1
    assert checked > 30


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1#1#", "The 1 at (0, 0) touches only 1 hidden square, so (0, 1) must be a mine."),
        ("1F1#", "The 1 at (0, 2) already touches a flagged mine at (0, 1), so (0, 3) is safe."),
        ("1F2#", "The 2 at (0, 2) touches 1 flagged mine and only 1 hidden square, so (0, 3) must"),
        ("1F1F", "The flag at (0, 1) is right because of the 1 at (0, 0)."),
    ],
)
def test_a_hint_is_one_step_from_what_is_on_the_board(text, reason):
    *_, words, _ = solver.hint(Position.from_text(text, mines=2 if "2" in text else 1))
    assert reason in words


def test_a_flag_that_is_not_proved_is_not_used():
    hint, mines, _ = solver.explain(Position.from_text("F1#", mines=1))
    assert (hint.risk, mines) == (0.5, set())
