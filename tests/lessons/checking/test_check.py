import random

import pytest

from minesweeper_widget.lessons import (
    FLAGGED,
    HIDDEN,
    Case,
    Exercise,
    check,
    count_neighbors,
    grids,
    progress,
)
from tests.cells import REVEAL, define
from tests.samples import SAMPLES, right_answers

WRAPS = next(source for _, label, source in SAMPLES if label == "wraps-around")
QUEUE = next(source for source in right_answers("reveal") if "popleft" in source)
REMEMBERS = next(s for name, label, s in SAMPLES if name == "reveal" and "remembers" in label)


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


def test_a_report_says_in_words_which_squares_differ():
    report = check(define(REVEAL.replace("!= HIDDEN", "== SHOWN")))
    says = 'The pictures differ in 1 square. At (0, 1): expected "flagged", yours "blank".'
    assert says in repr(report)
