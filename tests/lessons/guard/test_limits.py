"""A verdict depends on what the code does, and never on how busy the machine is."""

import signal
import sys
import threading
import time

import numpy as np
import pytest
from ipycanvas import Canvas, hold_canvas

from minesweeper_widget import Minesweeper
from minesweeper_widget.lessons import Case, Exercise, check, grids, play, show, trace, walk
from minesweeper_widget.lessons.guard import Guard, TooSlow, Waits, Watch
from tests.cells import REVEAL, define
from tests.samples import SAMPLES, right_answers

DUPLICATES = next(source for _, label, source in SAMPLES if label == "duplicates")
needs_timers = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix's timer signals")


def with_first_line(source, line):
    head, body = source.split("def place_mines(rows, cols, n):\n")
    indent = body[: len(body) - len(body.lstrip())]
    return f"import time\n{head}def place_mines(rows, cols, n):\n{indent}{line}\n{body}"


@pytest.mark.slow
@needs_timers
@pytest.mark.parametrize("tool", ["check", "trace", "play"])
def test_a_pause_of_the_machine_changes_nothing(tool):
    reveal, empty = define(REVEAL), ["." * 20] * 20
    tools = {
        "check": lambda: check(reveal).passed,
        "trace": lambda: trace(reveal, *grids(empty), 0, 0).error is None,
        "play": lambda: len(play(board=empty, reveal=reveal).game.reveal(0, 0)) == 400,
    }
    real_sleep, pauses = time.sleep, []

    def pause(number, frame):
        if frame.f_code.co_name == "reveal" and "<cell" in frame.f_code.co_filename and not pauses:
            pauses.append(frame.f_lineno)
            real_sleep(3.2)

    previous = signal.signal(signal.SIGALRM, pause)
    signal.setitimer(signal.ITIMER_REAL, 0.0001, 0.0001)
    try:
        assert tools[tool]()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
    assert pauses


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("import time\ndef f():\n while True:\n  time.sleep(0.01)", Waits),
        ("from time import sleep as nap\ndef f():\n nap(3600)", Waits),
        ("import queue\ndef f():\n queue.Queue().get()", Waits),
        ("import threading\ndef f():\n while True:\n  threading.Event().wait(0.01)", Waits),
        ("def f():\n while True:\n  sum(range(100_000))", TooSlow),
    ],
)
def test_waiting_is_told_from_computing(source, reason):
    outcome = Guard(define(source)).run(watch=Watch(seconds=0.1))
    assert type(outcome.error) is reason


def test_an_answer_that_sleeps_is_told_just_that():
    source = with_first_line(right_answers("place_mines")[0], "time.sleep(0.5)")
    report = check(define(source, "place_mines"))
    assert (report.passed, report.mistake) == (False, None)
    assert "waiting" in report.message
    assert "never end" not in repr(report)


def test_no_mistake_is_named_from_a_run_that_was_cut_short():
    report = check(define(with_first_line(DUPLICATES, "time.sleep(0.01)"), "place_mines"))
    assert report.mistake is None
    assert "should place 2 mines, but placed 1" in report.message


@pytest.mark.parametrize(
    "growth", ["row += row", "row = row + row", "grid += grid", "text += text", "grid[0] *= 2"]
)
def test_runaway_growth_has_its_own_sentence(growth):
    function = define(f"""
    def toggle_flag(grid, i, cols):
        row, text = grid[0], "*"
        while i <= cols:
            {growth}
    """)
    exercise = Exercise(
        define("def f(grid, i, cols): pass"), lambda: [Case(([[0]], 0, 1))], "", changes="grid"
    )
    assert "too much memory" in repr(check(function, exercise))
    w = walk(function, [[0]], 0, 1)
    w.go("last")
    assert "too much memory" in w.sentence


@pytest.mark.parametrize("slots", ["", "__slots__ = ('inner',)"])
def test_a_method_of_what_is_passed_in_is_guarded(slots):
    source = f"""
    class Spinner:
        def go(self):
            while True:
                pass
    class Box:
        {slots}
        def __init__(self):
            self.inner = {{Spinner()}}
    def f(box):
        return min(box.inner).go()
    """
    f = define(source)
    box = f.__globals__["Box"]()
    assert "may never end" in str(trace(f, box).error)
    report = check(f, Exercise(lambda box: 1, lambda: [Case((box,))], ""))
    assert "line 3 of go" in report.message


