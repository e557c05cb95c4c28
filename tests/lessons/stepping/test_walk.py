from xml.etree import ElementTree

import pytest

from minesweeper_widget import Game
from minesweeper_widget.lessons import Designer, grids, heat_map, show, walk
from tests.cells import REVEAL, define

from .reading import sentences


def test_each_line_gets_a_sentence():
    said = sentences(walk(define(REVEAL), *grids(".*"), 0, 0))
    assert said == [
        "reveal(0, 0) begins.",
        "At line 2, reveal(0, 0) finds the test false.",
        "At line 4, reveal(0, 0) reads HIDDEN from state[0][0] and finds the test false.",
        "At line 6, reveal(0, 0) sets state[0][0] to SHOWN.",
        "At line 7, reveal(0, 0) finds the test true.",
        "reveal(0, 0) returns at line 8.",
    ]


def test_by_call_an_idle_call_is_one_step():
    said = sentences(walk(define(REVEAL), *grids("..*"), 0, 0, by="call"))
    assert said[2] == "reveal(-1, -1) returns at line 3 and changes nothing."


def test_folded_a_flood_takes_one_step_for_each_square():
    game = Game("clear", rows=10, cols=10, mines=20, seed=4)
    opened = game.reveal(5, 5)
    w = walk(define(REVEAL), *grids(game.board), 5, 5, by="call", fold=True)
    assert len(w.stops) == len(opened) + 2 < w.trace.calls


def test_step_over_and_out():
    w = walk(define(REVEAL), *grids("...*"), 0, 0)
    while "about to call reveal(0, 1)" not in w.sentence:
        w.go("next")
    here = w.index
    w.go("over")
    after = w.index
    assert (w.step.call.depth, after > here + 20) == (1, True)
    w.index = here + 3
    assert w.step.call.depth == 2
    w.go("out")
    assert w.index == after


def test_changing_the_kind_of_step_keeps_the_place():
    w = walk(define(REVEAL), *grids("...*"), 0, 0, by="call", fold=True)
    w.index = 2
    step = w.step
    w.set(by="line", fold=False)
    assert w.step is step
    with pytest.raises(ValueError, match="Did you mean 'call'"):
        w.set(by="calls")


def test_endless_recursion_can_be_walked_to_its_end():
    w = walk(define(REVEAL.replace("!= HIDDEN", "== FLAGGED")), *grids(".."), 0, 0)
    w.go("last")
    assert "is stopped" in w.sentence
    assert "1,000 deep" in w.sentence


def test_text_from_the_code_stays_text():
    w = walk(define("def f(grid, s):\n print(s)\n t = '<i>' + s\n if s: f(grid, '')"), [[0]], "<u>")
    w.index = 2
    view = w.children[0].view
    assert "&lt;u&gt;" in view["stack"]
    assert "<u>" not in view["stack"] + view["source"] + view["tree"] + w.picture()
    ElementTree.fromstring(w.picture())


def test_a_function_with_no_grid_can_be_walked():
    w = walk(define("def f(n):\n return n * f(n - 1) if n else 1"), 3, by="call")
    assert sentences(w)[-1] == "f(3) returns 6 at line 2."


def test_closing_frees_every_widget(open_widgets):
    Designer().close()
    before = open_widgets()
    for widget in walk(define(REVEAL), *grids("."), 0, 0), Designer():
        widget.close()
    assert open_widgets() <= before


def test_show_lays_grids_over_each_other():
    mined, state = grids("*../...")
    state[0][1], state[1][2] = "shown", "flagged"
    assert repr(show(mined, state)) == "* 1 #\n# # F"
    assert repr(show(mined, [[0, 1, 0], [1, 1, 0]])) == "* 1 0\n1 1 0"
    assert repr(heat_map([[10, 250]])) == " 10 250"
    with pytest.raises(ValueError, match="2×3 and 1×1"):
        show(mined, [[0]])
    with pytest.raises(TypeError, match="list of lists"):
        show(None)


def test_the_designer_gives_its_text():
    designer = Designer("*../...")
    designer.toggle(0, 0)
    designer.toggle(1, 2)
    assert designer.text == ".../..*"
    with pytest.raises(IndexError):
        designer.toggle(-1, 0)


def test_a_list_of_pairs_is_not_taken_for_the_board():
    source = """
    def f():
        picks = [[0, 0], [0, 1], [0, 2], [1, 0]]
        mined = [[False] * 3]
        return picks[0][1]
    """
    w = walk(define(source))
    assert "#c83cff" not in w.picture()  # the color of a read
    assert w.picture().count("<use") == 3 * w.picture().count("<defs")


@pytest.mark.parametrize("line", ["grid.append([False])", "grid[0].append(False)"])
def test_a_grid_that_grows_without_end_can_be_walked(line):
    w = walk(define(f"def f():\n grid = [[True]]\n while True:\n  {line}"))
    w.go("last")
    assert "It ran for too long" in w.sentence


def test_sentences_use_the_running_functions_names_and_tell_a_repeat():
    source = """
    def empty():
        grid = [[False]]
        grid.append([False])
        return grid
    def f():
        mined = empty()
        for _ in range(2):
            mined[1][0] = True
    """
    said = " ".join(sentences(walk(define(source), by="call")))
    assert "adds 1 square to grid" in said
    assert (
        "sets mined[1][0] to True. At line 8, f() sets mined[1][0] to True, as it already" in said
    )
