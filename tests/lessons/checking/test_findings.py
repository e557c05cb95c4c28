"""A report points at the line, says what happened there, and says nothing that is not so."""

from dataclasses import replace

import pytest

from minesweeper_widget.lessons import EXERCISES, Case, Exercise, Mistake, check, grids
from tests.cells import REVEAL, define

COUNT = """
def count_neighbors(mined, row, col):
    total = 0
    for r in range(row - 1, row + 2):
        for c in range(col - 1, col + 2):
            if 0 <= r < len(mined) and 0 <= c < len(mined[0]):
                if mined[r][c] and (r, c) != (row, col):
                    total += 1
    return total
"""
BLOB = """
def blob_size(mined, row, col, seen=None):
    seen = set() if seen is None else seen
    if not (0 <= row < len(mined) and 0 <= col < len(mined[0])):
        return 0
    if (row, col) in seen or not mined[row][col]:
        return 0
    seen.add((row, col))
    total = 1
    for r, c in [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]:
        total += blob_size(mined, r, c, seen)
    return total
"""
PATH = """
def has_path(mined, row=0, col=0, trail=None):
    trail = trail or []
    if not (0 <= row < len(mined) and 0 <= col < len(mined[0])):
        return False
    if mined[row][col] or (row, col) in trail:
        return False
    trail.append((row, col))
    found = (row, col) == (len(mined) - 1, len(mined[0]) - 1)
    for r, c in [(row + 1, col), (row, col + 1), (row - 1, col), (row, col - 1)]:
        found = found or has_path(mined, r, c, trail)
    return found
"""
SHUFFLE = """
def place_mines(rows, cols, n):
    flat = [True] * n + [False] * (rows * cols - n)
    for i in range(len(flat)):
        j = random.randrange(i, len(flat))
        flat[i], flat[j] = flat[j], flat[i]
    return [flat[r * cols : (r + 1) * cols] for r in range(rows)]
"""
FLAG = """
def toggle_flag(state, row, col):
    if state[row][col] == HIDDEN:
        state[row][col] = FLAGGED
    elif state[row][col] == FLAGGED:
        state[row][col] = HIDDEN
"""
WON = """
def is_won(mined, state):
    for r in range(len(mined)):
        for c in range(len(mined[0])):
            if state[r][c] != (FLAGGED if mined[r][c] else SHOWN):
                return False
    return True
"""
REACH = """
def can_reveal(state, row, col):
    for r in range(max(row - 1, 0), min(row + 2, len(state))):
        for c in range(max(col - 1, 0), min(col + 2, len(state[0]))):
            if state[r][c] == SHOWN:
                return state[row][col] == HIDDEN
    return False
"""
PIXEL = "def square_at(x, y, size):\n    row = y // size\n    return row, x // size"


def broken(source, old, new, **names):
    assert old in source
    function = define(source.replace(old, new))
    function.__globals__.update(names)
    return check(function)


@pytest.mark.parametrize("source", [COUNT, BLOB, PATH, SHUFFLE, FLAG, WON, REACH, PIXEL, REVEAL])
def test_the_answers_are_right_before_they_are_broken(source):
    report = check(define(source))
    assert (report.passed, report.places) == (True, [])


@pytest.mark.parametrize(
    ("source", "old", "new", "line", "words"),
    [
        (COUNT, "0 <= r <", "r <", 5, "reads `mined[-1][0]`, which is (2, 0) in the bottom row"),
        (COUNT, "c < len(mined[0])", "c < len(mined)", 5, "`0 <= c < len(mined)` is `0 <= 1 < 1`"),
        (COUNT, "r < len(mined)", "r < ROWS", 5, "uses `ROWS`, which is 10, but this board has"),
        (COUNT, "col + 2", "col + 1", 4, "(0, 1) is never looked at"),
        (COUNT, "    total = 0\n", "", 7, "fails with UnboundLocalError"),
        (COUNT, " and (r, c) != (row, col)", "", 6, "the square itself, counts, but should not"),
        (REVEAL, "] = SHOWN", "] == SHOWN", 6, "only compares, and changes nothing"),
        (REVEAL, "!= HIDDEN", "== SHOWN or FLAGGED", 4, "tests `FLAGGED` by itself"),
        (REVEAL, "> 0:", "> 1:", 7, "Line 6 shows (0, 0), which is a mine"),
        (REVEAL, "  reveal(mined", "  return reveal(mined", 12, "returns at line 12"),
        (BLOB, "total += blob_size", "blob_size", 10, "makes a call and drops its answer"),
        (BLOB, "seen.add((row, col))", "mined[row][col] = False", 7, "changes `mined`"),
        (BLOB, "set() if seen is None else seen", "set()", 2, "anew in every call"),
        (PATH, "    return found", "    trail.pop()\n    return found", 11, "takes back what line"),
        (SHUFFLE, "randrange(i, ", "randrange(", 4, "makes a random choice"),
        (FLAG, "elif", "if", 4, "Line 5 undoes what an earlier line did"),
        (WON, "    return True", "        return True", 6, "(1, 0) is never looked at"),
        (REACH, "== SHOWN", "!= HIDDEN", 4, "does not tell FLAGGED from SHOWN at (0, 1)"),
        (PIXEL, "y // size", "y / size", 2, "sets `row` to 0.25"),
    ],
)
def test_the_first_place_is_the_broken_line(source, old, new, line, words):
    report = broken(source, old, new, ROWS=10)
    place = report.places[0]
    assert (place.line, place.function) == (line, report.exercise.name)
    assert place.text == source.replace(old, new).strip().splitlines()[line - 1].strip()
    assert words in place.says
    assert report.hint.count("?") == 1
    assert len(report.places) <= 3