@pytest.mark.parametrize("inside", ["pass", "sys.setrecursionlimit(10**6)"])
def test_endless_generators_are_stopped_under_a_raised_recursion_limit(inside):
    f = define(f"import sys\ndef g():\n yield from g()\ndef f():\n {inside}\n return list(g())")
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(10**6)
    try:
        assert isinstance(trace(f).error, RecursionError)
        assert sys.getrecursionlimit() == 10**6
    finally:
        sys.setrecursionlimit(limit)


def test_a_walk_keeps_only_both_ends_of_an_endless_run():
    w = walk(define("def f(grid):\n while True:\n  grid[0][0] += 1"), [[0]])
    assert len(w.trace.steps) == 5001
    w.go("last")
    assert "95,000 steps before this one are left out" in w.sentence
    assert w.trace.grids_at(5000)[0][0, 0] == 50_000


def canvas_draws():
    canvas, sent = Canvas(), []
    manager = canvas._canvas_manager
    manager.send = lambda *message, **_: sent.append(message)
    try:
        canvas.fill_rect(0, 0, 1, 1)
    finally:
        del manager.send
    return bool(sent)


def test_a_stop_inside_the_students_own_hold_lets_canvases_draw_again():
    f = define("def f():\n with hold_canvas():\n  while True:\n   pass")
    f.__globals__["hold_canvas"] = hold_canvas
    trace(f)
    assert canvas_draws()


def interrupted_at(work, moment):
    """Press Interrupt as the given function call begins. Return whether it came to that."""
    calls = 0

    def count(frame, event, value):
        nonlocal calls
        calls += event in ("call", "c_return")
        if calls == moment and not frame.f_code.co_name.startswith("<"):
            raise KeyboardInterrupt

    try:
        sys.setprofile(count)
        work()
    except KeyboardInterrupt:
        pass
    finally:
        sys.setprofile(None)
    return calls >= moment


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("tool", ["check", "trace"])
def test_an_interrupt_at_any_moment_leaves_nothing_behind(tool):
    f = define("seen = [1]\ndef f():\n seen.append(2)\n return 1")
    exercise = Exercise(lambda: 1, lambda: [Case(())], "")
    work = {"check": lambda: check(f, exercise), "trace": lambda: trace(f)}[tool]

    def state():
        shared = sys.stdout, sys.stderr, sys.getrecursionlimit(), sys.setrecursionlimit
        names = set(f.__globals__), f.__globals__["seen"].copy()
        return shared, time.sleep, threading.Condition.wait, f.__code__, names

    work()
    before, moment = state(), 1
    while interrupted_at(work, moment):
        assert state() == before
        moment += 1
    assert moment > 200
    other = threading.Thread(target=Guard(f).run, daemon=True)
    other.start()
    other.join(30)
    assert not other.is_alive()  # as it would be, waiting for a lock that was left held


def test_an_interrupt_while_drawing_lets_canvases_draw_again():
    game = Minesweeper(board="..*").game
    moment = 1
    while interrupted_at(lambda: game.flag(0, 2), moment):
        assert canvas_draws()
        moment += 13
    assert moment > 200


def test_a_cached_function_can_be_walked_again():
    fib = define("from functools import cache\n@cache\ndef f(n):\n return n and f(n - 1) + 1")
    fib(3)
    assert [walk(fib, 3).trace.calls for _ in range(2)] == [4, 4]


@pytest.mark.parametrize(
    "grid", ["[np.zeros(2, bool), np.zeros(2, bool)]", "[[False, False], np.zeros(2, bool)]"]
)
def test_numpy_rows_inside_a_list_are_followed(grid):
    f = define(f"""
    import numpy as np
    def f():
        grid = {grid}
        grid[1][0] = True
        grid.append([np.zeros(2), False])
    """)
    w = walk(f)
    assert next(write.square for step in w.trace.steps for write in step.writes) == (1, 0)
    assert repr(show([np.array([True, False])])) == "* ."


def test_a_right_answer_may_show_its_board_in_every_call():
    reveal = define(REVEAL.replace("    if not (0", "    show(mined, state)\n    if not (0"))
    reveal.__globals__["show"] = show
    assert check(reveal).passed
