"""A right answer with one small change passes only if it is still right."""

import random
from copy import deepcopy

import pytest

from minesweeper_widget import Board
from minesweeper_widget.lessons import (
    EXERCISES,
    FLAGGED,
    HIDDEN,
    SHOWN,
    check,
    grids,
)
from minesweeper_widget.lessons.guard import Guard, Watch
from tests.cells import define
from tests.samples import mutants, right_answers

pytestmark = pytest.mark.slow


def fresh_arguments(exercise, rng):
    """Return arguments drawn with no regard to the checker's own cases."""
    rows, cols = rng.randint(1, 6), rng.randint(1, 6)
    share = rng.choice([0.05, 0.15] if exercise == "reveal" else [0.2, 0.5])
    mined, state = grids(
        Board.random(rows, cols, int(rows * cols * share), seed=rng.getrandbits(32))
    )
    row, col = rng.choice([(r, c) for r in range(rows) for c in range(cols) if not mined[r][c]])
    for r in range(rows):
        for c in range(cols):
            odds = {"is_won": [FLAGGED if mined[r][c] else SHOWN] * 20, "reveal": [HIDDEN] * 9}
            others = [HIDDEN, FLAGGED] if exercise == "reveal" else [HIDDEN, FLAGGED, SHOWN]
            state[r][c] = rng.choice(odds.get(exercise, [HIDDEN] * 3) + others)
    if exercise == "reveal":
        state[row][col] = HIDDEN
    if exercise in ("blob_size", "count_neighbors"):
        row, col = rng.randrange(rows), rng.randrange(cols)
    values = {"mined": mined, "state": state, "row": row, "col": col}
    return [values[name] for name in EXERCISES[exercise].parameters]


def differs_from_reference(function, exercise):
    rng, guard = random.Random(1), Guard(function)
    for _ in range(300):
        theirs = fresh_arguments(exercise, rng)
        ours = deepcopy(theirs)
        outcome, expected = guard.run(theirs, Watch(300_000)), EXERCISES[exercise].reference(*ours)
        if outcome.error or theirs != ours or (expected is not None and outcome.value != expected):
            return True
    return False


@pytest.mark.parametrize("exercise", sorted(EXERCISES.keys() - {"place_mines", "square_at"}))
def test_no_mutant_passes_that_is_wrong_on_other_boards(exercise):
    functions = [define(source, exercise) for source in mutants(right_answers(exercise)[0])]
    reports = {function: check(function) for function in functions}
    assert not any("checker itself" in repr(report) for report in reports.values())
    survivors = [function for function in functions if reports[function].passed]
    assert len(survivors) < len(functions) / 2
    assert not any(differs_from_reference(function, exercise) for function in survivors)
