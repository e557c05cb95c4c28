"""What a walk says and draws is what really happened, however the code keeps its data."""

import re

import pytest

from minesweeper_widget import Game
from minesweeper_widget.lessons import grids, show, show_order, trace, walk
from minesweeper_widget.lessons.stepping.board_at_step import BoardAtStep
from minesweeper_widget.lessons.stepping.tree import CallTree
from tests.cells import REVEAL, define

from .floods import FLOODS, NEIGHBORS
from .reading import sentences

TEXT, START = ("....*", ".....", "*...."), (0, 2)


def marked(tiles, mark):
    return {square for square, tile in tiles.items() if mark in tile.marks}


def run_of(name):
    return trace(define(NEIGHBORS + FLOODS[name], "flood"), TEXT, *START)


def labels(run):
    svg = CallTree(run, fold=True).shapes(len(run.steps), run.all_calls[0]).svg()
    return [text.replace("&#x27;", "'") for text in re.findall(r">([^<]+)</text>", svg)]


@pytest.mark.parametrize("name", FLOODS)
def test_a_flood_is_drawn_as_it_runs(name):
    run = run_of(name)
    boards, opened = BoardAtStep(run), []
    for number, step in enumerate(run.steps):
        squares = [write.square for write in step.writes]
        squares += [edit.square for edit in step.edits if edit.name == "self.dug" and edit.square]
        if squares:
            assert marked(boards.tiles(number), "current") == set(squares)
            opened += squares
    assert run.error is None
    assert marked(boards.tiles(0), "current") == {START}
    assert sorted(opened) == sorted(Game("clear", board="/".join(TEXT)).reveal(*START))
    last = boards.tiles(len(run.steps) - 1)
    assert {square for square in last if last[square].mine} == {(0, 4), (2, 0)}


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("a class with a set", "adds (0, 2) to self.dug"),
        ("cell objects", "sets board[0][2].open to True"),
        ("a deque and a helper", "push(…, 0, 1) adds (0, 1) to queue"),
        ("a dictionary", "sets board[0, 2] to 'o'"),
    ],
)
def test_a_change_is_told_even_when_folded(name, words):
    w = walk(define(NEIGHBORS + FLOODS[name], "flood"), TEXT, *START, by="call", fold=True)
    assert words in " ".join(sentences(w))


CHANGER = """
import heapq, numpy, operator
from collections import defaultdict, deque
class Box:
    def __init__(self):
        self.n, self.items, self.table = 0, [3, 1], {{"k": [1]}}
        self.queue, self.seen, self.long = deque([1]), {{1}}, list(range(2000))
        self.array, self.counts = numpy.zeros(2), defaultdict(int)
        self.turns = iter("ab") if "turns" in {line!r} else ""
        if "later" in {line!r}:
            self.later = fill(self.items)
            next(self.later)
def fill(items):
    yield
    items.append(9)
def other(items):
    items.append(5)
total = 0
def act(box):
    global total
    {line}
def state(box):
    return repr(vars(box)), operator.length_hint(box.turns), total
def f():
    box = Box()
    before = state(box)
    act(box)
    return state(box) != before
"""
CHANGES = """box.n = 1; box.n += 1; del box.n; setattr(box, "n", 1); total += 1; box.items.sort()
box.items += [1]; box.items[0] = 7; del box.items[0]; box.items[:] = []; other(box.items)
box.table["k"].append(2); box.table["k"] += [2]; box.table.clear(); box.table.setdefault(1)
box.queue.popleft(); box.seen.add(2); box.seen |= {2}; box.long[5] = 0; box.long.pop()
box.array[0] = 1; box.array += 1; box.array.fill(1); box.counts[1]; next(box.turns)
heapq.heappush(box.items, 0); list(box.later); list(map(box.items.append, [1]))
(lambda: box.items.pop())(); [box.items.pop() for _ in "a"]; list.append(box.items, 1)
box.items.append(len(str(state(box)))); list(box.turns); [turn for turn in box.turns]"""
IDLE = "pass; box.seen.add(1); len(box.items); box.table.get(1); total += 0; box.items.index(1)"


@pytest.mark.parametrize("line", re.split("; |\n", f"{CHANGES}; {IDLE}"))
def test_only_a_call_that_changed_nothing_is_told_so(line):
    w = walk(define(CHANGER.format(line=line)))
    said = [text for text in sentences(w) if "act(…)" in text and "nothing" in text]
    assert w.trace.result == (line not in IDLE.split("; "))
    assert bool(said) != w.trace.result
    w.set(fold=True)
    assert any(w.trace.steps[n].call.name == "act" for n in w.stops) == w.trace.result


def test_what_a_helper_changed_is_not_told_as_its_callers_doing():
    source = """
    def f():
        count = 0
        def add():
            nonlocal count
            count += 1
        add()
        return count
    """
    said = " ".join(sentences(walk(define(source))))
    assert "add() sets count to 1" in said
    assert "f() now has 1 in count" in said


