import random
from copy import deepcopy

import pytest

from minesweeper_widget import Board
from minesweeper_widget.lessons import (
    EXERCISES,
    FLAGGED,
    HIDDEN,
    SHOWN,
    Case,
    Exercise,
    check,
    count_neighbors,
    grids,
    progress,
)
from minesweeper_widget.lessons.checking.progress import own_report
from minesweeper_widget.lessons.guard import Guard, Watch
from tests.cells import REVEAL, define
from tests.samples import SAMPLES, mutants, right_answers

WRAPS = next(source for _, label, source in SAMPLES if label == "wraps-around")
QUEUE = next(source for source in right_answers("reveal") if "popleft" in source)
REMEMBERS = next(s for name, label, s in SAMPLES if name == "reveal" and "remembers" in label)


@pytest.mark.parametrize(
    ("exercise", "label", "source"),
    SAMPLES,
    ids=[f"{name}-{label}-{n}" for n, (name, label, _) in enumerate(SAMPLES)],
)
def test_a_sample_answer_gets_its_label(exercise, label, source):
    report = own_report(
        EXERCISES[exercise], {exercise: define(source, exercise)}
    )  # as marking does
    assert ("right" if report.passed else report.mistake or "other") == label
    assert report.passed or report.hint
    assert "minesweeper_widget" not in repr(report) + report._repr_html_()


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


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("raise NotImplementedError()", "not started"),
        ("pass", "not started"),
        ("'''To do.'''\n ...", "not started"),
        ("return '0'", "returned '0' (a str), not a whole number"),
        ("print(0)", "prints, but returns nothing"),
        ("return int(input())", "calls input()"),
        ("exit()", "calls exit()"),
        ("while True: pass", "was stopped"),
        ("return mined[row][cl]", "See line 2 of count_neighbors: return mined[row][cl]"),
        ("mined[row][col] = False\n return given(mined, row, col)", "changes mined"),
    ],
)
def test_each_kind_of_slip_gets_its_own_sentence(body, words):
    function = define(f"def count_neighbors(mined, row, col):\n {body}")
    function.__globals__["given"] = count_neighbors
    report = check(function)
    assert not report.passed
    assert words in repr(report)


def test_the_signature_is_checked_and_extra_defaults_are_allowed():
    report = check(define("def square_at(x, y):\n return y, x"))
    assert "def square_at(x, y, size):" in report.hint
    assert check(define("def f(x, y, size, gap=0):\n return y // size, x // size"), "square_at")
    with pytest.raises(ValueError, match="Did you mean 'reveal'"):
        check(define("def reveel(mined, state, row, col): pass"))


def test_a_failure_shows_the_smallest_board_and_opens_in_walk():
    report = check(define(REVEAL.replace("!= HIDDEN", "== SHOWN")))
    assert report.mistake == "opens-flags"
    assert "Expected:\n[.]  F!\n\nYours:\n[.]  .!" in repr(report)
    assert report.walk().trace.grids_at(0)[1] == {(0, 0): HIDDEN, (0, 1): FLAGGED}


def test_a_random_failure_opens_in_walk_as_it_happened():
    source = next(source for _, label, source in SAMPLES if label == "duplicates")
    report = check(define(source, "place_mines"))
    assert report.walk().trace.result == report.failure.actual


def test_checking_twice_says_the_same_and_leaves_random_alone():
    random.seed(5)
    state = random.getstate()
    for function in (
        define(REMEMBERS, "reveal"),
        define(right_answers("place_mines")[0], "place_mines"),
    ):
        assert repr(check(function)) == repr(check(function))
    assert random.getstate() == state


def test_a_memory_filled_by_the_students_own_calls_is_still_named():
    reveal = define(REMEMBERS, "reveal")
    reveal(*grids(["." * 15] * 15), 0, 0)
    assert check(reveal).mistake == "remembers-between-calls"


def test_a_function_with_no_source_is_diagnosed_too():
    assert check(define(WRAPS, "count_neighbors", keep_source=False)).mistake == "wraps-around"


def test_a_pass_without_recursion_gets_a_remark():
    assert check(define(REVEAL)).remark == ""
    assert "no recursion" in check(define(QUEUE, "reveal")).remark


def test_a_students_text_stays_text():
    report = check(define("def has_path(mined):\n raise ValueError('<script>')"))
    assert "<script>" not in report._repr_html_()
    assert "&lt;script&gt;" in report._repr_html_()


def test_a_lecturers_own_exercise():
    def mines_in_row(mined, row):
        return sum(mined[row])

    exercise = Exercise(mines_in_row, lambda: [Case((grids("**./...")[0], 0))], "Add them up.")
    assert check(lambda mined, row: mined[row].count(True), exercise).passed
    assert check(lambda mined, row: len(mined[row]), exercise).hint == "Add them up."


def test_progress_gives_nothing_for_our_own_function():
    wrapper = define("def mine(m, r, c):\n return count_neighbors(m, r, c)")
    for function in count_neighbors, wrapper:
        assert not any(progress("game", {"count_neighbors": function}).reports)
    assert "1 of 3" in repr(progress("recursion", {"reveal": define(REVEAL)}))


def test_a_raise_line_left_below_the_answer_is_pointed_out():
    source = (
        "def toggle_flag(state, row, col):\n state[row][col] = FLAGGED\n raise NotImplementedError"
    )
    assert check(define(source)).hint.startswith("Delete that line")


def test_endless_recursion_points_at_the_call():
    report = check(define(REVEAL.replace("!= HIDDEN", "== FLAGGED")))
    assert "line 12 of reveal: reveal(mined, state, row + dr, col + dc)" in report.message
