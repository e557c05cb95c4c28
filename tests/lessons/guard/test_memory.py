"""`check`, `walk`, `trace` and `check_game` put back whatever a student's code keeps."""

import random
import sys

import pytest

from minesweeper_widget.lessons import Case, Exercise, check, check_game, trace, walk
from minesweeper_widget.lessons.guard import Guard, Memory
from tests.cells import define
from tests.whole_games import load, model_answer

IMPORTS = """
import array, collections, dataclasses, queue, types
import numpy as np
class Plain: pass
class Slotted: __slots__ = ("n", "__hidden")
@dataclasses.dataclass
class Data: n: int = 0
@dataclasses.dataclass(frozen=True, slots=True)
class Frozen: items: list
"""
CLOSURE = """
def make():
    n = 0
    def step():
        nonlocal n
        n += 1
        return n
    return step
step = make()
"""
EMPTY_CELL = CLOSURE.replace("n = 0", "n: int").replace(
    "n += 1", "try: n += 1\n        except NameError: n = 1"
)
OWN_LIST = """
class Stack(list):
    def clear(self): raise RuntimeError
    copy = extend = clear
a = Stack()
"""
# How it is set up, and the body of a function that returns 1 only the first time.
FORMS = {
    "global": ("n = 0", "global n; n += 1; return n"),
    "new global": ("", "global n; n = 2 if 'n' in globals() else 1; return n"),
    "deleted global": ("n = 1", "global n; m = globals().get('n', 2); n = 0; del n; return m"),
    "nonlocal": (CLOSURE, "return step()"),
    "empty cell": (EMPTY_CELL, "return step()"),
    "class attribute": ("class Count: n = 0", "Count.n += 1; return Count.n"),
    "new class attribute": ("", "Plain.n = getattr(Plain, 'n', 0) + 1; return Plain.n"),
    "deleted class attribute": (
        "Plain.n = 1",
        "m = getattr(Plain, 'n', 2); Plain.n = 0; del Plain.n; return m",
    ),
    "inherited list": ("Plain.a = []\nclass B(Plain): pass", "B.a.append(0); return len(B.a)"),
    "instance": ("a = Plain(); a.n = 0", "a.n += 1; return a.n"),
    "new attribute": ("a = Plain()", "a.n = getattr(a, 'n', 0) + 1; return a.n"),
    "slot": ("a = Slotted(); a.n = 0", "a.n += 1; return a.n"),
    "empty slot": ("a = Slotted()", "a.n = getattr(a, 'n', 0) + 1; return a.n"),
    "dataclass": ("a = Data()", "a.n += 1; return a.n"),
    "frozen dataclass": ("a = Frozen([])", "a.items.append(0); return len(a.items)"),
    "namespace": ("a = types.SimpleNamespace(n=0)", "a.n += 1; return a.n"),
    "function attribute": ("", "f.n = getattr(f, 'n', 0) + 1; return f.n"),
    "keyword default": ("def g(*, a=[]): a.append(0); return len(a)", "return g()"),
    "rebound default": ("def g(n=1): g.__defaults__ = (2,); return n", "return g()"),
    "bound method": ("a = [2] * 99 + [1]; take = a.pop", "return take()"),
    "subclass of list": (OWN_LIST, "a.append(0); return len(a)"),
    "deque": ("a = collections.deque(maxlen=5)", "a.append(0); return len(a)"),
    "queue": ("a = queue.Queue()", "a.put(0); return a.qsize()"),
    "Counter": ("a = collections.Counter(n=5)", "a['n'] += 1; return a['n'] - 5"),
    "defaultdict": ("a = collections.defaultdict(list)", "a[len(a)]; return len(a)"),
    "OrderedDict": (
        "a = collections.OrderedDict.fromkeys(range(1, 99))",
        "n = next(iter(a)); a.move_to_end(n); return n",
    ),
    "bytearray": ("a = bytearray()", "a.append(0); return len(a)"),
    "array": ("a = array.array('d', [0])", "a[0] += 1; return int(a[0])"),
    "NumPy": ("a = np.array([0, np.nan])", "a[0] += 1; return int(a[0])"),
    "NumPy view": ("a = np.zeros((2, 2), int).T[0]", "a[0] += 1; return int(a[0])"),
    "NumPy objects": ("a = np.array([Data()])", "a[0].n += 1; return a[0].n"),
    "NumPy shape": ("a = np.zeros(4)", "n = a.ndim; a.resize(2, 2); return n"),
    "NumPy size": ("a = np.zeros(0)", "a.resize(a.size + 1, refcheck=False); return a.size"),
    "far into a big global": (
        "a = [[[0]] for _ in range(21_000)]",
        "a[-1][0][0] += 1; return a[-1][0][0]",
    ),
}
ALWAYS_ONE = Exercise(lambda n: 1, lambda: [Case((n,)) for n in range(3)])


