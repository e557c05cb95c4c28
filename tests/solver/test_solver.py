import re
from itertools import combinations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from minesweeper_widget import Game, solver
from minesweeper_widget.model import RULES, Position
from minesweeper_widget.model.routes import has_safe_way
from minesweeper_widget.model.squares import around

from .playing import follow, tangled


def brute_force(position, numbers=None, any_total=False):
    """Return every layout that fits, by trying them all."""
    safe = position.rules.never_mined(position.rows, position.cols)
    hidden = [square for square in position.marked("#F") if square not in safe]
    counts = {s: n for s, n in position.counts.items() if numbers is None or s in numbers}
    totals = range(len(hidden) + 1) if any_total else [position.mines]
    layouts = (set(mines) for total in totals for mines in combinations(hidden, total))
    return [m for m in layouts if all(len(m & set(around(s))) == n for s, n in counts.items())]


@st.composite
def games(draw):
    """A small game under any rules, with scattered squares shown and flags right or wrong."""
    rows, cols = draw(st.sampled_from([(3, 4), (2, 7), (4, 4), (5, 3), (1, 9)]))
    rules, seed = draw(st.sampled_from(sorted(RULES))), draw(st.integers(0, 999))
    mines = draw(st.integers(1, rows * cols // 3))
    game = Game(rules, rows=rows, cols=cols, mines=mines, seed=seed, flood=False)
    rng = draw(st.randoms(use_true_random=False))
    for _ in range(draw(st.integers(0, 14))):
        square = rng.randrange(rows), rng.randrange(cols)
        if rng.random() < 0.15:
            game.flag(*square)
        elif square not in game.board.mines:
            game.reveal(*square)
    if game.status != "playing":
        game.undo()
    return game


@settings(max_examples=300)
@given(games())
def test_probabilities_are_those_of_brute_force(game):
    position = game.position()
    layouts = brute_force(position)
    share = {s: sum(s in m for m in layouts) / len(layouts) for s in position.marked("#F")}
    assert solver.probabilities(position) == share


@settings(max_examples=300)
@given(
    st.lists(st.text("####F.1123", min_size=4, max_size=4), min_size=1, max_size=3),
    st.integers(0, 4),
)
def test_a_position_is_refused_exactly_when_no_layout_fits(lines, mines):
    position = Position.from_text(lines, mines)
    if brute_force(position):
        assert sum(solver.probabilities(position).values()) == pytest.approx(mines)
    else:
        for ask in solver.probabilities, solver.hint:
            with pytest.raises(ValueError, match=r"\(\d, \d\)|total"):
                ask(position)


@settings(max_examples=300)
@given(games())
def test_a_hint_is_legal_true_and_rests_on_its_numbers(game):
    assume(not game.setup.goal or has_safe_way(game.setup, game.board.mines))
    position = game.position()
    hint, used_mines, _ = solver.explain(position)
    assert hint == solver.hint(position)
    assert hint.risk == solver.probabilities(position)[hint.square]
    assert str(hint.square) in hint.reason
    if hint.risk in (0, 1) and "total" not in hint.reason and len(position.marked("#F")) < 11:
        layouts = brute_force(position, hint.because, any_total=True)
        flags = {s for s in position.marked("F") if solver.probabilities(position)[s] == 1}
        given = flags if hint.reason.count("This uses") else used_mines
        assert {hint.square in mines for mines in layouts if given <= mines} == {bool(hint.risk)}
    assert (hint.action == "unflag") == (hint.square in game.field.flagged)
    assert follow(game, hint)


@pytest.mark.parametrize(
    ("text", "mines", "square", "action", "words"),
    [
        ("1F1#", 1, (0, 3), "reveal", "The 1 at (0, 2) already touches a flagged mine at (0, 1)"),
        ("1##", 1, (0, 1), "flag", "touches only 1 hidden square"),
        ("1F1F", 1, (0, 3), "unflag", "The flag at (0, 3) is wrong"),
        ("####/11##", 2, (0, 2), "reveal", "in the squares that it shares with the 1 at (1, 1)"),
        ("1F##", 1, (0, 2), "reveal", "every mine is flagged"),
        ("F1#", 1, (0, 2), "reveal", "a risk of 50%"),
        ("#1###/#####/#####", 2, (0, 4), "reveal", "a risk of 11%"),
    ],
)
def test_the_simplest_reason_is_given(text, mines, square, action, words):
    hint = solver.hint(Position.from_text(text, mines))
    assert (hint.square, hint.action) == (square, action)
    assert words in hint.reason


def test_some_hints_need_several_numbers():
    reasons = []
    for seed in range(12):
        game = Game("clear", rows=9, cols=9, mines=18, seed=seed)
        while game.status == "playing":
            follow(game, hint := solver.hint(game.position()))
            reasons.append(hint.reason)
    assert any(re.match("There is no way to satisfy the", reason) for reason in reasons)


def test_a_walled_off_goal_has_no_hint():
    with pytest.raises(ValueError, match="No safe move is left"):
        solver.hint(Position.from_text(".1F##", 1, "path"))


def test_hints_head_for_the_goal():
    game = Game("home", board=["." * 12] * 9, flood=False)
    while game.status == "playing":
        follow(game, solver.hint(game.position()))
    assert len(game.moves) == 8 + 11


def test_a_given_board_may_have_a_mine_where_random_ones_never_do():
    game = Game("home", board=".*./.../...")
    assert solver.probabilities(game.position())[0, 1] == pytest.approx(1 / 3)


def test_a_tangled_position_is_refused_but_still_gets_a_simple_hint():
    position = tangled().position()
    with pytest.raises(solver.TooTangled):
        solver.probabilities(position)
    assert solver.hint(position).risk in (0, 1)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("rows", "cols", "mines"), [(4, 5, 4), (9, 9, 10), (8, 12, 28)])
@pytest.mark.parametrize("flood", [True, False])
def test_hints_alone_win_a_no_guess_board(rules, rows, cols, mines, flood):
    for seed in range(3):
        board = solver.no_guess_board(rows, cols, mines, start=(1, 3), rules=rules, seed=seed)
        assert len(board.mines) == mines
        game = Game(rules, board=board, flood=flood)
        if game.setup.start:
            assert game.status == "playing"
        else:
            game.reveal(1, 3)
        while game.status == "playing":
            hint = solver.hint(game.position())
            assert hint.risk in (0, 1)
            assert follow(game, hint)
        assert game.status == "won"


def test_a_dense_no_guess_board_repeats_by_seed():
    first, again, other = (solver.no_guess_board(16, 30, 170, (8, 8), seed=s) for s in (1, 1, 2))
    assert first == again != other


def test_impossible_no_guess_settings_are_refused():
    with pytest.raises(ValueError, match="Found no 2×2 board"):
        solver.no_guess_board(2, 2, 1, start=(0, 0))
    with pytest.raises(IndexError):
        solver.no_guess_board(5, 5, 1, start=(5, 0))