def test_plain_text_and_html_both_mark_the_line():
    report = broken(COUNT, "0 <= r <", "r <")
    assert ">  5              if r < len(mined) and" in repr(report)
    assert "▶</span>  5</span>              if r &lt; len(mined)" in report._repr_html_()
    assert report.places[0].says in repr(report)


def test_the_walk_opens_at_the_step_that_the_report_speaks_of():
    step = broken(COUNT, "0 <= r <", "r <").walk().step
    assert (step.line, step.test, step.frame.locals["r"]) == (5, True, "-1")


def test_several_faults_are_taken_one_at_a_time():
    assert broken(COUNT, "col + 2", "col + 1").remark == ""
    twice = broken(COUNT.replace("total += 1", "total = 1"), "col + 2", "col + 1")
    assert "Fix this one first" in twice.remark


def test_no_line_is_blamed_that_the_run_does_not_tie_to_the_result():
    report = broken(COUNT, "return total", "return abs(total * total)")
    assert "not sure of the cause" in repr(report)
    assert "▶" not in report._repr_html_()


def test_a_name_needs_its_event_in_the_run():
    by_modulo = broken(COUNT, "if 0 <= r < len(mined) and", "r %= len(mined)\n            if")
    assert by_modulo.mistake is None  # it wraps around, but uses no index −1
    never_reset = COUNT.replace("total = 0", "total = 0\n    c = col - 2")
    loop = "while c <= col:\n            c += 1"
    assert broken(never_reset, "for c in range(col - 1, col + 2):", loop).mistake is None


def test_a_grid_of_stars_is_not_told_to_return():
    report = broken(SHUFFLE, "[True] * n", "['*'] * n")
    assert report.places[0].says == "'*' from line 2 ends up in the grid."
    assert "return" not in report.hint


def test_a_shuffle_that_is_only_slightly_unfair_fails():
    report = broken(SHUFFLE, "randrange(i, ", "randrange(")
    assert "gives this one 37% of the time, and each should come up 33%" in report.message


def test_a_generator_of_its_own_is_not_taken_for_a_bias():
    assert broken(SHUFFLE, "random.randrange", "random.SystemRandom().randrange").passed


def test_a_flag_on_a_number_must_stay():
    first = "    if count_neighbors(mined, row, col):\n        state[row][col] = SHOWN\n"
    report = broken(REVEAL, "    if state[row][col] !=", first + "    if state[row][col] !=")
    assert report.mistake == "opens-flags"


def test_a_pass_remarks_on_the_line_limit():
    padded = broken(REVEAL, "    for dr in", "    a = 1\n" * 4 + "    # no code\n\n    for dr in")
    assert padded.passed
    assert "It has 16 lines" in padded.remark
    assert "at most 15 lines" in padded.remark


def test_a_lecturers_own_exercise_gets_places():
    def mines_in_row(mined, row):
        return sum(mined[row])

    cases = [Case((grids(text)[0], 0)) for text in ("...", "*..", ".*.", "..*")]
    answer = """
    def mines_in_row(mined, row):
        total = 0
        for col in range(1, len(mined[row])):
            total += mined[row][col]
        return total
    """
    (place, *_) = check(define(answer), Exercise(mines_in_row, lambda: cases, "")).places
    assert place.says == (
        "(0, 0) is never looked at: the loop on line 3 gives `col` the values 1 and 2."
    )


def test_a_crash_of_the_checker_is_reported_as_ours():
    crashes = Mistake("crashes", "", "", lambda trials: 1 / 0)
    exercise = replace(EXERCISES["square_at"], mistakes=[crashes])
    report = check(define(PIXEL.replace("y //", "x //")), exercise)
    assert (report.verdict, report.places) == ("failed", [])
    assert "The checker itself failed, with ZeroDivisionError" in report.remark

    class Unjudgeable(Exercise):
        def overall(self, trials):
            raise KeyError("ours")

    report = check(define(PIXEL), Unjudgeable(exercise.reference, exercise.cases, ""))
    assert (report.verdict, report.passed) == ("not checked", False)
    assert "not a fault of your code" in report.message


def test_an_exercise_with_no_cases_is_refused():
    with pytest.raises(ValueError, match="has no cases"):
        check(define(PIXEL), replace(EXERCISES["square_at"], cases=list))


def test_a_flood_with_no_test_for_0_is_sent_to_its_test_and_not_its_call():
    report = check(define(REVEAL.replace("0 <= row <", "row <")))
    assert (report.mistake, report.places[0].line) == ("wraps-around", 2)
    assert "does not stop an index below 0" in report.places[0].says


@pytest.mark.parametrize("elsewhere", ["class Data:\n    n = 0", "n = 0"])
def test_what_is_remembered_is_not_put_down_to_another_variable_of_that_name(elsewhere):
    source = f"""{elsewhere}
def make():
    n = 0
    def count_neighbors(mined, row, col):
        nonlocal n
        for line in mined[max(row - 1, 0) : row + 2]:
            n += sum(line[max(col - 1, 0) : col + 2])
        n -= mined[row][col]
        return n
    return count_neighbors
"""
    report = check(define(source)())
    assert report.mistake == "remembers-between-calls"
    assert all(place.line > len(elsewhere.splitlines()) for place in report.places)
