"""Runaway code is stopped, with its source at hand or without."""

import linecache
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from minesweeper_widget.lessons import trace
from minesweeper_widget.lessons.guard import AskedForInput, Guard, Runaway, Watch
from tests.cells import define

RUNAWAYS = {
    "loop": "def f():\n n = 0\n while n < 1:\n  m = n",
    "one-line loop": "def f():\n while True: pass",
    "recursion": "def f():\n f()",
    "prints": "def f():\n while True:\n  print('again' * 50)",
    "swallows": "def f():\n while True:\n  try:\n   while True:\n    pass\n  except:\n   pass",
    "swallows recursion": "def f():\n for _ in range(8):\n  try:\n   f()\n  except:\n   pass",
    "retries": "def f():\n try:\n  f()\n except BaseException:\n  f()",
    "finally": "def f():\n while True:\n  try:\n   f()\n  finally:\n   continue",
    "helper": "def g():\n while True: pass\ndef f():\n g()",
    "nested": "def f():\n def g():\n  while True: pass\n g()",
    "closure": "def m():\n def g():\n  while n: pass\n n = 1\n return lambda: g()\nf = m()",
    "method": "class A:\n def go(self):\n  while True: pass\ndef f():\n A().go()",
    "cached": "import functools\n@functools.cache\ndef g():\n while True: pass\ndef f():\n g()",
    "comprehension": "import itertools\ndef f():\n return [n for n in itertools.count() if n < 0]",
    "generator": "def g():\n while True:\n  yield 0\ndef f():\n return sum(g())",
    "lambda": "g = lambda: g()\ndef f():\n g()",
}
both_ways = pytest.mark.parametrize("keep_source", [True, False], ids=["source", "sourceless"])


@both_ways
@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("name", RUNAWAYS)
def test_runaway_code_is_stopped_and_everything_is_put_back(name, keep_source):
    function = define(RUNAWAYS[name], "f", keep_source)
    before = (sys.gettrace(), sys.getrecursionlimit(), sys.stdout, function.__code__)
    names = set(function.__globals__)
    outcome = Guard(function).run(watch=Watch(steps=20_000))
    assert isinstance(outcome.error, Runaway)
    assert len(outcome.printed) <= 20_000
    assert (sys.gettrace(), sys.getrecursionlimit(), sys.stdout, function.__code__) == before
    assert set(function.__globals__) == names


@both_ways
@pytest.mark.parametrize("name", ["prints", "swallows", "swallows recursion"])
def test_a_stopped_trace_keeps_its_steps(name, keep_source):
    run = trace(define(RUNAWAYS[name], "f", keep_source))
    assert isinstance(run.error, Runaway)
    assert len(run.steps) > 1000
    assert run.steps[-1].event == "error"


@both_ways
def test_another_tracer_is_put_back(keep_source):
    def debugger(frame, event, value):
        return None

    previous = sys.gettrace()
    sys.settrace(debugger)
    try:
        trace(define(RUNAWAYS["recursion"], "f", keep_source))
        assert sys.gettrace() is debugger
    finally:
        sys.settrace(previous)


def test_it_works_off_the_main_thread():
    with ThreadPoolExecutor() as pool:
        outcome = pool.submit(Guard(define(RUNAWAYS["recursion"])).run).result()
    assert isinstance(outcome.error, RecursionError)


@both_ways
def test_input_and_exit_are_caught(keep_source):
    asks = define("def f():\n try:\n  input()\n except:\n  pass", keep_source=keep_source)
    assert isinstance(Guard(asks).run().error, AskedForInput)
    exits = define("def f():\n exit()", keep_source=keep_source)
    assert isinstance(Guard(exits).run().error, SystemExit)


def test_an_error_names_the_students_line():
    function = define("def f():\n x = 1\n return random.choice([])")
    assert str(Guard(function).run().place) == "line 3 of f: return random.choice([])"


def test_source_that_was_edited_since_is_not_run():
    function = define("def f():\n return 1 < 1")
    linecache.cache[function.__code__.co_filename][2][1] = " return 1 <= 1"
    assert Guard(function).run().value is False


def test_printing_to_stderr_is_captured_too(capsys):
    outcome = Guard(define("import sys\ndef f():\n print('x', file=sys.stderr)")).run()
    assert (outcome.printed, capsys.readouterr().err) == ("x\n", "")