def function(setup, body):
    return define(f"{IMPORTS}{setup}\ndef f(_):\n    {body}")


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_memory_is_named_and_put_back(form):
    f = function(*FORMS[form])
    first, second = check(f, ALWAYS_ONE), check(f, ALWAYS_ONE)
    assert first.mistake == "remembers-between-calls"
    assert repr(first) == repr(second)
    assert (trace(f, 0).result, walk(f, 0).trace.result) == (1, 1)
    assert (f(0), f(0)) == (1, 2)


def test_a_students_own_module_is_put_back(tmp_path, monkeypatch):
    (tmp_path / "my_helpers.py").write_text("n = 0\nseen = []\nclass Count: n = 0")
    monkeypatch.syspath_prepend(tmp_path)
    body = "h.n += 1; h.Count.n += 1; h.seen.append(0); h.new = 1; return h.n"
    f = function("import my_helpers as h", body)
    helpers = sys.modules["my_helpers"]
    try:
        assert check(f, ALWAYS_ONE).mistake == "remembers-between-calls"
    finally:
        del sys.modules["my_helpers"]
    assert (helpers.n, helpers.Count.n, helpers.seen, hasattr(helpers, "new")) == (0, 0, [], False)


@pytest.mark.parametrize(
    "kind", ["random.Random", "np.random.default_rng", "np.random.RandomState"]
)
def test_a_generator_is_put_back_and_is_not_called_a_memory(kind):
    f, unused = (function(f"rng = {kind}(1)", "return rng.random()") for _ in range(2))
    first, second = check(f, ALWAYS_ONE), check(f, ALWAYS_ONE)
    assert (first.mistake, repr(first)) == (None, repr(second))
    assert trace(f, 0).result == f(0) == unused(0)


def test_two_generators_of_a_fair_answer_are_not_seeded_alike():
    source = """
    down, across = random.Random(), random.Random()
    def place_mines(rows, cols, n):
        mined = [[False] * cols for _ in range(rows)]
        while sum(map(sum, mined)) < n:
            mined[down.randrange(rows)][across.randrange(cols)] = True
        return mined
    """
    assert check(define(source)).passed


def test_a_trace_draws_new_random_numbers_however_they_are_imported():
    f = function("from random import randrange", "return randrange(10**9)")
    random.seed(0)
    assert trace(f, 0).result != trace(f, 0).result


@pytest.mark.parametrize(
    ("setup", "body", "read"),
    [
        ("a = [0]", "a[0] = 7; return a", lambda a: a[0]),
        ("a = np.zeros((2, 2))", "a[0, 0] = 7; return a[0]", lambda a: a[0]),
        ("a = bytearray(1)", "a[0] = 7; return {'a': a}", lambda d: d["a"][0]),
        ("a = Slotted()", "a.n = 7; return a", lambda a: a.n),
        ("a = Data()", "a.n = 7; return a, (n for n in [])", lambda pair: pair[0].n),
    ],
)
def test_a_traces_result_is_as_it_was_returned(setup, body, read):
    assert read(trace(function(setup, body), 0).result) == 7


def test_an_error_and_a_wrong_answer_are_as_they_were_made():
    assert str(trace(function("a = []", "a.append(7); raise ValueError(a)"), 0).error) == "[7]"
    assert check(function("a = [0]", "a[0] = 7; return a"), ALWAYS_ONE).failure.actual == [7]


def test_a_result_that_has_not_changed_is_not_copied():
    f = function("n = 0; a = Plain()", "global n; n += 1; return a")
    assert trace(f, 0).result is f.__globals__["a"]


@pytest.mark.parametrize(("setup", "place"), [("np.zeros(1)", "[0]"), ("Data()", ".n")])
def test_an_argument_that_is_also_a_global_stays_one_object(setup, place):
    f = function(f"a = {setup}", f"a{place} = 7; return _{place}")
    assert trace(f, f.__globals__["a"]).result == 7
    assert eval(f"a{place}", f.__globals__) == 0


def test_the_class_of_an_argument_is_put_back():
    f = function("Plain.seen = []", "_.seen.append(1)")
    trace(f, f.__globals__["Plain"]())
    assert f.__globals__["Plain"].seen == []


def test_check_game_leaves_no_new_attribute():
    counting = """
class Count: pass
real_click = click
def click(x, y, shift):
    Count.last = x, y
    real_click(x, y, shift)
"""
    functions = load(model_answer() + counting)
    assert check_game(*functions).passed
    assert not hasattr(functions[2].__globals__["Count"], "last")


def test_memory_lists_and_empties_its_holders():
    f = function("a, b = [1], {2}", "a.append(b)")
    a, b, memory = f.__globals__["a"], f.__globals__["b"], Memory(Guard(f))
    assert a in memory.holders() and (memory.sets(), memory.changed()) == ([b], [])
    f(0)
    assert memory.changed() == [a]
    memory.restore(emptying=[b])
    assert (a, b) == ([1], set())
