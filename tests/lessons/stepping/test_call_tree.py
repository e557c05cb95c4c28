"""The call tree: whole at every step, in its pane, on the board and in words."""

import re
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper_widget.lessons import grids, predict, walk
from minesweeper_widget.lessons.stepping.tree import CallTree
from minesweeper_widget.lessons.stepping.tree_room import MOST_HEIGHT, MOST_WIDTH
from minesweeper_widget.view import THEMES
from minesweeper_widget.view.geometry import Circle
from minesweeper_widget.view.shapes import shapes_of
from minesweeper_widget.view.tiles import Tile
from tests.cells import REVEAL, define

LESSON = ".....*/....../....../*...*."
WITH_A_HELPER = """
def neighbors(state, row, col):
    found = []
    for r in range(max(0, row - 1), min(len(state), row + 2)):
        for c in range(max(0, col - 1), min(len(state[0]), col + 2)):
            found.append((r, c))
    return found

def reveal(mined, state, row, col):
    if state[row][col] == HIDDEN:
        state[row][col] = SHOWN
        if count_neighbors(mined, row, col) == 0:
            for r, c in neighbors(state, row, col):
                reveal(mined, state, r, c)
"""


def view(w):
    return w.children[0].view


def overlap(a, b):
    across = a.x < b.x + b.width and b.x < a.x + a.width
    return across and a.y < b.y + b.height and b.y < a.y + a.height


def shapes_at_each_call(w, fold):
    tree = CallTree(w.trace, fold)
    for number, step in enumerate(w.trace.steps):
        if step.event != "line" and not (fold and step.call in w.trace.idle_calls):
            yield step, tree.count(number), tree.shapes(number, step.call)


@pytest.mark.parametrize("fold", [True, False])
def test_the_lessons_tree_has_every_call_and_a_readable_way_at_every_step(fold):
    w = walk(define(REVEAL), *grids(LESSON), 1, 2)
    for step, count, shapes in shapes_at_each_call(w, fold):
        assert len(shapes.nodes) == count
        way = [node.text for node in shapes.nodes if node.kind in ("waiting", "current")]
        assert (len(way), all(way)) == (step.call.depth, True)
        assert all(node.text for node in shapes.nodes) or not fold


@settings(max_examples=12, deadline=None, derandomize=True)
@given(st.lists(st.text("....*", min_size=6, max_size=6), min_size=1, max_size=5), st.booleans())
def test_any_tree_fits_its_room_and_no_two_texts_overlap(rows, fold):
    w = walk(define(WITH_A_HELPER, "reveal"), *grids("/".join(["......", *rows])), 0, 0)
    for _, _, shapes in list(shapes_at_each_call(w, fold))[::7]:
        assert shapes.width <= MOST_WIDTH
        assert shapes.height <= MOST_HEIGHT
        with_text = [node for node in shapes.nodes if node.text]
        assert not any(overlap(a, b) for a, b in combinations(with_text, 2))
        assert with_text[0] == shapes.nodes[0]
        assert "current" in [node.kind for node in with_text]


def folded(source):
    return walk(define(source, "reveal"), *grids(LESSON), 1, 2, by="call", fold=True)


@pytest.mark.parametrize("adding", ["found.append((r, c))", "found += [(r, c)]", "yield r, c"])
def test_a_helper_that_lists_neighbors_folds_away(adding):
    w = folded(WITH_A_HELPER.replace("found.append((r, c))", adding))
    assert len(w.stops) == len(folded(REVEAL).stops) == 20


@pytest.mark.parametrize("start", ["found = KEPT", "found = []\n    found = KEPT"])
def test_a_helper_that_fills_an_outer_list_does_not_fold(start):
    source = WITH_A_HELPER.replace("found = []", start).replace("return found", "return found[-4:]")
    w = folded(f"KEPT = []{source}")
    assert not any(call.name == "neighbors" for call in w.trace.idle_calls)


def test_a_call_that_crashed_is_marked_in_the_drawing_and_in_words():
    source = "def f(n):\n    if n == 2:\n        return 1\n    return f(2) + 1 / n + f(n - 1)"
    w = walk(define(source), 1, by="call", fold=True)
    w.go("last")
    kinds = re.findall(r'<g class="(\w+)', view(w)["tree"])
    assert kinds == ["failed", "done", "failed", "done"]
    assert "(0) ✗" in view(w)["tree"]
    assert re.findall("<li>(.*?)</li>", view(w)["tree"])[1:3] == [
        "f(2), 2 deep, called by f(1), returned 1",
        "f(0), 2 deep, called by f(1), failed",
    ]


@pytest.mark.parametrize("by", ["line", "call"])
def test_step_out_never_lands_in_a_call_that_had_not_begun(by):
    fib = define("def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)")
    for w in walk(define(REVEAL), *grids("..*/..."), 0, 0, by=by), walk(fib, 4, by=by):
        for index in range(len(w.stops) - 1):
            w.index = index
            under_way = [frame.call for frame in w.step.stack]
            w.go("out")
            assert (w.index > index, w.step.call in under_way) == (True, True)


def arrows(w):
    found = re.findall(
        r'<g class="(\w+)" transform="translate\((\d+) (\d+)\) rotate\((-?\d+)',
        view(w)["arrows_svg"],
    )
    return {(kind, int(y) // 40, int(x) // 40, int(turn)) for kind, x, y, turn in found}


def test_arrows_lead_from_each_square_to_those_that_it_called():
    w = walk(define(REVEAL), *grids("...*/...."), 0, 0, by="call", fold=True, arrows=True)
    assert arrows(w) == set()
    while str(w.step.call) != "reveal(1, 1)":
        w.go("next")
    east, south_west = 0, 135
    assert arrows(w) == {
        ("way", 0, 0, east),
        ("done", 0, 1, east),
        ("way", 0, 1, south_west),
        ("way", 1, 0, east),
    }
    assert "minesweeper-arrows" in w.picture()
    w.set(fold=False)
    assert "idle" in {kind for kind, *_ in arrows(w)}
    w.set(arrows=False)
    assert arrows(w) == set()


def test_arrows_are_offered_only_for_a_recursion_on_squares_and_give_no_answer_away():
    assert (
        not walk(define("def f(n):\n    return n and f(n - 1)"), 2).children[0].fixed["has_arrows"]
    )
    p = predict(define(REVEAL), *grids(LESSON), 1, 2, kinds="goes-on", seed=1, arrows=True)
    p.go("last")
    assert (p.children[0].fixed["has_arrows"], arrows(p)) == (True, set())


def test_a_functions_own_argument_called_arrows_still_reaches_it():
    assert walk(define("def f(arrows):\n    return arrows"), arrows=3).trace.result == 3


@pytest.mark.parametrize("mark", ["listed", "visited"])
def test_a_dot_covers_no_digit(mark):
    shapes = shapes_of(Tile("shown", 8, marks=(mark,)), THEMES["green"])
    dots = [shape for shape in shapes if isinstance(shape, Circle)]
    assert min(abs(dot.x - 20) - dot.radius for dot in dots) >= 8  # half a bold digit's width