@pytest.mark.parametrize("name", ["a queue of lists", "a stack of (x, y)"])
def test_a_queue_stays_on_the_stack_and_is_marked(name):
    run = run_of(name)
    number = next(n for n, step in enumerate(run.steps) if step.frame.lists and step.test)
    assert re.search(r"[\[(](0, 2|2, 0)", str(run.steps[number].frame.locals))
    assert marked(BoardAtStep(run).tiles(number), "listed") == {START}


def test_a_queue_of_triples_is_let_go_as_a_grid():
    run = trace(define("def f():\n q = [[0, 0, 0], [1, 1, 1]]\n q.pop(0)\n return"))
    assert run.steps[-1].frame.locals["q"] == "[[1, 1, 1]]"


def test_show_order_numbers_only_the_board():
    flood = define(NEIGHBORS + FLOODS["a queue of lists"], "flood")
    assert repr(show_order([flood], ("..*",), 0, 0)) == "1 2 *"


def test_bools_beside_stars_are_not_mines():
    assert repr(show([[True, False]], [[".", "*"]])) == ". *"


def test_step_out_goes_to_the_first_stop_after_the_call():
    w = walk(define(REVEAL), *grids(".....*/....../....../*...*."), 1, 2, by="call", fold=True)
    for index in range(1, len(w.stops) - 1):
        w.index = index
        call = w.step.call
        w.go("out")
        assert w.stops[w.index - 1] <= call.last_step <= w.stops[w.index]


def test_a_negative_index_is_framed_and_shows_the_count_that_the_code_found():
    lines = REVEAL.splitlines()
    run = trace(define("\n".join(lines[:2] + lines[4:])), *grids("...../...../....*"), 0, 0)
    number = next(n for n, s in enumerate(run.steps) if s.writes and s.call.square == (-2, -2))
    tiles = BoardAtStep(run).tiles(number)
    assert (marked(tiles, "current"), tiles[1, 3].number) == ({(1, 3)}, 0)


def test_a_call_that_is_turned_away_at_the_edge_frames_nothing():
    run = trace(define(REVEAL), *grids("../.."), 0, 0)
    assert marked(BoardAtStep(run).tiles(run.all_calls[1].first_step), "current") == set()


def test_a_square_shows_what_the_students_own_count_found():
    run = trace(define("def count_neighbors(m, row, col):\n return 3" + REVEAL), *grids(".*"), 0, 0)
    assert BoardAtStep(run).tiles(len(run.steps) - 1)[0, 0].number == 3


def test_folding_keeps_calls_that_return_a_value():
    fib = define("def fib(n):\n return n if n < 2 else fib(n - 1) + fib(n - 2)")
    w = walk(fib, 5, by="call", fold=True)
    assert len(w.stops) == 2 * w.trace.calls == 30
    assert labels(w.trace)[:2] == ["(5) → 5", "(4) → 3"]


def test_the_tree_shows_the_choice_made():
    source = """
    def explore(grid, col):
        if col == 1:
            return 1
        for mark in "*-":
            grid[0][col] = mark
            explore(grid, col + 1)
    """
    assert labels(trace(define(source), [["#"]], 0)) == ["(0)", "'*' (1) → 1", "'-' (1) → 1"]


def test_a_grid_that_is_replaced_in_an_attribute_is_drawn_anew():
    source = """
    class Game:
        def __init__(self):
            self.state = [[HIDDEN, HIDDEN]]
    game = Game()
    def f():
        game.state = [[HIDDEN, FLAGGED]]
    """
    boards = BoardAtStep(trace(define(source)))
    assert [boards.tiles(number)[0, 1].ground for number in (0, 1)] == ["hidden", "flagged"]


def test_a_change_that_a_short_text_hides_is_not_told_as_no_change():
    w = walk(define("def f(text):\n text += 'x'\n return text"), "a" * 50)
    assert "nothing" not in " ".join(sentences(w))


def test_a_count_that_fails_part_way_keeps_its_own_square():
    count = define("""
    def count(mined, row, col):
        return [mined[row + r][col + c] for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]
    """)
    mined = grids("...../...../...../.....")[0]
    for square in [(row, col) for row in range(4) for col in range(5)]:
        assert marked(BoardAtStep(trace(count, mined, *square)).tiles(0), "current") == {square}


def test_a_waiting_call_shows_no_old_copy_of_a_shared_list():
    w = walk(define("def f(n, seen):\n seen.append(n)\n if n:\n  f(n - 1, seen)"), 2, [])
    while w.step.frame.locals["seen"] != "[2, 1, 0]":
        w.go("next")
    assert re.findall(r"seen=([^<]*)", w.children[0].view["stack"]) == ["[2, 1, 0]", "…", "…"]


def test_the_tree_of_an_endless_recursion_names_the_calls_that_are_waiting():
    endless = define(REVEAL.replace("!= HIDDEN", "== FLAGGED"))
    w = walk(endless, *grids(".."), 0, 0, by="call", fold=True)
    w.go("last")
    waiting = re.findall(r'class="waiting".*?>([^<]+)</text>', w.children[0].view["tree"])
    assert set(waiting) == {"(0, 0)", "(0, 1)"}
